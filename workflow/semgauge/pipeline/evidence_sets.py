"""Which sets of evidence the settings name, and which of them have their files."""

import os
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from semgauge.annotations.names import CASES, TARGETS
from semgauge.errors import InputError, suggest
from semgauge.pipeline.jobs import refusing_bad_input
from semgauge.pipeline.parent import IsMade
from semgauge.pipeline.schema import Settings

KINDS = ("annotations", "ratings", "opposites", "cases", "set_ratings")
MIN_SYSTEMS = 3
_OF_TARGETS: dict[str, Any] = {"where": {}, "columns": {}, "target_prefix": []}
# The further keys of the kinds that have `targets`, with their defaults.
_OWN_KEYS: dict[str, dict[str, Any]] = {
    "cases": _OF_TARGETS | {"systems": {}},
    "set_ratings": _OF_TARGETS | {"rating": None, "published": [], "circular": {}},
}


@dataclass(frozen=True)
class EvidenceSet:
    kind: str
    ontology: str  # a name in evidence.ontologies
    recipe: str | None
    gold: str | None
    use: str
    stratum: str
    rebuildable: bool  # every file has a public address
    own: dict[str, Any]  # the further keys of its kind, with only the names of any systems


class FoundSets(NamedTuple):
    present: dict[str, EvidenceSet]
    absent: list[str]  # for want of their files


def evidence_sets(evidence: Settings, is_made: IsMade) -> FoundSets:
    listed = {name: own for name, own in evidence["sets"].items() if own}
    for name in evidence["only"] or ():
        if name not in listed:
            raise InputError(f"evidence.only: there is no {name!r}. {suggest(name, listed)}")
    present, absent = {}, []
    for name in evidence["only"] or listed:
        own, kind = listed[name], _checked_kind(f"evidence.sets.{name}", listed[name])
        ontology = _ontology_name(evidence, name)
        settings = evidence["ontologies"][ontology], *(one for _, one in _sources_of(own))
        paths = [path for setting in settings for path in map(_path, _listed(setting)) if path]
        if all(path.exists() or is_made(str(path)) for path in paths):
            further = {key: own.get(key, usual) for key, usual in _OWN_KEYS.get(kind, {}).items()}
            further |= {"systems": sorted(own.get("systems", ()))}
            about = own.get("use", "confirm"), own.get("stratum", name), not paths, further
            present[name] = EvidenceSet(kind, ontology, own.get("recipe"), own.get("gold"), *about)
        else:
            absent.append(name)
    return FoundSets(present, absent)


def sets_with(evidence: Settings, *keys: str) -> list[str]:
    return [name for name, own in evidence["sets"].items() if own and own.keys() & set(keys)]


def _checked_kind(place: str, own: Settings) -> str:
    given = [key for key in (*KINDS, "recipe") if own.get(key)]
    if len(given) != 1 or "ontology" not in own or ("recipe" in own) != ("files" in own):
        raise InputError(
            f"{place}: give an `ontology`, and one of `annotations`, `ratings`, `opposites`, "
            "`cases`, `set_ratings`, or `recipe` with its `files`."
        )
    kind = "annotations" if given == ["recipe"] else given[0]
    if (kind in _OWN_KEYS) != ("targets" in own):
        raise InputError(f"{place}: `cases` and `set_ratings` need `targets`, and no others do.")
    for other, keys in _OWN_KEYS.items():
        if misplaced := own.keys() & keys.keys() - _OWN_KEYS.get(kind, {}).keys():
            raise InputError(f"{place}: `{min(misplaced)}` goes with `{other}`, not with `{kind}`.")
    if "systems" in own and len(own["systems"]) < MIN_SYSTEMS:
        raise InputError(f"{place}: the test orders the `systems`, so give {MIN_SYSTEMS} or more.")
    for name in own.get("systems", {}).keys() & {CASES, TARGETS}:
        raise InputError(f"{place}: `{name}` names one of its files. Give the system another name.")
    return kind


def announced(
    sets: Mapping[str, EvidenceSet], absent: list[str], metrics: list[str], wanted: list[str]
) -> list[str]:
    """The sets' names. Called only for this target, so that no other run hears what it lacks."""
    if absent:
        print(f"Left out, as their files are absent: {', '.join(absent)}.", file=sys.stderr)
    if metrics != wanted:
        print(
            "The encoder's metrics are left out: pip install 'semgauge[encoder]'.", file=sys.stderr
        )
    with refusing_bad_input():
        if not sets:
            raise InputError("evidence.sets: no set has its files. See docs/evidence.md.")
    return list(sets)


def settle_evidence(evidence: Settings, mirror: str | None) -> None:
    """Give each set's own ontology a name, and look in the mirror for paths that are not here."""
    folder = Path(mirror or os.environ.get("SEMGAUGE_MIRROR") or ".").expanduser()

    def found(setting: Any) -> Any:
        if isinstance(setting, list):
            return list(map(found, setting))
        path = _path(setting)
        elsewhere = path and not path.exists() and (folder / path).exists()
        return str(folder / str(path)) if elsewhere else setting

    for name, own in evidence["sets"].items():
        if own and "ontology" in own and _ontology_name(evidence, name) != own["ontology"]:
            evidence["ontologies"][f"of_{name}"] = own["ontology"]
        for key in (own or {}).keys() & {*KINDS, "files", "targets"}:
            own[key] = found(own[key])
        if "systems" in (own or ()):
            own["systems"] = {system: found(source) for system, source in own["systems"].items()}
    evidence["ontologies"] = {name: found(own) for name, own in evidence["ontologies"].items()}


def evidence_sources(evidence: Settings) -> Iterator[tuple[str, Any]]:
    yield from ((f"ontologies.{name}", own) for name, own in evidence["ontologies"].items())
    for name, own in evidence["sets"].items():
        yield from ((f"sets.{name}{end}", setting) for end, setting in _sources_of(own or {}))


def _sources_of(own: Settings) -> Iterator[tuple[str, Any]]:
    """Each with what its key adds to the set's."""
    yield from (("", own[key]) for key in (*KINDS, "files") if key in own)
    yield from ((".targets", own[key]) for key in own.keys() & {"targets"})
    yield from ((f".systems.{name}", source) for name, source in own.get("systems", {}).items())


def _ontology_name(evidence: Settings, name: str) -> str:
    given = evidence["sets"][name]["ontology"]
    return given if isinstance(given, str) and given in evidence["ontologies"] else f"of_{name}"


def _listed(setting: Any) -> list[Any]:
    return setting if isinstance(setting, list) else [setting]


def _path(setting: Any) -> Path | None:
    path = setting.get("path") if isinstance(setting, dict) else setting
    return None if not path or path.startswith(("http://", "https://")) else Path(path).expanduser()
