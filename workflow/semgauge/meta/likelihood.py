"""The normal-normal model given tau, where everything has a closed form."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semgauge.arrays import Floats
from semgauge.meta.priors import Prior

_CELLS_AT_ONCE = 1_000_000


class Conditional(NamedTuple):
    """One value per tau."""

    log_likelihood: Floats  # with mu integrated out
    mu_mean: Floats
    mu_variance: Floats


@dataclass(frozen=True, eq=False)
class NormalModel:
    """y ~ Normal(theta, sigma) and theta ~ Normal(mu, tau)."""

    y: Floats
    sigma: Floats
    mu_prior: Prior

    @property
    def decay(self) -> int:
        """Far out, the likelihood falls like tau ** -decay."""
        return len(self.y) - (not self.mu_prior.is_proper)

    def log_likelihood(self, tau: Floats) -> Floats:
        return self.given(tau).log_likelihood

    def given(self, tau: Floats) -> Conditional:
        parts = np.array_split(tau, min(len(tau), 1 + len(tau) * len(self.y) // _CELLS_AT_ONCE))
        log_likelihood, mean, variance = np.hstack([self._with_flat_mu(part) for part in parts])
        if not self.mu_prior.is_proper:
            return Conditional(log_likelihood, mean, variance)
        prior_mean, prior_sd = self.mu_prior.parameters.values()
        total = variance + prior_sd**2
        surprise = np.log(2 * np.pi * total) + (mean - prior_mean) ** 2 / total
        weight = prior_sd**2 / total
        return Conditional(
            log_likelihood - surprise / 2,
            prior_mean + weight * (mean - prior_mean),
            weight * variance,
        )

    def _with_flat_mu(self, tau: Floats) -> Floats:
        weights = 1 / (self.sigma**2 + tau[:, None] ** 2)
        precision = weights.sum(axis=1)
        mean = weights @ self.y / precision
        misfit = (weights * (self.y - mean[:, None]) ** 2 - np.log(weights)).sum(axis=1)
        deviance = misfit + np.log(precision) + (len(self.y) - 1) * np.log(2 * np.pi)
        return np.array([-deviance / 2, mean, 1 / precision])


def i_squared(tau: Floats | float, sigma: Floats) -> Floats:
    """tau's share of the variance, beside Higgins and Thompson's typical one (2002, eq. 9)."""
    weights = np.sort(1 / sigma**2)
    # Their (sum w)^2 - sum w^2, in a form that does not cancel when one weight dwarfs the rest.
    cross = 2 * weights[1:] @ np.cumsum(weights)[:-1]
    typical = (len(sigma) - 1) * weights.sum() / cross if len(sigma) > 1 else np.nan
    return np.asarray(np.square(tau) / (np.square(tau) + typical))
