"""From estimates and their bootstrap draws to a table that says who leads and who ties."""

import numpy as np
import pandas as pd

from semgauge.arrays import Floats
from semgauge.inference.measure import LEVEL, ratio
from semgauge.robustness.bootstrap import interval, resampled_totals, simultaneous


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


def lead_over(rivals: pd.Series, estimates: Floats, draws: Floats) -> tuple[int, Floats, Floats]:
    """The best of the rivals, and each contestant's paired difference from it with its draws."""
    best = int(np.where(rivals, estimates, -np.inf).argmax())
    return best, estimates - estimates[best], draws - draws[:, [best]]
