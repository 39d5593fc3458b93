"""The pairs of a gold and a predicted annotation that may match."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Literal, NamedTuple

import numpy as np

from semgauge.annotations.spans import end_to_end, fragments_of
from semgauge.arrays import Floats, Ints, expand_ranges, run_starts
from semgauge.errors import InputError
from semgauge.scoring.side import Side

MAX_PAIRS = 16_000_000
_PAIRS_AT_ONCE = 250_000


class Candidates(NamedTuple):
    """Rows of the two sides, ordered by gold and then by prediction."""

    gold: Ints
    predicted: Ints
    overlap: Floats  # shared characters over all characters; 1 for items


def item_candidates(gold: Side, system: Side) -> Iterator[Candidates]:
    """All pairs within each item, in batches of whole items."""
    starts = np.searchsorted(system.units, gold.units, "left")
    stops = np.searchsorted(system.units, gold.units, "right")
    for first, last in _batches(gold.units, stops - starts):
        rows, predicted = expand_ranges(starts[first:last], stops[first:last])
        yield Candidates(rows + first, predicted, np.ones(len(rows)))


def identical_candidates(gold: Side, system: Side) -> Iterator[Candidates]:
    """Only the pairs of one term in one item, where no other pair can earn anything."""
    width = 1 + max(int(side.terms.max(initial=0)) for side in (gold, system))
    wanted, given = (side.units * width + side.terms for side in (gold, system))
    found = np.searchsorted(given, wanted)
    rows = np.flatnonzero(np.append(given, -1)[found] == wanted)
    yield Candidates(rows, found[rows], np.ones(len(rows)))


def span_candidates(gold: Side, system: Side) -> Iterator[Candidates]:
    """The pairs that share a character, found by sorting and never by trying every pair."""
    if not (len(gold) and len(system)):
        return
    ours, theirs = Fragments.of(gold), Fragments.of(system)
    # Two fragments overlap exactly if one starts inside the other.
    forward, backward = theirs.starting_in(ours, "left"), ours.starting_in(theirs, "right")
    _refuse_too_many(sum(np.maximum(stop - start, 0).sum() for start, stop in (forward, backward)))
    (g1, p1), (p2, g2) = expand_ranges(*forward), expand_ranges(*backward)
    g, p = np.concatenate([g1, g2]), np.concatenate([p1, p2])
    common = np.minimum(ours.ends[g], theirs.ends[p]) - np.maximum(ours.starts[g], theirs.starts[p])
    keys, pair = np.unique(ours.rows[g] * len(system.units) + theirs.rows[p], return_inverse=True)
    rows, predicted = np.divmod(keys, len(system.units))
    shared = np.bincount(pair, common)
    either = ours.lengths()[rows] + theirs.lengths()[predicted] - shared
    yield Candidates(rows, predicted, shared / either)


def tolerant_candidates(gold: Side, system: Side, tolerance: int) -> Iterator[Candidates]:
    """As `span_candidates`, but boundaries that are off by no more than this in all are equal."""
    ours, theirs = (end_to_end(side.units, side.starts) for side in (gold, system))
    order = np.argsort(theirs, kind="stable")
    first = np.searchsorted(theirs[order], ours - tolerance)
    last = np.searchsorted(theirs[order], ours + tolerance, "right")
    _refuse_too_many(int((last - first).sum()))
    rows, at = expand_ranges(first, last)
    is_near = _boundaries_off(gold[rows], system[order[at]]) <= tolerance
    found = [Candidates(rows[is_near], order[at][is_near], np.ones(int(is_near.sum())))]
    rows, columns, overlap = map(
        np.concatenate, zip(*found, *span_candidates(gold, system), strict=True)
    )
    kept = np.unique(rows * len(system) + columns, return_index=True)[1]
    if len(kept):
        yield Candidates(rows[kept], columns[kept], overlap[kept])


def _boundaries_off(one: Side, other: Side) -> Floats:
    """Per pair, over all their fragments; without limit if these differ in number."""
    ours, *here = fragments_of(one.starts, one.ends, one.pieces)
    theirs, *there = fragments_of(other.starts, other.ends, other.pieces)
    is_alike = np.bincount(ours, minlength=len(one)) == np.bincount(theirs, minlength=len(one))
    gaps = abs(np.array(here)[:, is_alike[ours]] - np.array(there)[:, is_alike[theirs]]).sum(axis=0)
    return np.where(is_alike, np.bincount(ours[is_alike[ours]], gaps, len(one)), np.inf)


def _refuse_too_many(pairs: int) -> None:
    if pairs > MAX_PAIRS:
        raise InputError(
            f"More than the limit of {MAX_PAIRS:,} pairs of spans overlap. "
            "Check the offsets, and that documents have distinct names."
        )


def _batches(units: Ints, pairs: Ints) -> Iterator[tuple[int, int]]:
    if not len(units):
        return
    firsts = run_starts(units)
    per_unit = np.add.reduceat(pairs, firsts)
    if per_unit.max() > MAX_PAIRS:
        raise InputError(
            f"One item has {per_unit.max():,} pairs of gold and predicted terms; the limit is "
            f"{MAX_PAIRS:,}. Check the item column, or split the item."
        )
    cuts = firsts[run_starts(np.cumsum(per_unit) // _PAIRS_AT_ONCE)]
    yield from pairwise([*cuts.tolist(), len(units)])


class Fragments(NamedTuple):
    """Contiguous pieces of annotations, by start, with the documents laid end to end."""

    rows: Ints
    starts: Ints
    ends: Ints

    @classmethod
    def of(cls, side: Side) -> "Fragments":
        rows, *offsets = fragments_of(side.starts, side.ends, side.pieces)
        starts, ends = (end_to_end(side.units[rows], at) for at in offsets)
        order = np.argsort(starts, kind="stable")
        return cls(rows[order], starts[order], ends[order])

    def starting_in(self, others: "Fragments", side: Literal["left", "right"]) -> tuple[Ints, Ints]:
        first = np.searchsorted(self.starts, others.starts, side)
        return first, np.searchsorted(self.starts, others.ends)

    def lengths(self) -> Floats:
        return np.bincount(self.rows, self.ends - self.starts).astype(np.float64)
