"""Annotations to Sides under a settled protocol: the same for gold, systems and curators."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from semgauge.annotations.model import Annotations
from semgauge.annotations.spans import NO_OFFSET, span_texts
from semgauge.arrays import Bools, Ints
from semgauge.errors import some
from semgauge.io.columns import constant, where
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.privacy import Screen
from semgauge.protocol.extra_measures import IOU
from semgauge.protocol.settled import Protocol
from semgauge.scoring.ancestors import closed, with_ancestors
from semgauge.scoring.codebook import NO_ID, Codebook
from semgauge.scoring.mentions import as_alternatives, gold_mentions, superseded, unlinked
from semgauge.scoring.offsets import proven
from semgauge.scoring.placement import Placement
from semgauge.scoring.places import with_places
from semgauge.scoring.scores import against_ranks, numbers_of, on_unit_scale
from semgauge.scoring.selection import Rows
from semgauge.scoring.side import NO_TERM, Side, Written


class Resolved(NamedTuple):
    side: Side  # distinct
    emptied: Bools  # per unit: it had annotations, and the filters left it none
    notices: list[Notice]
    written: tuple[Written, ...]  # one, if anything will read it


@dataclass(frozen=True, eq=False)
class Resolver:
    """Its codebook learns each id that the ontology lacks; a fork learns them apart."""

    codebook: Codebook
    protocol: Protocol
    texts: Mapping[str, str]
    screen: Screen

    def fork(self) -> "Resolver":
        return replace(self, codebook=self.codebook.fork())

    def placed(
        self, source: str, annotations: Annotations, numbers: Ints, names: NDArray[Any]
    ) -> Placement:
        """`numbers` has the place in `names` of each of the annotations' units."""
        if not (self.protocol.by_span and self.protocol.asked.checks_offsets):
            return Placement.as_read(source, annotations, numbers)
        own, shared = (
            [texts.get(name, "") for name in keys.tolist()] if texts else [""] * len(keys)
            for texts, keys in (
                (annotations.texts, annotations.units["item"]),
                (self.texts, names[numbers]),
            )
        )
        return proven(Placement.as_read(source, annotations, numbers), own, shared)

    def resolve(self, file: Placement, names: NDArray[Any], *, is_gold: bool = False) -> Resolved:
        source, annotations, asked = file.source, file.annotations, self.protocol.asked
        rows = Rows(source, annotations, self.screen, is_gold=is_gold)
        table, notices = rows.table, rows.notices
        passed = rows.select(asked)
        negated = np.zeros(len(table), dtype=bool)
        if "negated" in table and self.protocol.negation != "ignore":
            negated = table["negated"].to_numpy()
        if self.protocol.negation == "drop" and (count := int((passed & negated).sum())):
            notices.append(Notice.of(Code.NEGATED_LEFT_OUT, source, count))
            rows.kept = passed & ~negated
        if asked.later_row_counts or IOU in asked.measure:
            self._settle_repeats(source, rows, is_gold=is_gold)
        terms = self.codebook.encode(source, annotations, rows.kept, notices)
        is_unlinked = np.zeros(len(table), dtype=bool)
        if asked.counts_unlinked and not is_gold:
            is_unlinked = rows.kept & unlinked(table)
        if asked.under:
            is_under = self._is_under(terms) | is_unlinked  # which might have lain in any branch
            rows.keep(is_under | (terms == NO_TERM), f"not under {some(asked.under)}")
            passed, terms = passed & is_under, np.where(is_under, terms, NO_TERM)
            rows.kept = rows.kept & is_under
            if asked.ignore_terms:
                terms = np.where(is_under, self.codebook.code(""), terms)
        if is_unlinked.any():
            notices.append(Notice.of(Code.UNLINKED_WRONG, source, int(is_unlinked.sum())))
            terms = np.where(is_unlinked, self.codebook.code(NO_ID), terms)

        written = self._as_written(file, rows, terms, negated, is_gold=is_gold)
        if is_gold:
            side = written[written.terms != NO_TERM].distinct()
        else:
            side = self._ranked(source, annotations, written, notices)
        if asked.ancestors:
            side = closed(side, self.codebook, source, notices)
        behind: tuple[Written, ...] = ()
        if asked.by or IOU in asked.measure:
            written = with_ancestors(written, self.codebook) if asked.ancestors else written
            side, twins = side.with_twins(written)
            behind = (Written(written.rows, twins, terms),)
        emptied = np.zeros(len(names), dtype=bool)
        if not passed.all():
            filled = where(table["term"])
            emptied[file.units[filled & ~passed]] = True
            emptied[file.units[filled & passed]] = emptied[side.units] = False
        return Resolved(self._sorted(side), emptied, notices, behind)

    def _settle_repeats(self, source: str, rows: Rows, *, is_gold: bool) -> None:
        """The later of two rows on a span counts. Of ranked candidates that would be the worst."""
        asked, is_earlier = self.protocol.asked, superseded(rows)
        is_ranked = not is_gold and ("score" in rows.table or "rank" in rows.table)
        is_chosen = asked.top == 1 or (asked.top and IOU not in asked.measure)
        if is_ranked and not is_chosen and is_earlier.any():
            rows.notices.append(Notice.of(Code.LAST_CANDIDATE, source, int(is_earlier.sum())))
        if asked.later_row_counts and not (is_ranked and asked.top):
            rows.keep(~is_earlier, "a later row has the same span")

    def _as_written(
        self, file: Placement, rows: Rows, terms: Ints, negated: Bools, *, is_gold: bool
    ) -> Side:
        """The rows that are kept, in the file's order."""
        asked, table, types = self.protocol.asked, rows.table, None
        starts, ends, pieces = file.spans
        if self.protocol.by_span:
            rows.notices += file.notices
            rows.kept = _located(file, rows.kept, rows.notices)
        else:
            starts = ends = np.full(len(table), NO_OFFSET)
            pieces = constant("", len(table))
        if is_gold and asked.gold_ids == "any" and not asked.statements:
            mentions = gold_mentions(file.source, table, rows.notices)
            terms = as_alternatives(mentions, terms, self.codebook)
        elif not is_gold and asked.predicted_ids == "any":
            terms = as_alternatives(table["source_row"].to_numpy(), terms, self.codebook)
        if asked.match_type:
            types = self.codebook.encode_types(table.get("type", constant("", len(table))))
        every = np.arange(len(table))
        side = Side(every, file.units, terms, negated, starts, ends, pieces, types=types)
        return side if rows.kept.all() else side[rows.kept]

    def _is_under(self, terms: Ints) -> Bools:
        tops = self.codebook.live_codes("--under", self.protocol.asked.under)
        used = np.unique(terms[terms != NO_TERM])
        below, ancestors = self.codebook.ancestors(used)
        return np.isin(terms, used[below[np.isin(ancestors, tops)]])

    def _ranked(self, name: str, system: Annotations, side: Side, notices: list[Notice]) -> Side:
        """Distinct, and with scores and places if the system has them."""
        asked, has_term = self.protocol.asked, side.terms != NO_TERM
        needs_scores = asked.threshold is not None or asked.propagate is not None
        needs_places = bool(asked.top or asked.ranked_measures)
        given = side[has_term]
        is_unlinked = np.zeros(len(given), dtype=bool)
        if asked.counts_unlinked:
            is_unlinked = given.terms == self.codebook.code(NO_ID)
        ranks = numbers_of(name, system, "rank", given, is_unlinked, needs_places, notices)
        needs_scores |= needs_places and ranks is None
        scores = numbers_of(name, system, "score", given, is_unlinked, needs_scores, notices)
        if scores is None and ranks is None:
            return given.distinct()

        if scores is not None and asked.propagate:
            scores = on_unit_scale(name, system, scores, given.rows, asked.threshold, notices)
        if scores is not None:
            side, given = (replace(one, scores=scores[one.rows]) for one in (side, given))
        best = given.distinct(None if given.scores is None else -given.scores)
        if scores is not None and ranks is not None:
            notices += against_ranks(name, system, given, ranks)
        placed, numbering = with_places(
            side,
            None if ranks is None else ranks[side.rows],
            ~has_term | self.codebook.is_nil(side.terms),
        )
        if numbering:
            tied = int(np.sum(np.asarray(placed.ties) > 1))
            notices.append(Notice.of(Code.RANKS_RENUMBERED, name, tied, pattern=numbering))
        placed = placed[placed.terms != NO_TERM]
        placed = replace(
            placed.distinct(np.asarray(placed.ordinals, dtype=float)), scores=best.scores
        )
        if (repeats := len(given) - len(placed)) and not asked.ignore_terms:
            kept = "highest score" if scores is not None else "best rank"
            notices.append(Notice.of(Code.REPEATED_PREDICTIONS, name, repeats, outcome=kept))
        if asked.top:
            places, ordinals = np.asarray(placed.places), np.asarray(placed.ordinals)
            if count := int(((places < asked.top) & (ordinals >= asked.top)).sum()):
                notices.append(Notice.of(Code.TIES_AT_TOP, name, count, number=asked.top))
        elif asked.threshold is None and not asked.propagate:
            notices.append(Notice.of(Code.NO_CUT_GIVEN, name))
        return placed

    def _sorted(self, side: Side) -> Side:
        """Greedy pairing breaks ties by order, which is that of the spans and ids as text."""
        if self.protocol.matching != "greedy":
            return side
        spans = span_texts(side.starts, side.ends, side.pieces)
        names = map(self.codebook.name, side.terms.tolist())
        keys = list(zip(side.units.tolist(), spans, names, strict=True))
        return side[np.array(sorted(range(len(keys)), key=keys.__getitem__), dtype=np.int64)]


def _located(file: Placement, kept: Bools, notices: list[Notice]) -> Bools:
    """A format may give some annotations no span. They count only where spans do not."""
    lacking: Bools = kept & (file.spans.starts == NO_OFFSET) & where(file.annotations.rows["term"])
    if not lacking.any():
        return kept
    place = file.annotations.place(int(lacking.argmax()))
    fault = f"{place}: an annotation has no offsets. Add them, or give --level document."
    notices.append(Notice.of(Code.MALFORMED_LINE, file.source, int(lacking.sum()), fault=fault))
    return kept & ~lacking
