"""A measure's value and interval, from leaving out one group at a time."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from semgauge.arrays import Floats, Ints
from semgauge.inference.measure import LEVEL, Measure, ratio, sum_by

log = logging.getLogger(__name__)

FEW_GROUPS = 30  # from here up, simulations show the limits to hold
OPTIMISM_BLOCKS = 500  # deal more groups than this into blocks first
_OPTIMISM_DRAWS = 400


class Variation(NamedTuple):
    """What the choice of runs adds to a mean over runs, all of which saw the same groups."""

    runs: int = 1
    variance: float = 0.0  # of the mean, as the runs' values show it
    # The part of that which is each run's own luck in each group. The jackknife counts it too.
    shared: float = 0.0


@dataclass(frozen=True, eq=False)
class Estimate:
    value: float
    pulls: Floats  # per group, how far the value falls without it
    shares: Floats  # per group, its part of the whole; they add up to 1
    is_share: bool
    optimism: float = 0.0
    between_runs: Variation = field(default_factory=Variation)

    @classmethod
    def of(cls, measure: Measure, groups: Ints) -> "Estimate":
        """`groups` numbers each unit's group. Units of one group need not be independent."""
        count = int(groups.max(initial=-1)) + 1
        value, sizes = measure.value, sum_by(groups, measure.sizes, count)
        pulls = value - measure.without_each(groups, count)
        return cls(value, pulls, ratio(sizes, sizes.sum()), measure.is_share, measure.optimism)

    @classmethod
    def of_runs(cls, runs: Sequence["Estimate"], places: Sequence[Ints], count: int) -> "Estimate":
        """Their mean. `places` gives each run's groups their numbers among `count`."""
        pulls, shares = np.zeros((2, len(runs), count))
        for n, (run, place) in enumerate(zip(runs, places, strict=True)):
            pulls[n, place], shares[n, place] = run.pulls, run.shares
        values, shares = np.array([run.value for run in runs]), shares.sum(axis=0)
        variation = Variation()
        if len(runs) > 1:
            used = max(int(np.count_nonzero(shares)), 1)
            luck = pulls.var(axis=0, ddof=1).sum() * (used - 1) / used
            variation = Variation(len(runs), values.var(ddof=1) / len(runs), luck / len(runs))
        optimism = float(np.mean([run.optimism for run in runs]))
        mean = float(values.mean()), pulls.mean(axis=0), ratio(shares, shares.sum())
        return cls(*mean, runs[0].is_share, optimism, variation)

    @cached_property
    def groups(self) -> int:
        """Those that the value rests on."""
        return int(np.count_nonzero(self.shares))

    @cached_property
    def limits(self) -> tuple[float, float]:
        """Wilson's score interval at the sample size that the jackknife implies, with Student's t.

        Unlike percentiles of a bootstrap, it leans away from 0 and 1, and has a width even when
        every group scores alike.
        """
        count, value = self.groups, self.value
        if count < 2 or np.isnan(value):
            return np.nan, np.nan
        squares = self.pulls**2
        variance = squares.sum() * (count - 1) / count
        even = 1 / (self.shares**2).sum()  # as many equal groups would weigh the same
        if variance < 1e-20 or self._spread(value) < 1e-12:
            size, freedom = even, np.inf
        else:
            size = self._spread(value) / variance
            # A variance that rests on a few large groups, or a few large pulls, is itself unsure.
            unevenness = max((squares**2).sum() / squares.sum() ** 2 - 1 / count, 1e-12)
            freedom = max(min(even - 1, 4 + 2 / unevenness), 1)  # Satterthwaite's, nearly
        reach = stdtrit(freedom, (1 + LEVEL) / 2) ** 2 / size
        if (runs := self.between_runs).variance > 1e-20:
            # Each source with its own t, since pooled degrees of freedom fail with few runs.
            of_groups = reach * max(1 - runs.shared * size / self._spread(value), 0)
            of_runs = stdtrit(runs.runs - 1, (1 + LEVEL) / 2) ** 2 * runs.variance
            reach = max(reach, of_groups + of_runs / self._spread(value))
        corrected = np.clip(value - self.optimism, 0.0, 1.0 if self.is_share else np.inf)
        least, most = sorted([value, float(corrected)])
        low, high = self._solve(least, reach)[0], self._solve(most, reach)[1]
        return min(max(low, 0.0), value), max(high, value)

    def _spread(self, value: float) -> float:
        return value * (1 - value) if self.is_share else value

    def _solve(self, value: float, reach: float) -> tuple[float, float]:
        """The two x at which (value - x) ** 2 equals reach * spread(x)."""
        half = np.sqrt(reach * max(self._spread(value), 0) + reach**2 / 4)
        scale = 1 + reach * self.is_share
        low, high = ((value + reach / 2 + sign * half) / scale for sign in (-1, 1))
        return round(float(low), 14), round(float(high), 14)


def warn_if_few(groups: int) -> None:
    if groups < FEW_GROUPS:
        log.warning(
            "With only %d items, documents or groups the intervals are not to be trusted", groups
        )


def optimism_of_best(
    sums: Floats, of_totals: Callable[[Floats], Floats], seed: int, *, lowest: bool = False
) -> float:
    """How far the best of several settings flatters itself, by Efron's bootstrap.

    `sums` is groups by settings by sums. Each resample picks its own best, and is compared with
    what all the data give at that setting.
    """
    count, rng = len(sums), np.random.default_rng(seed)
    weights = rng.multinomial(count, np.full(count, 1 / count), _OPTIMISM_DRAWS)
    draws = of_totals(np.tensordot(weights.astype(np.float64), sums, 1))
    best = draws.argmin(axis=1) if lowest else draws.argmax(axis=1)
    return float(np.mean(draws[np.arange(len(draws)), best] - of_totals(sums.sum(axis=0))[best]))
