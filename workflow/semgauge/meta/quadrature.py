"""The posterior of tau, by quadrature over log tau."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.integrate import cumulative_trapezoid
from scipy.interpolate import CubicSpline
from scipy.special import logsumexp, ndtr

from semgauge.arrays import Floats
from semgauge.errors import InputError
from semgauge.meta.priors import TauPrior
from semgauge.meta.summaries import LEVEL, peak, summarise

_POINTS = 1025
_NEGLIGIBLE = 30.0  # nats below the peak
_LOG_TAU_REACH = 160.0  # tau squared times any datum squared stays finite
_LARGEST_STEP = 0.3  # in log tau, over which an effect's conditional posterior is smooth


class TauPosterior:
    def __init__(
        self, log_likelihood: Callable[[Floats], Floats], decay: int, prior: TauPrior
    ) -> None:
        """The likelihood has mu integrated out, and far out it falls like tau ** -decay."""
        self._log_likelihood, self.prior = log_likelihood, prior
        # The posterior density falls like tau ** -tail, which decides what moments exist.
        self.tail = prior.tail + decay
        if self.tail <= 1:
            raise InputError(
                f"The posterior is improper: the tau prior {prior} needs more strata than "
                "these. Choose a proper tau prior, such as half_normal:0.5."
            )
        self.grid, heights = self._find_mass()
        self.log_evidence = float(logsumexp(heights) + np.log(self.grid[1] - self.grid[0]))
        self.heights = heights - self.log_evidence  # log density of log tau

    def log_density(self, tau: Floats) -> Floats:
        return self._log_joint(np.log(tau)) - np.log(tau) - self.log_evidence

    def _log_joint(self, log_tau: Floats) -> Floats:
        tau = np.exp(log_tau)
        return self.prior.log_density(tau) + self._log_likelihood(tau) + log_tau

    def _find_mass(self) -> tuple[Floats, Floats]:
        """Zoom in until an even grid covers the mass and little else."""
        grid = np.linspace(-_LOG_TAU_REACH, _LOG_TAU_REACH, _POINTS)
        while True:
            heights = self._log_joint(grid)
            matters = heights > heights.max() - _NEGLIGIBLE
            if self.tail == np.inf:  # cover tau squared too; a power law's tail is added by formula
                squared = heights + 2 * grid
                matters |= squared > squared.max() - _NEGLIGIBLE
            if not matters.any() or _LOG_TAU_REACH in np.abs(grid[matters]):
                raise InputError(
                    f"The tau prior {self.prior} leaves the posterior too diffuse to integrate, or "
                    "is far from the scale of the data. Choose another, such as half_normal:0.5."
                )
            first, last = np.flatnonzero(matters)[[0, -1]]
            if last - first > 0.8 * _POINTS:
                return grid, heights
            grid = np.linspace(grid[max(first - 1, 0)], grid[min(last + 1, _POINTS - 1)], _POINTS)

    @cached_property
    def nodes(self) -> tuple[Floats, Floats]:
        """As few values of tau as integrate the posterior, and their weights."""
        step = self.grid[1] - self.grid[0]
        for stride in range(int(min(max(_LARGEST_STEP / step, 1), 40)), 0, -1):
            # Every offset must integrate to 1, as one of them could by luck.
            totals = np.bincount(np.arange(_POINTS) % stride, np.exp(self.heights)) * step * stride
            if np.abs(totals - 1).max() < 1e-7:
                break
        weights = np.exp(self.heights[::stride])
        kept = weights > 1e-10 * weights.max()
        return np.exp(self.grid[::stride])[kept], weights[kept] / weights[kept].sum()

    def expect(self, values: Floats, growth: int) -> float:
        """The posterior mean of values on the grid, which grow like tau ** growth."""
        decay = self.tail - 1 - growth
        if decay <= 0:
            return np.inf
        integrand = values * np.exp(self.heights)
        return float(np.trapezoid(integrand, self.grid) + integrand[-1] / decay)

    @cached_property
    def _fine(self) -> tuple[Floats, Floats, Floats]:
        """log tau, its log density and its distribution function."""
        grid = np.linspace(self.grid[0], self.grid[-1], 32 * _POINTS)
        heights = CubicSpline(self.grid, np.maximum(self.heights, -1e4))(grid)
        mass = cumulative_trapezoid(np.exp(heights), grid, initial=0)
        return grid, heights, mass / mass[-1]

    def quantiles(self, scores: Floats) -> tuple[Floats, Floats]:
        grid, heights, probabilities = self._fine
        log_tau = np.interp(ndtr(scores), probabilities, grid)
        return np.exp(log_tau), np.interp(log_tau, grid, heights - grid)

    def summary(self) -> pd.DataFrame:
        tau = np.exp(self.grid)
        mean = self.expect(tau, 1)
        sd = np.sqrt(self.expect((tau - mean) ** 2, 2)) if np.isfinite(mean) else np.inf
        summary = summarise(self, np.array([mean]), np.array([sd]))

        # Unlike an effect's, tau's density can be highest at the edge, 0.
        grid, heights, probabilities = self._fine
        density = heights - grid
        at_zero = self.log_density(np.exp([-_LOG_TAU_REACH]))[0]
        peaks_at_zero = at_zero > (self.heights - self.grid).max() - 1e-9
        summary["mode"] = 0.0 if peaks_at_zero else np.exp(peak(grid, density[None]))
        from_zero = np.exp(np.interp(LEVEL, probabilities, grid))
        if from_zero <= (summary["upper"] - summary["lower"]).item():
            summary[["lower", "upper"]] = 0.0, from_zero
        return summary


def evidence_table(full: float, no_tau: float, no_mu: float) -> dict[str, float]:
    """From the log marginal likelihoods of the whole model and of its two point nulls."""
    with np.errstate(over="ignore"):
        values = np.exp([full, no_tau - full, no_mu - full]).tolist()
    names = "marginal_likelihood", "bayes_factor_tau0", "bayes_factor_mu0"
    return {"log_marginal_likelihood": full, **dict(zip(names, values, strict=True))}
