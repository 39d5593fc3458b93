"""Where two files have the same term, their boundaries should not all be off in one way.

Token tags cannot be miscounted, so there such a pattern is the tagger's own mistake.
"""

from typing import NamedTuple

import numpy as np

from semgauge.arrays import Ints
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.scoring.candidates import span_candidates
from semgauge.scoring.counting import SHIFTS
from semgauge.scoring.placement import MOST, Placement
from semgauge.scoring.side import Side

_COMPARED = 20_000  # rows; a pattern that holds throughout shows among these
_FEWEST = 3  # rows make a pattern
_RARE = 0.01  # of the pairs may be displaced by slips
_PROOF = "give the documents with --text, and name the mentions with --column text=HEADING"


class _Pairs(NamedTuple):
    """Those that have one term and overlap."""

    rows: Ints  # of the second file
    starts: Ints  # the first file's, less the second's
    ends: Ints
    equal: int
    paired: int  # of the second file's annotations
    right_terms: int  # of them, wherever they stand

    @classmethod
    def of(cls, first: Side, second: Side) -> "_Pairs | None":
        second = second[:_COMPARED]
        first = first[: int(np.searchsorted(first.units, second.units.max(initial=-1), "right"))]
        given, wanted = (side.units * (1 << 32) + side.terms for side in (second, first))
        if (right_terms := int(np.isin(given, wanted).sum())) < _FEWEST:
            return None
        rows, columns, overlap = next(span_candidates(first, second))
        same = first.terms[rows] == second.terms[columns]
        ours, theirs = first[rows[same]], second[columns[same]]
        return cls(
            theirs.rows,
            ours.starts - theirs.starts,
            ours.ends - theirs.ends,
            int(np.sum(overlap[same] == 1)),
            len(np.unique(columns[same])),
            right_terms,
        )

    def shifted(self, first: str) -> tuple[str, int] | None:
        for counting in SHIFTS:
            for sign, whose in ((1, ""), (-1, f"in {first}, ")):
                start, end = (sign * amount for amount in counting.shift)
                count = int(np.sum((self.starts == start) & (self.ends == end)))
                if count >= max(_FEWEST, MOST * self.paired) and count > self.equal:
                    return whose + counting.pattern, count
        return None

    def drifting(self) -> Ints:
        """A tagger that errs takes a word more or less. It does not keep the length and slide."""
        inexact = np.sum((self.starts != 0) | (self.ends != 0))
        slid = np.sign(self.starts) * (self.starts == self.ends)
        rows: Ints = max((self.rows[slid == sign] for sign in (1, -1)), key=len)
        least = max(_FEWEST, inexact / 2, MOST * np.count_nonzero(slid), _RARE * self.paired)
        return rows if len(rows) >= least else rows[:0]


def offsets_against_gold(truth: Placement, gold: Side, file: Placement, side: Side) -> list[Notice]:
    if file.annotations.counts_tokens or (pairs := _Pairs.of(gold, side)) is None:
        return []
    found = pairs.shifted(f"the {truth.source}")
    if pairs.paired < pairs.right_terms / 2 and pairs.right_terms >= 5:
        found = (
            "most right terms miss gold's spans: offsets may count from the passage or sentence",
            pairs.right_terms - pairs.paired,
        )
    if found:
        return [Notice.of(Code.OFFSETS_UNPROVEN, file.source, found[1], pattern=found[0])]
    return _drift(truth, file, pairs)


def offsets_between(first: Placement, ours: Side, file: Placement, side: Side) -> list[Notice]:
    """Annotators may well mark a term in different places, so that alone is no doubt."""
    if file.annotations.counts_tokens or (pairs := _Pairs.of(ours, side)) is None:
        return []
    if (found := pairs.shifted(first.source)) and not (first.is_verified and file.is_verified):
        pattern, count = found
        return [Notice.of(Code.OFFSETS_DOUBTED, file.source, count, pattern=pattern, remedy=_PROOF)]
    return _drift(first, file, pairs)


def _drift(first: Placement, file: Placement, pairs: _Pairs) -> list[Notice]:
    if not len(rows := pairs.drifting()):
        return []
    pattern = (
        f"offsets drift from those of {first.source}, as if one counted bytes, UTF-16 units or "
        f"CR LF; first at {file.annotations.place(int(rows.min()))}"
    )
    return [Notice.of(Code.OFFSETS_DOUBTED, file.source, len(rows), pattern=pattern, remedy=_PROOF)]
