"""Annotations to Sides under a settled protocol: the same for gold, systems and curators."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import pandas as pd

from semgauge.annotations.model import Annotations
from semgauge.annotations.spans import NO_OFFSET, span_texts
from semgauge.arrays import Bools, Ints
from semgauge.errors import InputError, some
from semgauge.io.columns import constant, counted, where
from semgauge.notices import Notice
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.offsets import checked_offsets, offsets_against_gold
from semgauge.scoring.protocol import Protocol
from semgauge.scoring.selection import numbers_of, selected, with_places
from semgauge.scoring.side import GOLD, NO_TERM, Comparison, Side
from semgauge.scoring.units import Units


class Resolver:
    """Holds the resolved gold standard, and brings each system to it."""

    def __init__(
        self,
        codebook: Codebook,
        gold: Annotations,
        protocol: Protocol,
        texts: Mapping[str, str],
        *,
        whole_documents: bool = False,
    ) -> None:
        self.codebook, self.annotations, self.protocol = codebook, gold, protocol
        self.units = Units(gold, whole_documents=whole_documents)
        self.texts = {**gold.texts, **texts}
        self.notices: list[Notice] = []
        side = self._side(GOLD, gold, self.units.of_gold, self.units.names, self.notices)
        self.gold = self._sorted(side[side.terms != NO_TERM].distinct())
        self._types = self._types_in(gold, self.gold)

    def comparison(self, name: str, system: Annotations, notices: list[Notice]) -> Comparison:
        protocol, known = self.protocol, len(self.units.names)
        numbers, others = self.units.align(name, system, notices)
        names = np.concatenate([self.units.names, others])
        side = self._ranked(
            name, system, self._side(name, system, numbers, names, notices), notices
        )
        covered = np.bincount(numbers, minlength=known)[:known] > 0
        notices += self._unshared_units(name, side, names, covered)
        notices += self._unpredicted_types(name, system, side)

        gold, scored = self.gold, np.ones(known, dtype=bool)
        if not protocol.counts_missing_units:
            gold, scored = gold[covered[gold.units]], covered
        if len(others) and not protocol.counts_extra_units:
            side = side[side.units < known]
        # A unit that gold lacks and that holds nothing is no unit.
        used, renumbered = np.unique(side.units[side.units >= known], return_inverse=True)
        side.units[side.units >= known] = known + renumbered
        if protocol.by_span and protocol.checks_offsets:
            said = {notice.problem for notice in notices}
            notices += [n for n in offsets_against_gold(name, gold, side) if n.problem not in said]
        groups = self.units.groups
        return Comparison(
            gold,
            self._sorted(side),
            np.concatenate([self.units.names, names[used]]),
            np.append(groups, groups.max() + 1 + np.arange(len(used))),
            np.arange(known + len(used)) < known,
            np.append(scored, np.ones(len(used), dtype=bool)),
        )

    def _side(
        self,
        source: str,
        annotations: Annotations,
        numbers: Ints,
        names: np.ndarray,
        notices: list[Notice],
    ) -> Side:
        """With repeats, and with the rows that have no term."""
        protocol, rows = self.protocol, annotations.rows
        kept = selected(source, annotations, protocol, notices)
        negated = np.zeros(len(rows), dtype=bool)
        if "negated" in rows and protocol.negation != "ignore":
            negated = rows["negated"].to_numpy()
        if protocol.negation == "drop" and (count := int((kept & negated).sum())):
            problem = f"left out {count} negated row{'s' * (count > 1)}"
            notices.append(Notice(source, problem, "", "see --negation", count))
            kept &= ~negated
        terms = self.codebook.encode(source, annotations, kept, notices)
        if protocol.under:
            kept &= self._is_under(source, terms, notices)
            terms = (
                np.where(terms != NO_TERM, self.codebook.code(""), terms)
                if protocol.ignore_terms
                else terms
            )

        starts, ends, pieces = (
            rows["start"].to_numpy(),
            rows["end"].to_numpy(),
            rows["pieces"].array,
        )
        if not protocol.by_span:
            starts = ends = np.full(len(rows), NO_OFFSET)
            pieces = constant("", len(rows))
        elif protocol.checks_offsets:

            def documents() -> list[str]:
                own = zip(annotations.units["item"], names[numbers], strict=True)
                return [annotations.texts.get(a) or self.texts.get(b, "") for a, b in own]

            starts, ends = checked_offsets(source, annotations, documents, notices)
        units = numbers[rows["unit"].to_numpy()]
        side = Side(np.arange(len(rows)), units, terms, negated, starts, ends, pieces)
        return side if kept.all() else side[kept]

    def _is_under(self, source: str, terms: Ints, notices: list[Notice]) -> Bools:
        ontology, tops = self.codebook.ontology, []
        for written in self.protocol.under:
            found = self.codebook.decide("", {written: 0}, [])[written]
            if not 0 <= found < len(ontology.terms):
                raise InputError(f"--under {written}: the ontology has no such live term.")
            tops.append(found)
        below, ancestors = self.codebook.ancestors(np.arange(len(ontology.terms)))
        inside: Bools = np.isin(terms, below[np.isin(ancestors, tops)])
        if count := int((~inside & (terms != NO_TERM)).sum()):
            notices.append(
                Notice(source, f"not under {some(self.protocol.under)}", "", "left out", count)
            )
        return inside

    def _ranked(self, name: str, system: Annotations, side: Side, notices: list[Notice]) -> Side:
        """Distinct, and with scores and places if the system has them."""
        protocol, has_term = self.protocol, side.terms != NO_TERM
        needs_scores = protocol.threshold is not None or protocol.propagate is not None
        ranks = numbers_of(name, system, "rank", side.rows[has_term], bool(protocol.top), notices)
        needs_scores |= bool(protocol.top) and ranks is None
        scores = numbers_of(name, system, "score", side.rows[has_term], needs_scores, notices)
        if scores is None and ranks is None:
            return side[has_term].distinct()

        side = replace(side, scores=None if scores is None else scores[side.rows])
        by_score = None if side.scores is None else -side.scores[has_term]
        best = side[has_term].distinct(by_score)
        placed = with_places(
            side,
            None if ranks is None else ranks[side.rows],
            ~has_term | self.codebook.is_nil(side.terms),
        )
        placed = placed[placed.terms != NO_TERM]
        placed = replace(
            placed.distinct(np.asarray(placed.ordinals, dtype=float)), scores=best.scores
        )
        if (repeats := int(has_term.sum()) - len(placed)) and not protocol.ignore_terms:
            kept = "highest score" if scores is not None else "best rank"
            notices.append(Notice(name, "repeated predictions", "", f"kept the {kept}", repeats))
        if protocol.top and placed.places is not None:
            straddles = (placed.places < protocol.top) & (placed.ordinals >= protocol.top)  # type: ignore[operator]
            if straddles.any():
                notices.append(
                    Notice(
                        name,
                        f"ties at --top {protocol.top}",
                        "",
                        "cut in the file's order",
                        int(straddles.sum()),
                    )
                )
        elif protocol.threshold is None and not protocol.propagate:
            problem = "has scores or ranks, and no --threshold or --top was given"
            notices.append(Notice(name, problem, "", "F1 counts every candidate", 0))
        return placed

    def _sorted(self, side: Side) -> Side:
        """Greedy pairing breaks ties by order, which is that of the spans and ids as text."""
        if self.protocol.matching != "greedy":
            return side
        spans, names = span_texts(side.starts, side.ends, side.pieces), self.codebook.names
        keys = list(zip(side.units.tolist(), spans, (names[t] for t in side.terms), strict=True))
        return side[np.array(sorted(range(len(keys)), key=keys.__getitem__), dtype=np.int64)]

    def _unshared_units(
        self, name: str, side: Side, names: np.ndarray, covered: Bools
    ) -> list[Notice]:
        word, protocol = self.units.word, self.protocol
        missing = "counts against recall" if protocol.counts_missing_units else "left out of recall"
        extra = "counts against precision" if protocol.counts_extra_units else "dropped"
        return [
            Notice(name, problem, names[unit], action, count, serious=True)
            for problem, action, units in (
                (f"{word} left out", missing, self.gold.units[~covered[self.gold.units]]),
                (f"{word} not in gold", extra, side.units[side.units >= len(covered)]),
            )
            for unit, count in zip(
                *(a.tolist() for a in np.unique(units, return_counts=True)), strict=True
            )
        ]

    @staticmethod
    def _types_in(annotations: Annotations, side: Side) -> dict[str, int]:
        if "type" not in annotations.rows:
            return {}
        types: pd.Categorical = annotations.rows["type"].array[side.rows]
        return counted(types[where(types)])

    def _unpredicted_types(self, name: str, system: Annotations, side: Side) -> list[Notice]:
        own = {kind.casefold() for kind in self._types_in(system, side)}
        absent = {kind: n for kind, n in self._types.items() if own and kind.casefold() not in own}
        # With no type in common, the two only have different names for them.
        serious = len(absent) < len(self._types)
        problem, action = "never predicts a type that gold has", "counts against recall; see --type"
        return [Notice(name, problem, kind, action, n, serious) for kind, n in absent.items()]
