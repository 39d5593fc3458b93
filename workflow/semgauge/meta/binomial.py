"""The binomial-normal model, which takes counts as they are and so needs no pseudo-counts.

In stratum i the two rows have log odds a_i + mu + b_i / 2 and a_i - b_i / 2, with
b_i ~ Normal(0, tau). The intercepts a_i are free or normal: metafor's UM.FS and UM.RS.
"""

from collections.abc import Callable, Sequence
from itertools import product

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, log_expit, logsumexp, roots_hermitenorm, softmax

from semgauge.arrays import Floats
from semgauge.meta.classical import Estimate

_ROW_SIGN = np.array([0.5, -0.5]).reshape(2, 1, 1)
_FIRST_ROW = np.array([1.0, 0.0]).reshape(2, 1, 1)
_NODES, _NODE_WEIGHTS = roots_hermitenorm(15)
_NEWTON_STEPS = 200


class _Tables:
    """Arrays are rows by strata by quadrature nodes."""

    def __init__(self, cells: Floats) -> None:
        self.hits, self.misses = cells.T[0::2, :, None], cells.T[1::2, :, None]
        self.totals = self.hits + self.misses
        self.log_odds = np.log((self.hits + 0.5) / (self.misses + 0.5))
        # Subtracted row by row, so that huge counts do not drown the differences in rounding.
        self.ceiling = self._log_likelihood(self.log_odds)

    def _log_likelihood(self, log_odds: Floats) -> Floats:
        terms: Floats = self.hits * log_expit(log_odds) + self.misses * log_expit(-log_odds)
        return terms

    def log_likelihood(self, log_odds: Floats) -> Floats:
        summed: Floats = (self._log_likelihood(log_odds) - self.ceiling).sum(axis=0)
        return summed

    def score_and_information(self, log_odds: Floats) -> tuple[Floats, Floats]:
        p = expit(log_odds)
        return self.hits - self.totals * p, self.totals * p * (1 - p)


def fixed_intercepts(cells: Floats) -> Estimate | None:
    """Adaptive Gauss-Hermite quadrature over b, with each intercept profiled out."""
    # A table with an empty column is fitted perfectly by an infinite intercept, whatever mu is.
    informative = cells[(cells[:, 0::2].sum(axis=1) > 0) & (cells[:, 1::2].sum(axis=1) > 0)]
    if not _is_estimable(informative):
        return None
    tables = _Tables(informative)
    intercepts = tables.log_odds[1].copy()  # both carry over between calls, as starting points
    modes = np.zeros_like(intercepts)

    def profile(parameters: Sequence[float]) -> float:
        mu, tau = parameters
        loading = tau * _ROW_SIGN
        for _ in range(_NEWTON_STEPS):
            fixed = intercepts + mu * _FIRST_ROW
            for _ in range(_NEWTON_STEPS):
                score, information = tables.score_and_information(fixed + loading * modes)
                curvature = 1 + (loading**2 * information).sum(axis=0)
                step = ((loading * score).sum(axis=0) - modes) / curvature
                modes[:] += step / np.maximum(1, np.abs(step * tau))
                if np.abs(step).max() < 1e-9:
                    break
            points = modes + _NODES / np.sqrt(curvature)
            log_odds = fixed + loading * points
            terms = tables.log_likelihood(log_odds) + (_NODES**2 - points**2) / 2
            terms += np.log(_NODE_WEIGHTS) - np.log(curvature) / 2
            weights = softmax(terms, axis=1)
            score, information = (x.sum(axis=0) for x in tables.score_and_information(log_odds))
            slope = (weights * score).sum(axis=1, keepdims=True)
            bend = (weights * (information - (score - slope) ** 2)).sum(axis=1, keepdims=True)
            step = np.clip(slope / np.maximum(bend, 1e-9), -1, 1)
            if np.abs(step).max() < 1e-8:
                break
            intercepts[:] += step
        return float(logsumexp(terms, axis=1).sum())

    return _maximise(profile, _starting_point(tables))


def random_intercepts(cells: Floats) -> Estimate | None:
    """Laplace's approximation over a stratum's two random effects."""
    if not _is_estimable(cells):
        return None
    tables = _Tables(cells)
    modes = np.zeros((len(cells), 2))

    def laplace(parameters: Sequence[float]) -> float:
        mu, tau, mean, spread = parameters
        loadings = np.array([[spread, tau / 2], [spread, -tau / 2]])
        for _ in range(_NEWTON_STEPS):
            log_odds = mean + mu * _FIRST_ROW + (loadings @ modes.T)[..., None]
            score, information = (x[..., 0] for x in tables.score_and_information(log_odds))
            curvature = np.eye(2) + np.einsum("rs,ri,rj->sij", information, loadings, loadings)
            step = np.linalg.solve(curvature, (score.T @ loadings - modes)[..., None])[..., 0]
            if np.abs(step).max() < 1e-10:
                break
            modes[:] += step / np.maximum(1, np.abs(step @ loadings.T).max(axis=1, keepdims=True))
        penalty = np.sum(modes**2) + np.linalg.slogdet(curvature)[1].sum()
        return float(tables.log_likelihood(log_odds).sum() - penalty / 2)

    baseline = tables.log_odds[1]
    return _maximise(laplace, [*_starting_point(tables), baseline.mean(), baseline.std() + 0.1])


def _is_estimable(cells: Floats) -> bool:
    """Whether some table argues against each of mu = +inf and mu = -inf."""
    n1, n2, n3, n4 = cells.T
    return len(cells) > 1 and bool((n1 * n4).any() and (n2 * n3).any())


def _starting_point(tables: _Tables) -> list[float]:
    ratios = tables.log_odds[0] - tables.log_odds[1]
    return [float(np.median(ratios)), float(ratios.std()) / 2 + 0.1]


def _maximise(objective: Callable[[Sequence[float]], float], start: list[float]) -> Estimate | None:
    """The likelihood is even in each SD, so that 0 needs no boundary."""
    best = minimize(lambda x: -objective(x), start, jac="3-point", options={"gtol": 1e-4}).x
    steps = 2e-3 * np.eye(len(best))
    information = np.empty_like(steps)
    for i, j in zip(*np.triu_indices(len(best)), strict=True):
        corners = (
            a * b * objective(best + a * steps[i] + b * steps[j])
            for a, b in product((1, -1), repeat=2)
        )
        information[i, j] = information[j, i] = -sum(corners) / (4 * steps[0, 0] ** 2)
    slope = np.array([objective(best + s) - objective(best - s) for s in steps]) / (2 * steps[0, 0])
    covariance = np.linalg.pinv(information)
    if not (covariance[0, 0] > 0 and abs(slope @ covariance @ slope) < 1e-3):
        return None  # no peak was reached
    return Estimate(float(best[0]), float(np.sqrt(covariance[0, 0])), abs(float(best[1])))
