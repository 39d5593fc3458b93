"""Estimates without a prior, as a cross-check: Q, DerSimonian-Laird and REML."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import chdtrc

from semgauge.arrays import Floats
from semgauge.meta.likelihood import NormalModel
from semgauge.meta.priors import Prior


class Estimate(NamedTuple):
    mu: float
    se: float
    tau: float


def cochran_q(y: Floats, sigma: Floats) -> dict[str, float]:
    weights, freedom = 1 / sigma**2, max(len(y) - 1, 0)
    statistic = float(weights @ (y - np.average(y, weights=weights)) ** 2) if freedom else 0.0
    p = float(chdtrc(freedom, statistic)) if freedom else np.nan
    return {"statistic": statistic, "df": freedom, "p": p}


def dersimonian_laird(y: Floats, sigma: Floats) -> Estimate:
    weights = np.sort(1 / sigma**2)
    scale = 2 * weights[1:] @ np.cumsum(weights)[:-1] / weights.sum()
    excess = cochran_q(y, sigma)["statistic"] - (len(y) - 1)
    return _pool(_flat(y, sigma), float(np.sqrt(max(excess, 0) / scale)))


def reml(y: Floats, sigma: Floats) -> Estimate:
    """The restricted likelihood is the likelihood with mu integrated out under a flat prior."""
    model = _flat(y, sigma)
    # It can have two peaks, so look everywhere before refining.
    grid = np.append(0, np.geomspace(sigma.min() / 1000, 2 * (np.ptp(y) + sigma.max()), 300))
    best = int(model.given(grid).log_likelihood.argmax())
    if best == 0:
        return _pool(model, 0.0)
    found = minimize_scalar(
        lambda tau: -model.given(np.array([tau])).log_likelihood[0],
        bounds=(grid[best - 1], grid[min(best + 1, len(grid) - 1)]),
        options={"xatol": 1e-9 * grid[best]},
    )
    return _pool(model, float(found.x))


def _flat(y: Floats, sigma: Floats) -> NormalModel:
    return NormalModel(y, sigma, Prior("uniform", {}))


def _pool(model: NormalModel, tau: float) -> Estimate:
    _, mean, variance = model.given(np.array([tau]))
    return Estimate(float(mean[0]), float(np.sqrt(variance[0])), tau)
