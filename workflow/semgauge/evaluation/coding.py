"""Annotations to arrays of codes, with a record of every id and item that needed a decision."""

import logging
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.annotations.model import Annotations
from semgauge.arrays import Ints
from semgauge.errors import InputError, some
from semgauge.ontology.model import Ontology

log = logging.getLogger(__name__)

GOLD = "gold standard"


class Notice(NamedTuple):
    source: str
    problem: str
    value: str  # an id, item or document
    action: str
    annotations: int


@dataclass(frozen=True, eq=False)
class Side:
    """One annotator's annotations, sorted by unit (an item or a document)."""

    units: Ints
    terms: Ints
    spans: list[str]
    text: list[str]
    scored_units: Ints | None = None  # None for all


@dataclass(frozen=True, eq=False)
class Coded:
    """Term codes index `terms`: the ontology's live terms, then the ids that it lacks."""

    units: list[str]
    terms: list[str]
    gold: Side
    systems: dict[str, Side]
    notices: list[Notice]


def encode(
    ontology: Ontology, gold: Annotations, systems: Mapping[str, Annotations], *, craft: bool
) -> Coded:
    notices: list[Notice] = []
    truth = _resolve_terms(ontology, GOLD, gold.frame, notices, craft)
    if truth.empty or not truth["term"].isin(ontology.terms).any():
        raise InputError(
            f"No annotation of the gold standard ({some(gold.frame['term'].unique(), 3)}) is a "
            f"term of the ontology ({some(ontology.terms, 3)}). Check the ontology and the column."
        )
    frames, covered = {}, {}
    for name, system in systems.items():
        if len(system.frame) and system.has_spans != gold.has_spans:
            raise InputError(f"{name} has {system!r}, the gold standard {gold!r}. Give one kind.")
        frame, covered[name] = _align_units(name, system, gold, notices, craft)
        frames[name] = _resolve_terms(ontology, name, frame, notices, craft)

    units = pd.Index(sorted(set(gold.groups).union(*(f["item"] for f in frames.values()))))
    written = set(truth["term"]).union(*(frame["term"] for frame in frames.values()))
    terms = pd.Index([*ontology.terms, *sorted(written - ontology.positions.keys())])

    def side(frame: pd.DataFrame, scored: set[str] | None = None) -> Side:
        ordered = frame.sort_values(["item", "spans", "term"])
        return Side(
            units.get_indexer(ordered["item"]),
            terms.get_indexer(ordered["term"]),
            ordered["spans"].tolist(),
            ordered["text"].tolist(),
            None if scored is None else np.flatnonzero(units.isin(scored)),
        )

    sides = {name: side(frame, covered[name] if craft else None) for name, frame in frames.items()}
    return Coded(units.tolist(), terms.tolist(), side(truth), sides, notices)


def _resolve_terms(
    ontology: Ontology, source: str, frame: pd.DataFrame, notices: list[Notice], craft: bool
) -> pd.DataFrame:
    mapping: dict[str, str | None] = {}
    for written, count in sorted(Counter(frame["term"]).items()):
        term, status = ontology.resolve(written)
        action = f"mapped to {term}" if term in ontology.positions else "matches only itself"
        mapping[written] = term
        if craft and written not in ontology.positions:  # the shared task maps nothing
            kept = written in ontology.obsolete
            mapping[written], action = (
                (written, "matches only itself") if kept else (None, "dropped")
            )
            status = "unknown" if status == "live" else status
        if status != "live":
            notices.append(Notice(source, f"{status} id", written, action, count))
    resolved = frame.assign(term=frame["term"].map(mapping)).dropna(subset="term")
    return resolved.drop_duplicates(["item", "spans", "term"])


def _align_units(
    name: str, system: Annotations, gold: Annotations, notices: list[Notice], craft: bool
) -> tuple[pd.DataFrame, set[str]]:
    unit = "document" if gold.has_spans else "item"
    spellings = Counter(item.casefold() for item in gold.groups)
    by_case = {item.casefold(): item for item in gold.groups if spellings[item.casefold()] == 1}
    aligned = {
        item: item if item in gold.groups else by_case.get(item.casefold(), item)
        for item in system.groups
    }
    covered = set(aligned.values())
    if covered and covered.isdisjoint(gold.groups):
        raise InputError(
            f"{name} shares no {unit} with the gold standard: it has {some(sorted(covered), 3)}, "
            f"not {some(gold.groups, 3)}. Name them alike."
        )
    frame = system.frame.assign(item=system.frame["item"].map(aligned))
    left_out = "left out of recall" if craft else "counts against recall"
    extra = "dropped" if craft else "counts against precision"
    for problem, action, items, others in (
        (f"{unit} left out", left_out, gold.frame["item"], covered),
        (f"{unit} not in gold", extra, frame["item"], gold.groups),
    ):
        counts = Counter(item for item in items if item not in others)
        notices += [Notice(name, problem, item, action, n) for item, n in sorted(counts.items())]
    return (frame[frame["item"].isin(gold.groups.keys())] if craft else frame), covered


def announce(notices: list[Notice], strict: bool) -> None:
    """One warning per source and kind of problem or, if strict, one error for all."""
    grouped: dict[tuple[str, str], list[Notice]] = {}
    for notice in notices:
        grouped.setdefault((notice.source, notice.problem), []).append(notice)
    lines = []
    for (source, problem), found in grouped.items():
        mapped = found[0].action.startswith("mapped")
        listed = some((f"{n.value} {n.action}" if mapped else n.value for n in found), 3)
        outcome = "" if mapped or strict else f" ({found[0].action})"
        total = sum(notice.annotations for notice in found)
        counted = f"{len(found)} found, in {total} annotation{'s' * (total != 1)}"
        lines.append(f"{source}: {problem}{outcome}: {listed} [{counted}]")
    if strict and lines:
        raise InputError("\n  ".join(["Correct these, or evaluate without --strict:", *lines]))
    for line in lines:
        log.warning("%s", line)
