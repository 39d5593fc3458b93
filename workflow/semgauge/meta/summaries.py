"""Mode, median and intervals of many distributions at once, from quantiles and densities."""

from typing import Protocol

import numpy as np
import pandas as pd
from scipy.integrate import cumulative_trapezoid
from scipy.interpolate import CubicSpline
from scipy.special import expit, ndtri

from semgauge.arrays import Floats

LEVEL = 0.95
Z = float(ndtri((1 + LEVEL) / 2))
COLUMNS = ["mode", "median", "mean", "sd", "lower", "upper", "central_lower", "central_upper"]

# Probabilities are handled as normal scores, in which a log density is nearly a parabola.
_KNOTS = np.linspace(-4.2, 4.2, 57)
_SCORES = np.linspace(-4.2, 4.2, 841)
_SPLITS = np.linspace(-8, 8, 401)  # log odds of the left tail's share of what an interval omits


class Distributions(Protocol):
    def quantiles(self, scores: Floats) -> tuple[Floats, Floats]:
        """At normal scores, one row per distribution: the quantiles and their log densities."""


def summarise(distributions: Distributions, mean: Floats, sd: Floats) -> pd.DataFrame:
    """One row of COLUMNS per distribution. `lower` and `upper` bound the shortest interval."""
    count = len(mean)
    _, at_knots = distributions.quantiles(np.tile(_KNOTS, (count, 1)))
    log_density = CubicSpline(_KNOTS, at_knots - at_knots.max(axis=1, keepdims=True), axis=1)
    mode = peak(_SCORES, log_density(_SCORES))

    # Moving probability dp from the right tail to the left shortens by (1/f_low - 1/f_high) dp.
    low, high = (np.exp(-log_density(limit)) for limit in _limits(_SPLITS))
    shortening = cumulative_trapezoid(low - high, expit(_SPLITS), initial=0)
    shortest = _limits(peak(_SPLITS, shortening))

    fixed = np.tile([0, -Z, Z], (count, 1))
    values, _ = distributions.quantiles(np.column_stack([mode, *shortest, fixed]))
    mode, lower, upper, median, central_lower, central_upper = values.T
    columns = mode, median, mean, sd, lower, upper, central_lower, central_upper
    return pd.DataFrame(dict(zip(COLUMNS, columns, strict=True)))


def _limits(split: Floats) -> tuple[Floats, Floats]:
    return ndtri((1 - LEVEL) * expit(split)), -ndtri((1 - LEVEL) * expit(-split))


def peak(grid: Floats, values: Floats) -> Floats:
    """Where each row is highest on an even grid, refined by a parabola through three points."""
    best = values.argmax(axis=1)
    centre = np.clip(best, 1, len(grid) - 2)
    left, middle, right = (values[np.arange(len(values)), centre + step] for step in (-1, 0, 1))
    bend = left - 2 * middle + right
    shift = np.divide(left - right, 2 * bend, out=np.zeros(len(bend)), where=bend < 0)
    refined: Floats = grid[best] + np.where(best == centre, shift, 0) * (grid[1] - grid[0])
    return refined
