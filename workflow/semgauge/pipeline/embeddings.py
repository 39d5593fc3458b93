"""The embeddings that the settings name: learned here, brought from another tool, or swept."""

from typing import Any

from semgauge.embedding.settings import PAPER, key_schemas, training_of, walking_of
from semgauge.embedding.trainers import TRAINERS
from semgauge.errors import InputError
from semgauge.pipeline.checks import among
from semgauge.pipeline.schema import Settings

SWEPT = "swept"


def add_embedding_keys(schema: Settings) -> None:
    keys = {
        key: {rule: value for rule, value in own.items() if rule != "default"}
        for key, own in key_schemas().items()
    }
    schema["$defs"]["embedding"]["properties"] |= keys
    schema["properties"]["embeddings"]["properties"] = {
        PAPER: {"$ref": "#/$defs/embedding", "required": list(keys)}
    }
    schema["properties"]["sweep"]["properties"] = {
        key: {"$ref": "#/$defs/values", "items": own} for key, own in keys.items()
    }


def settle_embeddings(settings: Settings) -> None:
    """Give each learned embedding the keys that it leaves out, and check every use of a name."""
    embeddings = settings["embeddings"]
    if settings["sweep"]:
        embeddings[SWEPT] = {"in_default_run": False, **(embeddings.get(SWEPT) or {})}
    for name, given in embeddings.items():
        own = {key: value for key, value in (given or {}).items() if value is not None}
        if name in ("none", "random"):
            raise InputError(f"embeddings.{name}: that name is a control's. Choose another.")
        if name == SWEPT and settings["sweep"]:
            _refuse_keys(name, own, "the sweep chooses this embedding. Rename yours")
        elif "vectors" in own and name == PAPER:
            raise InputError("embeddings.paper.vectors: give your vectors a name of their own.")
        elif "vectors" in own:
            _refuse_keys(name, own, "these vectors are not learned here. Remove it", "vectors")
        else:
            own = {**embeddings[PAPER], "in_default_run": True, **own}
            among(f"embeddings.{name}.trainer", [own["trainer"]], TRAINERS)
        embeddings[name] = {"in_default_run": True, **own}

    uses = {"evaluation.embedding": [settings["evaluation"]["embedding"]]}
    uses |= {f"{part}.embeddings": settings[part]["embeddings"] for part in ("tests", "evidence")}
    for key, names in uses.items():
        if SWEPT in names and SWEPT not in embeddings:
            raise InputError(f"{key}: `swept` is what a sweep chooses. Give the setting `sweep`.")
        among(key, names, embeddings)
    for name in settings["evidence"]["embeddings"]:
        if "vectors" in embeddings[name]:
            raise InputError(
                f"evidence.embeddings: the vectors of {name} are of one ontology, and cannot be "
                "learned again on others. Leave it out."
            )


def _refuse_keys(name: str, own: Settings, reason: str, *allowed: str) -> None:
    if keys := own.keys() - {"in_default_run", *allowed}:
        raise InputError(f"embeddings.{name}.{min(keys)}: {reason}.")


class Embeddings:
    """What the rules that learn vectors pass on. The keys of `swept` are known only from a file."""

    def __init__(self, settings: Settings) -> None:
        self._by_name: dict[str, Settings] = settings["embeddings"]
        self.imported = [name for name, own in self._by_name.items() if "vectors" in own]
        self.learned = [name for name in self._by_name if name not in self.imported]
        self.in_default_run = [
            name for name, own in self._by_name.items() if own["in_default_run"] or name == PAPER
        ]

    def awaits_sweep(self, wildcards: Any) -> bool:
        return "trainer" not in self._by_name[wildcards.embedding]

    def walking(self, wildcards: Any) -> Settings | None:
        own = self._by_name[wildcards.embedding]
        return None if self.awaits_sweep(wildcards) else walking_of(own)

    def training(self, wildcards: Any) -> Settings | None:
        own = self._by_name[wildcards.embedding]
        return None if self.awaits_sweep(wildcards) else trained_with(own)

    def trainers(self, wildcards: Any) -> list[str]:
        """Their modules, which steps import by name."""
        training = self.training(wildcards)
        return [TRAINERS[training["trainer"]]] if training else list(TRAINERS.values())


def trained_with(embedding: Settings) -> Settings:
    """A trainer also weighs terms by their edges."""
    return training_of(embedding) | {"relations": embedding["relations"]}
