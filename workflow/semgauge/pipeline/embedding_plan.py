"""Which embeddings a run has, and each one's settings and files."""

from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from semgauge.embedding.settings import TrainingSettings, WalkSettings
from semgauge.pipeline.schema import Settings
from semgauge.similarity.registry import metrics_of

_TRAINER_ONLY = {"skipgram": ("window", "negatives"), "adam": ("batch_size", "learning_rate")}


class EmbeddingPlan:
    def __init__(self, settings: Settings) -> None:
        self._named, self._seed = settings["embeddings"], settings["seed"]
        self._extra_seeds = range(1, settings["tests"]["extra_seeds"] + 1)
        self.learned = "|".join(self._named)
        default = [
            name for name, own in self._named.items() if own["in_default_run"] or name == "paper"
        ]
        self.tested = [*default, "random"]
        # The paper's embedding has the plain file names; metrics.NAME.tsv is another's.
        self.variants = ["" if name == "paper" else f".{name}" for name in default]

    def of_variant(self, wildcards: Any) -> str:
        return str(wildcards.variant).removeprefix(".") or "paper"

    def walking(self, wildcards: Any) -> Settings:
        own = self._named[wildcards.embedding]
        return {field.name: own[field.name] for field in fields(WalkSettings)}

    def training(self, wildcards: Any) -> Settings:
        """Without another trainer's settings, so that changing those reruns nothing."""
        own = self._named[wildcards.embedding]
        unused = [
            key for name, keys in _TRAINER_ONLY.items() if name != own["trainer"] for key in keys
        ]
        return {f.name: own[f.name] for f in fields(TrainingSettings) if f.name not in unused}

    def seed(self, wildcards: Any) -> int:
        return int(wildcards.seed.removeprefix("/seed_") or self._seed)

    def needed_by(self, metrics: Iterable[str], names: Iterable[str]) -> list[str]:
        """The vector files of these embeddings, if any of the metrics reads vectors."""
        needed = names if set(metrics) & set(metrics_of("vector")) else []
        return [f"results/embeddings/{name}/vectors.txt" for name in needed]

    def under_each_seed(self) -> list[str]:
        seeds = ["", *(f"/seed_{self._seed + extra}" for extra in self._extra_seeds)]
        return [
            f"results/embeddings/{name}{seed}/vectors.txt" for seed in seeds for name in self.tested
        ]
