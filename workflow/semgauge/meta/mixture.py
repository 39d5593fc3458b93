"""Mixtures of normals that share their weights: every effect's posterior is one."""

from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr, ndtri

from semgauge.arrays import Floats, Ints

_TOLERANCE = 1e-6  # in normal scores, before a last Newton step squares it
_MAX_ITERATIONS = 300


@dataclass(frozen=True, eq=False)
class NormalMixtures:
    weights: Floats  # per component
    means: Floats  # distributions by components
    sds: Floats

    def evaluate(self, rows: Ints, x: Floats) -> tuple[Floats, Floats]:
        """The distribution function and density of distribution rows[i] at x[i]."""
        sds = self.sds[rows]
        z = (x[:, None] - self.means[rows]) / sds
        return ndtr(z) @ self.weights, (np.exp(-z * z / 2) / sds) @ self.weights / np.sqrt(
            2 * np.pi
        )

    def quantiles(self, scores: Floats) -> tuple[Floats, Floats]:
        """Newton's method on the normal-score scale, with bisection where it leaves its bracket."""
        rows, wanted = np.repeat(np.arange(len(scores)), scores.shape[1]), scores.ravel()
        of_components = self.means[rows] + wanted[:, None] * self.sds[rows]
        low, high = of_components.min(axis=1), of_components.max(axis=1)
        x = of_components[:, np.searchsorted(np.cumsum(self.weights), 0.5)].copy()
        density = np.empty(len(x))
        todo = np.arange(len(x))
        for _ in range(_MAX_ITERATIONS):
            here = x[todo]
            probability, density[todo] = self.evaluate(rows[todo], here)
            score = ndtri(np.clip(probability, 1e-300, 1 - 1e-16))
            excess = score - wanted[todo]
            low[todo] = np.where(excess < 0, here, low[todo])
            high[todo] = np.where(excess > 0, here, high[todo])
            slope = np.maximum(density[todo], 1e-300) * np.sqrt(2 * np.pi)
            step = here - excess * np.exp(-(score**2) / 2) / slope
            middle = (low[todo] + high[todo]) / 2
            inside = (low[todo] < step) & (step < high[todo])
            done = (np.abs(excess) < _TOLERANCE) | (middle == low[todo]) | (middle == high[todo])
            x[todo] = np.where(inside, step, np.where(done, here, middle))
            todo = todo[~done]
            if not len(todo):
                return x.reshape(scores.shape), np.log(density).reshape(scores.shape)
        raise ArithmeticError("A posterior quantile did not converge.")
