"""The binomial-normal model for sparse counts, with nothing added to a cell and no normal stand-in.

Conditioning on a table's margins removes its baseline risk, and leaves a noncentral hypergeometric
likelihood of its log odds ratio theta (metafor's CM.EL). Each is tabulated on shared knots.
"""

import logging
from functools import cached_property

import numpy as np
from scipy.interpolate import CubicSpline
from scipy.special import gammaln, logsumexp, ndtr

from semgauge.arrays import Bools, Floats
from semgauge.meta.effects import balanced_log_odds_ratios
from semgauge.meta.priors import Prior

log = logging.getLogger(__name__)

_STEP = 0.1  # between knots, in standard errors of the sharpest likelihood nearby
_REACH = 1e4  # of the knots; past a tenth of it, tau's likelihood follows its power law
_MAX_KNOTS = 1_500


def bounded_sides(cells: Floats) -> tuple[Bools, Bools]:
    """Per table, whether it argues against theta = -inf, and against theta = +inf."""
    n1, n2, n3, n4 = cells.T
    return n1 * n4 > 0, n2 * n3 > 0


class ExactModel:
    """theta ~ Normal(mu, tau), where theta and mu take the values in `knots`."""

    def __init__(self, cells: Floats, mu_prior: Prior) -> None:
        self.cells, self.mu_prior = cells, mu_prior
        tables, self.table_of, self.repeats = np.unique(
            cells, axis=0, return_inverse=True, return_counts=True
        )
        self.two_sided = np.logical_and(*bounded_sides(tables))
        y, sigma = balanced_log_odds_ratios(tables)
        self.knots, finest = _knots(y, sigma, self.repeats.astype(float), mu_prior)
        self.widths = np.gradient(self.knots)
        heights = np.array([_log_likelihood(table, self.knots) for table in tables])
        self._peaks = heights.max(axis=1)
        blunting = np.minimum(sigma / finest, 1) ** 2
        if (blunting < 1).any():
            log.warning("Standard errors below %.2g count as that; try --effect delta too", finest)
        self.likelihoods = np.exp((heights - self._peaks[:, None]) * blunting[:, None])

    @property
    def decay(self) -> int:
        """A table with a zero fits half of all huge effects, so it does not hold tau down."""
        return int(self.repeats[self.two_sided].sum()) - (not self.mu_prior.is_proper)

    def spread(self, tau: float) -> Floats:
        """Row m integrates a function that is straight between the knots over Normal(m, tau)."""
        z = np.abs(self.knots[:, None] - self.knots) / tau
        ramps = tau * (np.exp(-z * z / 2) / np.sqrt(2 * np.pi) - z * ndtr(-z))
        bends = np.diff(np.diff(ramps) / np.diff(self.knots), prepend=0, append=0)
        weights: Floats = np.maximum(np.eye(len(z)) + bends, 0)
        return weights

    def fits(self, spread: Floats) -> Floats:
        """Each table's likelihood at each mu, over its peak."""
        fits: Floats = np.maximum(self.likelihoods @ spread.T, 1e-300)
        return fits

    def log_likelihood_of_mu(self, fits: Floats) -> Floats:
        summed: Floats = self.repeats @ np.log(fits) + self.repeats @ self._peaks
        return summed

    @cached_property
    def log_prior(self) -> Floats:
        """The prior mass of mu at each knot."""
        masses: Floats = np.log(self.widths)
        if not self.mu_prior.is_proper:
            return masses
        mean, sd = self.mu_prior.parameters.values()
        masses -= ((self.knots - mean) / sd) ** 2 / 2 + np.log(sd * np.sqrt(2 * np.pi))
        return masses

    @cached_property
    def _over_tau(self) -> tuple[Floats, Floats]:
        """A grid of log tau, and the log likelihood at each of those and each mu."""
        grid = np.arange(np.log(self.widths.min() / 30), np.log(_REACH / 10), 0.25)
        rows = [self.log_likelihood_of_mu(self.fits(self.spread(tau))) for tau in np.exp(grid)]
        return grid, np.array(rows)

    def log_likelihood(self, tau: Floats) -> Floats:
        """With mu integrated out."""
        return self._between(logsumexp(self._over_tau[1] + self.log_prior, axis=1), self.decay, tau)

    def log_likelihood_at_mu_0(self, tau: Floats) -> Floats:
        at_zero = self._over_tau[1][:, np.searchsorted(self.knots, 0)]
        return self._between(at_zero, int(self.repeats[self.two_sided].sum()), tau)

    def _between(self, heights: Floats, decay: int, tau: Floats) -> Floats:
        grid = self._over_tau[0]
        log_tau = np.log(np.maximum(tau, np.exp(grid[0])))
        inside = CubicSpline(grid, heights)(np.minimum(log_tau, grid[-1]))
        extended: Floats = inside - decay * np.maximum(log_tau - grid[-1], 0)
        return extended


def _log_likelihood(table: Floats, theta: Floats) -> Floats:
    """Moving k counts from one diagonal to the other keeps the margins."""
    n1, n2, n3, n4 = table
    sd = (1 / (table + 0.5)).sum() ** -0.5
    reach, stride = int(40 * sd) + 200, max(1, int(sd / 4))  # further out nothing is left
    below, above = min(n1, n4, reach) // stride, min(n2, n3, reach) // stride
    k = np.arange(-below, above + 1) * stride
    ways = -gammaln(np.array([n1 + k, n2 - k, n3 - k, n4 + k]) + 1).sum(axis=0)
    heights: Floats = -logsumexp(ways - ways[k == 0] + np.outer(theta, k), axis=1) - np.log(stride)
    return heights


def _knots(y: Floats, sigma: Floats, repeats: Floats, mu_prior: Prior) -> tuple[Floats, float]:
    """Close wherever a table, their pool or the prior is sharp; and the least error resolved."""
    weights = repeats / sigma**2
    centres = np.append(y, np.average(y, weights=weights))
    scales = np.append(sigma, weights.sum() ** -0.5)
    if mu_prior.is_proper:
        mean, sd = mu_prior.parameters.values()
        centres, scales = np.append(centres, mean), np.append(scales, sd)
    finest, reach = 1e-7, max(_REACH, 10 * np.abs(centres).max())
    while True:
        sides = [[0.0], [0.0]]
        floored = np.clip(scales, finest, 1)
        for sign, side in zip((-1, 1), sides, strict=True):
            while abs(side[-1]) < reach and len(side) < _MAX_KNOTS:
                side.append(side[-1] + sign * _STEP * np.hypot(floored, centres - side[-1]).min())
        if sum(map(len, sides)) < _MAX_KNOTS:
            return np.array(sides[0][:0:-1] + sides[1]), finest
        finest = 2 * floored.min()
