"""A score as a function of totals, which is all that intervals and tests need to know of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import sparse

from semgauge.arrays import Floats, Ints

LEVEL = 0.95


@dataclass(frozen=True, eq=False)
class Measure:
    sums: Floats  # one row per unit
    of_totals: Callable[[Floats], Floats]  # along the last axis
    sizes: Floats  # how much each unit weighs in the score, such as its count of annotations
    is_share: bool = True  # between 0 and 1; otherwise 0 or more
    optimism: float = 0.0  # what the value owes to being the best of several

    @property
    def value(self) -> float:
        return float(self.of_totals(self.sums.sum(axis=0)))

    def without_each(self, groups: Ints, count: int) -> Floats:
        """Per group, the value on all the others."""
        sums = sum_by(groups, self.sums, count)
        return self.of_totals(sums.sum(axis=0) - sums)


@dataclass(frozen=True, eq=False, kw_only=True)
class OverClasses(Measure):
    """Its totals are over classes, such as terms, which cut across the units.

    A unit has few of the classes, so `sums` has any number of rows, each with its unit and class.
    """

    units: Ints
    classes: Ints
    of_class: Callable[[Floats], Floats]  # from each class's sums, what it adds to the totals

    @cached_property
    def _per_class(self) -> tuple[Ints, Floats]:
        distinct, numbers = np.unique(self.classes, return_inverse=True)
        return numbers, sum_by(numbers, self.sums, len(distinct))

    @property
    def value(self) -> float:
        return float(self.of_totals(self.of_class(self._per_class[1]).sum(axis=0)))

    def without_each(self, groups: Ints, count: int) -> Floats:
        numbers, sums = self._per_class
        cells, of_row = np.unique(numbers * count + groups[self.units], return_inverse=True)
        classes, owners = np.divmod(cells, max(count, 1))
        added = self.of_class(sums)
        lost = added[classes] - self.of_class(sums[classes] - sum_by(of_row, self.sums, len(cells)))
        return self.of_totals(added.sum(axis=0) - sum_by(owners, lost, count))


def ratio(part: Floats | Ints, whole: Floats | Ints) -> Floats:
    """0 where there is nothing to divide by, as for a system that predicts nothing."""
    # Not `> 0`: a total less one of its parts may be 0 only up to rounding.
    quotient: Floats = np.divide(part, whole, out=np.zeros(np.shape(part)), where=whole > 1e-11)
    return quotient


def harmonic_mean(precision: Floats, recall: Floats) -> Floats:
    return ratio(2 * precision * recall, precision + recall)


def mean_of(parts: Floats, counts: Floats, *, is_share: bool = True) -> Measure:
    """The total of `parts` over the total of `counts`."""
    return Measure(
        np.column_stack([parts, counts]).astype(np.float64),
        lambda totals: ratio(totals[..., 0], totals[..., 1]),
        counts.astype(np.float64),
        is_share,
    )


def mean_over_classes(
    parts: Floats, wholes: Floats, classes: Ints, units: Ints, sizes: Floats
) -> Measure:
    """The mean, over the classes that have any, of their total of `parts` over that of `wholes`."""
    return OverClasses(
        np.column_stack([parts, wholes]).astype(np.float64),
        lambda totals: ratio(totals[..., 0], totals[..., 1]),
        sizes,
        units=units,
        classes=classes,
        of_class=lambda sums: np.column_stack([ratio(sums[:, 0], sums[:, 1]), sums[:, 1] > 1e-11]),
    )


def sum_by(groups: Ints, values: Floats, count: int) -> Floats:
    """Add up the rows of each group."""
    rows = len(groups)
    members = sparse.csc_array((np.ones(rows), groups, np.arange(rows + 1)), (count, rows))
    flat = values.reshape(rows, int(np.prod(values.shape[1:])))
    summed: Floats = (members @ flat).reshape(count, *values.shape[1:])
    return summed


def deal(count: int, blocks: int, seed: int) -> Ints:
    """Deal groups into at most so many blocks, which are as independent as the groups are."""
    if count <= blocks:
        return np.arange(count)
    return np.random.default_rng(seed).permutation(count) % blocks
