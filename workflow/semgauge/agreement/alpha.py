"""Krippendorff's alpha over sets of terms, at a distance of 1 less their best-match F1."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from semgauge.arrays import Floats, Ints, expand_ranges, run_starts
from semgauge.errors import InputError
from semgauge.inference.estimate import Estimate
from semgauge.inference.measure import Measure, ratio
from semgauge.scoring.candidates import MAX_PAIRS
from semgauge.scoring.tally import Pairs, best_match

# Chance disagreement compares every answer with every other, or with a sample of them that keeps
# it to so many pairs of terms.
MOST_TERM_PAIRS = 200_000_000
_CELLS_AT_ONCE = 2_000_000

Credit = Callable[[Ints, Ints], Floats]  # of pairs of values


class Answers(NamedTuple):
    """Distinct sets of values. Set s is values[starts[s]:starts[s + 1]]."""

    starts: Ints
    values: Ints

    @property
    def sizes(self) -> Ints:
        return np.diff(self.starts)

    def members(self, sets: Ints) -> tuple[Ints, Ints]:
        owners, found = expand_ranges(self.starts[sets], self.starts[sets + 1])
        return owners, self.values[found]


class Alpha(NamedTuple):
    value: float
    low: float
    high: float
    distances: Floats  # per unit, the mean over its pairs of annotators


def _likeness(answers: Answers, one: Ints, other: Ints, credit: Credit) -> Floats:
    """The best-match F1 of each pair of answers."""
    (owners, a), (other_owners, b) = answers.members(one), answers.members(other)
    bounds = np.append(0, np.cumsum(answers.sizes[other]))
    rows, columns = expand_ranges(bounds[owners], bounds[owners + 1])
    pairs = Pairs(rows, columns, owners, other_owners, len(one))
    return best_match(credit(a[rows], b[columns]), pairs).f1


def distances_between(answers: Answers, one: Ints, other: Ints, credit: Credit) -> Floats:
    """Pair by pair. Two empty answers agree."""
    sizes = answers.sizes
    work = sizes[one] * sizes[other]
    if work.max(initial=0) > MAX_PAIRS:
        raise InputError(f"One item has more than the limit of {MAX_PAIRS:,} pairs of terms.")
    f1 = np.zeros(len(one))
    for batch in np.split(np.arange(len(one)), run_starts(np.cumsum(work) // _CELLS_AT_ONCE)[1:]):
        f1[batch] = _likeness(answers, one[batch], other[batch], credit)
    return np.where(sizes[one] + sizes[other] == 0, 0.0, 1 - f1)


def _tabulated(credit: Credit, rows: Ints, columns: Ints, size: int) -> Credit:
    """The same among these distinct values, with each pair worked out once."""
    table = credit(np.repeat(rows, len(columns)), np.tile(columns, len(rows)))
    row_of, column_of = np.zeros((2, size), dtype=np.int64)
    row_of[rows], column_of[columns] = np.arange(len(rows)) * len(columns), np.arange(len(columns))
    return lambda a, b: table[row_of[a] + column_of[b]]


def _distances_to_all(answers: Answers, uses: Floats, credit: Credit, seed: int) -> Floats:
    """For each distinct answer, its summed distance to all the answers that were given."""
    sizes, filled = answers.sizes, np.flatnonzero((answers.sizes > 0) & (uses > 0))
    alike = np.zeros(len(sizes))
    values = answers.members(filled)[1]
    rivals, weights = filled, uses[filled]
    if len(values) ** 2 > MOST_TERM_PAIRS:
        drawn = max(int(MOST_TERM_PAIRS / len(values) / sizes[filled].mean()), 30)
        counts = np.random.default_rng(seed).multinomial(drawn, weights / weights.sum())
        rivals, weights = filled[counts > 0], counts[counts > 0] * weights.sum() / drawn
    distinct, size = np.unique(values), int(values.max(initial=0)) + 1
    cuts = run_starts(np.cumsum(sizes[rivals]) * len(values) // _CELLS_AT_ONCE)[1:]
    for batch in np.split(np.arange(len(rivals)), cuts) if len(rivals) else ():
        known = _tabulated(credit, np.unique(answers.members(rivals[batch])[1]), distinct, size)
        one, other = np.repeat(rivals[batch], len(filled)), np.tile(filled, len(batch))
        f1 = _likeness(answers, one, other, known).reshape(len(batch), -1)
        # An answer's likeness to its own copies is known, so a sample need not find it.
        alike[filled] += weights[batch] @ (f1 * (rivals[batch, None] != filled))
    every = np.arange(len(sizes))
    to_itself = 1 - distances_between(answers, every, every, credit)
    summed: Floats = uses.sum() - alike - uses * to_itself
    return summed


def alpha(answers: Answers, given: Ints, groups: Ints, credit: Credit, seed: int) -> Alpha:
    """`given` is units by annotators: an answer, or -1 where the annotator never saw the unit."""
    seen = given >= 0
    counts = seen.sum(axis=1).astype(np.float64)
    observed = np.zeros(len(given))
    for one, other in zip(*np.triu_indices(given.shape[1], 1), strict=True):
        both = seen[:, one] & seen[:, other]
        observed[both] += 2 * distances_between(
            answers, given[both, one], given[both, other], credit
        )
    observed /= counts - 1
    uses = np.bincount(given[seen], minlength=len(answers.sizes)).astype(np.float64)
    to_all = (_distances_to_all(answers, uses, credit, seed)[given] * seen).sum(axis=1)
    expected = to_all.sum()
    if expected < 1e-9:  # everyone always gave the same answer
        return Alpha(np.nan, np.nan, np.nan, observed / counts)

    def disagreement(totals: Floats) -> Floats:
        # Leaving a unit out takes its distances from both the rows and the columns.
        return ratio(totals[..., 0] * (totals[..., 1] - 1), 2 * totals[..., 2] - expected)

    measure = Measure(
        np.column_stack([observed, counts, to_all]), disagreement, counts, is_share=False
    )
    low, high = Estimate.of(measure, groups).limits
    return Alpha(1 - measure.value, max(1 - high, -1.0), 1 - low, observed / counts)
