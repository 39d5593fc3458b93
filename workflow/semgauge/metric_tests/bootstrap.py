"""Percentile intervals for the tests of metrics, whose data are many and their measures ranks."""

import numpy as np
import pandas as pd

from semgauge.arrays import Floats
from semgauge.inference.measure import LEVEL, ratio

_CELLS_AT_ONCE = 4_000_000


def resampled_totals(per_unit: Floats, resamples: int, seed: int) -> Floats:
    """Totals over the first axis for each resample. One seed resamples every column alike."""
    rng = np.random.default_rng(seed)
    units = len(per_unit)
    flat = per_unit.reshape(units, -1)
    totals = np.empty((resamples, flat.shape[1]))
    batch = max(1, _CELLS_AT_ONCE // units)
    for start in range(0, resamples, batch):
        weights = np.empty((min(batch, resamples - start), units))
        for row in weights:
            row[:] = np.bincount(rng.integers(units, size=units), minlength=units)
        totals[start : start + batch] = weights @ flat
    return totals.reshape(resamples, *per_unit.shape[1:])


def interval(draws: Floats) -> tuple[Floats, Floats]:
    """Percentile limits along the first axis."""
    low, high = np.quantile(draws, [(1 - LEVEL) / 2, (1 + LEVEL) / 2], axis=0)
    return low, high


def simultaneous(estimates: Floats, draws: Floats) -> tuple[Floats, Floats, Floats]:
    """Limits and p-values against 0 that hold for all the estimates at once (single-step max-T).

    Holm's correction could never reject here: with dozens of contestants it needs a p-value below
    the smallest that 2,000 resamples can give.
    """
    spread = draws.std(axis=0)
    scale = np.maximum(spread, 1e-9)
    largest = np.sort((np.abs(draws - estimates) / scale).max(axis=1))
    margin = np.quantile(largest, LEVEL) * spread
    observed = (np.abs(estimates) / scale).round(3)  # so that rounding error is no difference
    p_values = (1 + len(largest) - np.searchsorted(largest, observed)) / (1 + len(largest))
    return estimates - margin, estimates + margin, p_values


def with_interval(name: str, estimates: Floats, draws: Floats) -> dict[str, Floats]:
    low, high = interval(draws)
    return {name: estimates, f"{name}_low": low, f"{name}_high": high}


def mean_by_group(
    values: Floats, groups: pd.Series, resamples: int, seed: int
) -> tuple[Floats, Floats]:
    """Column means, and their draws when whole groups are resampled."""
    sums = pd.DataFrame(values).assign(rows=1.0).groupby(groups.to_numpy()).sum().to_numpy()
    totals = resampled_totals(sums, resamples, seed)
    return values.mean(axis=0), ratio(totals[:, :-1], totals[:, -1:])


def tied_with_best(estimates: Floats, draws: Floats) -> list[bool]:
    """Whether the paired gap to the highest estimate could be chance, corrected for all gaps."""
    best = int(estimates.argmax())
    *_, p_values = simultaneous(estimates[best] - estimates, draws[:, [best]] - draws)
    return [bool(p >= 1 - LEVEL) for p in p_values]
