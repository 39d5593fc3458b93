"""Krippendorff's alpha over sets of terms, at a distance of 1 less their best-match F1."""

from typing import NamedTuple

import numpy as np

from semgauge.arrays import Floats, Ints, expand_ranges, run_starts
from semgauge.errors import InputError
from semgauge.inference.estimate import Estimate
from semgauge.inference.measure import Measure, harmonic_mean, ratio
from semgauge.scoring.candidates import MAX_PAIRS
from semgauge.similarity.metric import Metric

# Chance disagreement compares every answer with every other, or with a sample of them that keeps
# it to so many pairs of terms.
MOST_TERM_PAIRS = 200_000_000
_CELLS_AT_ONCE = 2_000_000


class Answers(NamedTuple):
    """Distinct sets of terms. Set s is values[starts[s]:starts[s + 1]], each 2 * term + negated."""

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


def _credit(metric: Metric, a: Ints, b: Ints) -> Floats:
    return np.where(a % 2 == b % 2, metric.credit(a // 2, b // 2), 0.0)


def distances_between(answers: Answers, one: Ints, other: Ints, metric: Metric) -> Floats:
    """Pair by pair. Two empty answers agree."""
    sizes = answers.sizes
    work = sizes[one] * sizes[other]
    if work.max(initial=0) > MAX_PAIRS:
        raise InputError(f"One item has more than the limit of {MAX_PAIRS:,} pairs of terms.")
    f1 = np.zeros(len(one))
    for batch in np.split(np.arange(len(one)), run_starts(np.cumsum(work) // _CELLS_AT_ONCE)[1:]):
        shares = []
        for own, theirs in ((one[batch], other[batch]), (other[batch], one[batch])):
            owners, a = answers.members(own)
            rows, b = answers.members(theirs[owners])
            best = np.zeros(len(a))
            np.maximum.at(best, rows, _credit(metric, a[rows], b))
            shares.append(ratio(np.bincount(owners, best, len(batch)), sizes[own]))
        f1[batch] = harmonic_mean(*shares)
    return np.where(sizes[one] + sizes[other] == 0, 0.0, 1 - f1)


def _distances_to_all(answers: Answers, uses: Floats, metric: Metric, seed: int) -> Floats:
    """For each distinct answer, its summed distance to all the answers that were given."""
    sizes, filled = answers.sizes, np.flatnonzero((answers.sizes > 0) & (uses > 0))
    alike = np.zeros(len(sizes))
    owners, values = answers.members(filled)
    rivals, weights = filled, uses[filled]
    if len(values) ** 2 > MOST_TERM_PAIRS:
        drawn = max(int(MOST_TERM_PAIRS / len(values) / sizes[filled].mean()), 30)
        counts = np.random.default_rng(seed).multinomial(drawn, weights / weights.sum())
        rivals, weights = filled[counts > 0], counts[counts > 0] * weights.sum() / drawn
    distinct, spread = np.unique(values, return_inverse=True)
    bounds = run_starts(owners)
    cuts = run_starts(np.cumsum(sizes[rivals]) * len(values) // _CELLS_AT_ONCE)[1:]
    for batch in np.split(np.arange(len(rivals)), cuts) if len(rivals) else ():
        theirs, b = answers.members(rivals[batch])
        credit = _credit(metric, np.repeat(b, len(distinct)), np.tile(distinct, len(b)))
        credit, their_bounds = credit.reshape(len(b), -1)[:, spread], run_starts(theirs)
        ours = np.add.reduceat(np.maximum.reduceat(credit, their_bounds), bounds, axis=1)
        others = np.add.reduceat(np.maximum.reduceat(credit, bounds, axis=1), their_bounds)
        f1 = harmonic_mean(ours / sizes[filled], others / sizes[rivals[batch], None])
        # An answer's likeness to its own copies is known, so a sample need not find it.
        alike[filled] += weights[batch] @ (f1 * (rivals[batch, None] != filled))
    every = np.arange(len(sizes))
    to_itself = 1 - distances_between(answers, every, every, metric)
    summed: Floats = uses.sum() - alike - uses * to_itself
    return summed


def alpha(answers: Answers, given: Ints, groups: Ints, metric: Metric, seed: int) -> Alpha:
    """`given` is units by annotators: an answer, or -1 where the annotator never saw the unit."""
    seen = given >= 0
    counts = seen.sum(axis=1).astype(np.float64)
    observed = np.zeros(len(given))
    for one, other in zip(*np.triu_indices(given.shape[1], 1), strict=True):
        both = seen[:, one] & seen[:, other]
        observed[both] += 2 * distances_between(
            answers, given[both, one], given[both, other], metric
        )
    observed /= counts - 1
    uses = np.bincount(given[seen], minlength=len(answers.sizes)).astype(np.float64)
    to_all = (_distances_to_all(answers, uses, metric, seed)[given] * seen).sum(axis=1)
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
