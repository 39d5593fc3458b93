"""The posterior of the normal-normal model: mu, a new stratum, and each stratum."""

from dataclasses import replace
from functools import cached_property

import numpy as np
import pandas as pd

from semgauge.meta.likelihood import NormalModel
from semgauge.meta.mixture import NormalMixtures
from semgauge.meta.priors import Prior, TauPrior
from semgauge.meta.quadrature import TauPosterior, evidence_table
from semgauge.meta.summaries import summarise

_STRATA_AT_ONCE = 50


class Posterior:
    """Given tau every effect is normal, so each is a mixture over the quadrature's nodes."""

    def __init__(self, model: NormalModel, tau_prior: TauPrior) -> None:
        self.model = model
        self.tau = TauPosterior(model.log_likelihood, model.decay, tau_prior)

    def without(self, stratum: int) -> "Posterior":
        y, sigma = (np.delete(values, stratum) for values in (self.model.y, self.model.sigma))
        return Posterior(replace(self.model, y=y, sigma=sigma), self.tau.prior)

    @cached_property
    def _pooled(self) -> NormalMixtures:
        """mu, and the effect in a new stratum."""
        tau, weights = self.tau.nodes
        _, mean, variance = self.model.given(tau)
        return NormalMixtures(
            weights, np.array([mean, mean]), np.sqrt([variance, variance + tau**2])
        )

    def overall(self) -> pd.DataFrame:
        """Summaries indexed by tau, mu and predictive."""
        tau = np.exp(self.tau.grid)
        _, means, variances = self.model.given(tau)
        mean = self.tau.expect(means, 0)
        spread = variances + (means - mean) ** 2
        # Under a flat prior mu's SD grows with tau, and so inherits tau's infinite moments.
        mu_growth = 0 if self.model.mu_prior.is_proper else 1
        sds = [self.tau.expect(spread, 2 * mu_growth), self.tau.expect(spread + tau**2, 2)]
        has_mean = self.tau.tail - 1 > np.array([mu_growth, 1])
        effects = summarise(self._pooled, np.where(has_mean, mean, np.nan), np.sqrt(sds))
        return pd.concat([self.tau.summary(), effects]).set_axis(["tau", "mu", "predictive"])

    def shrinkage(self) -> pd.DataFrame:
        tau, weights = self.tau.nodes
        _, mu_mean, mu_variance = self.model.given(tau)
        parts = []
        for start in range(0, len(self.model.y), _STRATA_AT_ONCE):
            rows = slice(start, start + _STRATA_AT_ONCE)
            y, within = self.model.y[rows, None], self.model.sigma[rows, None] ** 2
            pull = within / (within + tau**2)
            means = y + pull * (mu_mean - y)
            variances = pull * tau**2 + pull**2 * mu_variance
            mean = means @ weights
            sd = np.sqrt((variances + (means - mean[:, None]) ** 2) @ weights)
            parts.append(summarise(NormalMixtures(weights, means, np.sqrt(variances)), mean, sd))
        return pd.concat(parts, ignore_index=True)

    def probability_mu_not_positive(self) -> float:
        return min(float(self._pooled.evaluate(np.array([0]), np.zeros(1))[0][0]), 1.0)

    def evidence(self) -> dict[str, float]:
        """The marginal likelihood, and Bayes factors for point nulls. NaN with a flat prior."""
        if not (self.tau.prior.is_proper and self.model.mu_prior.is_proper):
            return evidence_table(np.nan, np.nan, np.nan)
        at_zero = replace(self.model, mu_prior=Prior("normal", {"mean": 0, "sd": 0}))
        no_mu = TauPosterior(at_zero.log_likelihood, at_zero.decay, self.tau.prior)
        no_tau = self.model.log_likelihood(np.zeros(1))[0]
        return evidence_table(self.tau.log_evidence, no_tau, no_mu.log_evidence)
