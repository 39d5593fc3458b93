"""The effective settings: the defaults under each overlay, checked as a whole."""

import sys
from fnmatch import fnmatch
from pathlib import Path

from semgauge.annotations.descriptions import TOPICS, check_described
from semgauge.annotations.names import ONTOLOGY, ROLES
from semgauge.errors import InputError
from semgauge.meta.priors import parse_tau_prior
from semgauge.pipeline.checks import among, parsed
from semgauge.pipeline.conceptnet import settle_conceptnet
from semgauge.pipeline.embeddings import add_embedding_keys, settle_embeddings
from semgauge.pipeline.evidence_sets import settle_evidence
from semgauge.pipeline.metrics import settle_metrics
from semgauge.pipeline.protocol import KEYS, OF_THE_STUDY, schema_of
from semgauge.pipeline.reading import check_file_names
from semgauge.pipeline.schema import Settings, canonical, read_yaml, validate, with_defaults
from semgauge.pipeline.sweep import check_sweep, with_listed_values

# Merged key by key, a new url would keep the old checksum and new curators would join the old.
_REPLACED_WHOLE = (
    *("ontology", "gold", "ratings", "curators", "systems", "rounds", "prefix", "layout"),
    *("statements.ontologies", "sweep", "embeddings.*.vectors"),
    *(declared.setting for declared in KEYS.values()),
    *("evidence.ontologies.*", "evidence.sets.*"),
    *(
        "conceptnet.text",
        "conceptnet.assertions",
        "conceptnet.stop_words",
        "conceptnet.cutoff",
        "conceptnet.vectors.*",
    ),
)
# What a new gold standard drops, and what the run then lacks.
_OF_THE_GOLD = {"curators": "no near misses or forests", "systems": "no systems to score"}


def load_settings(
    project: Path, given: Settings, example: Path | None = None, *, as_module: bool = False
) -> Settings:
    """The defaults, the example's settings, ./config.yaml, and then what Snakemake was given.

    Under a module, ./config.yaml is the parent workflow's.
    """
    defaults, local = project / "config.yaml", Path("config.yaml")
    overlays = []
    if example:
        overlays.append(_rooted(read_yaml(example / "config.yaml"), example))
    if not as_module and local.is_file() and local.read_bytes() != defaults.read_bytes():
        overlays.append(read_yaml(local))
    schema = read_yaml(project / "workflow/schemas/config.schema.yaml")
    schema["properties"]["evaluation"]["properties"] |= {n: schema_of(d) for n, d in KEYS.items()}
    add_embedding_keys(schema)
    roles = "|".join(ROLES)
    schema["properties"]["columns"]["propertyNames"] = {
        "if": {"pattern": ":"},
        "then": {"pattern": f":({roles})$|^{ONTOLOGY}:"},
        "else": {"enum": list(ROLES)},
    }
    settings = shipped = with_defaults(canonical(read_yaml(defaults)), schema)
    dropped: list[str] = []
    for overlay in (*overlays, given):
        had = [key for key in _OF_THE_GOLD if settings.get(key) or key in dropped]
        settings = _overlay(settings, canonical(overlay))
        dropped = [key for key in had if key not in overlay and not settings.get(key)]
    settings["sweep"] = with_listed_values(settings.get("sweep"))
    settings = validate(with_defaults(settings, schema), schema)
    settle_metrics(settings)
    settle_embeddings(settings)
    _check_names(settings)
    _settle_descriptions(settings, shipped)
    check_sweep(settings)
    check_file_names(settings)
    settle_conceptnet(settings["conceptnet"])
    settle_evidence(settings["evidence"], settings["mirror"])
    _say_what_went_with_the_gold(dropped)
    return settings


def _rooted(settings: Settings, folder: Path) -> Settings:
    """The example's paths, written ./like/this, are relative to its own folder."""

    def root(value: object) -> object:
        if isinstance(value, dict):
            return _rooted(value, folder)
        return str(folder / value) if isinstance(value, str) and value.startswith("./") else value

    return {key: root(value) for key, value in settings.items()}


def _overlay(base: Settings, overlay: Settings) -> Settings:
    if isinstance(evaluation := overlay.get("evaluation"), dict):
        moved = evaluation.keys() & {
            "genus",
            "prefix",
            "sheet",
            "column",
            "layout",
            "encoder",
            "own_metric",
        }
        overlay |= {OF_THE_STUDY[name]: evaluation.pop(name) for name in moved}
    if overlay.get("gold", base.get("gold")) != base.get("gold"):
        base = _merge(base, {"statements": {"ontologies": None}})
    if "gold" in overlay and _file_name(overlay["gold"]) != _file_name(base.get("gold")):
        # The curators and systems so far annotated other items.
        dropped = {"curators": None, "colon_ids_only": False}
        base = _merge(base, {"curators": {}, "systems": {}, "rounds": {}, "forest": dropped})
    elif isinstance(curators := overlay.get("curators", ()), dict | None):
        forest = base.get("forest") or {}
        if not set(forest.get("curators") or ()) <= set(curators or ()):
            base = _merge(base, {"forest": {"curators": None}})
        known = {*(curators or ()), *(base.get("systems") or ())}
        rounds = {
            name: names for name, names in (base.get("rounds") or {}).items() if known >= set(names)
        }
        base = _merge(base, {"rounds": rounds})
    return _merge(base, overlay)


def _settle_descriptions(settings: Settings, shipped: Settings) -> None:
    """A default description holds only while what it describes is the default too."""

    def described(of: Settings, name: str) -> object:
        annotators = {**(of["curators"] or {}), **(of["systems"] or {})}
        if name in ("systems", "curators") and name not in annotators:
            return {own: _file_name(source) for own, source in (of[name] or {}).items()}
        return _file_name(annotators.get(name) if name not in TOPICS else of["gold"])

    settings["descriptions"] = {
        name: text
        for name, text in settings["descriptions"].items()
        if text != shipped["descriptions"].get(name)
        or all(described(settings, one) == described(shipped, one) for one in (name, "gold"))
    }
    names = [*(settings["curators"] or ()), *(settings["systems"] or ())]
    check_described("descriptions", settings["descriptions"], names)


def _say_what_went_with_the_gold(dropped: list[str]) -> None:
    if dropped:
        print(
            f"`gold` is replaced, which drops the default {' and '.join(dropped)}: they annotated "
            f"other items. This run has {', and '.join(_OF_THE_GOLD[key] for key in dropped)}. "
            f"Give your own {' and '.join(f'`{key}`' for key in dropped)}, or null for none.",
            file=sys.stderr,
        )


def _file_name(setting: object) -> str | None:
    location = setting.get("url") or setting.get("path") if isinstance(setting, dict) else setting
    return Path(location).name if isinstance(location, str) else None


def _merge(base: Settings, overlay: Settings, prefix: str = "") -> Settings:
    merged = dict(base)
    for key, value in overlay.items():
        whole = any(fnmatch(prefix + key, pattern) for pattern in _REPLACED_WHOLE)
        if whole or not isinstance(base.get(key), dict) or not isinstance(value, dict | None):
            merged[key] = value
        else:  # a heading with everything under it commented out is None
            merged[key] = _merge(base[key], value or {}, f"{prefix}{key}.")
    return merged


def _check_names(settings: Settings) -> None:
    """What a schema cannot say: that one setting names another, or something registered."""
    parsed("evidence.tau_prior", parse_tau_prior, [settings["evidence"]["tau_prior"]])

    curators, systems = settings["curators"] or {}, settings["systems"] or {}
    forest = settings["forest"]
    forest["curators"] = list(
        map(str, curators if forest["curators"] is None else forest["curators"])
    )
    among("forest.curators", forest["curators"], curators)
    for name, members in settings["rounds"].items():
        settings["rounds"][name] = list(map(str, members))
        among(f"rounds.{name}", settings["rounds"][name], {*curators, *systems})
        if several := [one for one in map(str, members) if isinstance(systems.get(one), list)]:
            raise InputError(f"rounds.{name}: {several[0]} is a list of runs, and no annotator.")
    if both := curators.keys() & systems.keys():
        raise InputError(f"systems.{min(both)}: a curator has the same name. Rename one.")
    if "ontologies" in settings["branches"] and not (settings["gold"] or settings["ratings"]):
        raise InputError("gold: the ontologies branch needs a gold standard, or else `ratings`.")
    if (curators or systems) and not settings["gold"]:
        raise InputError("gold: curators and systems need a gold standard to be scored against.")
