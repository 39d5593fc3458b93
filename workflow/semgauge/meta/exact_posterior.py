"""The posterior of the exact model, with every effect tabulated on its knots."""

import logging
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd
from scipy.integrate import cumulative_trapezoid
from scipy.interpolate import PchipInterpolator
from scipy.special import ndtr, softmax

from semgauge.arrays import Floats
from semgauge.meta.exact_likelihood import ExactModel, bounded_sides
from semgauge.meta.priors import Prior, TauPrior
from semgauge.meta.quadrature import TauPosterior, evidence_table
from semgauge.meta.summaries import summarise

log = logging.getLogger(__name__)

# 95% of its mass lies between odds ratios of 1/250 and 250 (Guenhan, Roever and Friede 2020).
WEAK_MU_PRIOR = Prior("normal", {"mean": 0.0, "sd": 2.82})
_TABLES_AT_ONCE = 200


class ExactPosterior:
    def __init__(self, cells: Floats, mu_prior: Prior, tau_prior: TauPrior) -> None:
        below, above = bounded_sides(cells)
        bounded = below.any() and above.any() and tau_prior.tail + (below & above).sum() > 2
        if not (bounded or mu_prior.is_proper):
            log.warning(
                "Too few events to bound mu under a flat prior, so its prior is %s. The interval "
                "owes much to that prior; name your own with --mu-prior",
                WEAK_MU_PRIOR,
            )
            mu_prior = WEAK_MU_PRIOR
        self.model = ExactModel(cells, mu_prior)
        self.tau = TauPosterior(self.model.log_likelihood, self.model.decay, tau_prior)

    def without(self, stratum: int) -> "ExactPosterior":
        cells = np.delete(self.model.cells, stratum, axis=0)
        return ExactPosterior(cells, self.model.mu_prior, self.tau.prior)

    @cached_property
    def _masses(self) -> tuple[Floats, Floats]:
        """At each knot: the mass of mu and of a new stratum, and that of each distinct table."""
        model, (taus, weights) = self.model, self.tau.nodes
        # Every tau that is far below the knots' spacing acts as 0.
        taus, node = np.unique(np.maximum(taus, model.widths.min() / 30), return_inverse=True)
        pooled, own = np.zeros((2, len(model.knots))), np.zeros_like(model.likelihoods)
        for tau, weight in zip(taus, np.bincount(node, weights), strict=True):
            spread = model.spread(tau)
            fits = model.fits(spread)
            mu = weight * softmax(model.log_likelihood_of_mu(fits) + model.log_prior)
            pooled += mu, mu @ spread
            own += (mu / fits) @ spread
        return pooled, own * model.likelihoods

    def overall(self) -> pd.DataFrame:
        """Summaries indexed by tau, mu and predictive."""
        growth = np.array([0 if self.model.mu_prior.is_proper else 1, 1])
        effects = self._summarise(self._masses[0], growth)
        return pd.concat([self.tau.summary(), effects]).set_axis(["tau", "mu", "predictive"])

    def shrinkage(self) -> pd.DataFrame:
        masses, growth = self._masses[1], 1.0 - self.model.two_sided
        batches = (slice(n, n + _TABLES_AT_ONCE) for n in range(0, len(masses), _TABLES_AT_ONCE))
        distinct = pd.concat([self._summarise(masses[rows], growth[rows]) for rows in batches])
        return distinct.iloc[self.model.table_of].reset_index(drop=True)

    def _summarise(self, masses: Floats, growth: Floats) -> pd.DataFrame:
        """An effect whose spread grows with tau inherits tau's infinite moments."""
        knots = self.model.knots
        masses = masses / masses.sum(axis=1, keepdims=True)
        mean = masses @ knots
        sd = np.sqrt((masses * (knots - mean[:, None]) ** 2).sum(axis=1))
        return summarise(
            _Tabulated(knots, masses / self.model.widths),
            np.where(self.tau.tail - 1 > growth, mean, np.nan),
            np.where(self.tau.tail - 1 > 2 * growth, sd, np.inf),
        )

    def probability_mu_not_positive(self) -> float:
        grid, _, below = _Tabulated(self.model.knots, self._masses[0] / self.model.widths).fine
        return float(np.interp(0, grid, below[0]))

    def evidence(self) -> dict[str, float]:
        """Of the counts given their margins, so not comparable with the normal model's."""
        model = self.model
        if not (self.tau.prior.is_proper and model.mu_prior.is_proper):
            return evidence_table(np.nan, np.nan, np.nan)
        no_mu = TauPosterior(model.log_likelihood_at_mu_0, model.decay, self.tau.prior)
        no_tau = model.log_likelihood(np.zeros(1))[0]
        return evidence_table(self.tau.log_evidence, no_tau, no_mu.log_evidence)


@dataclass(frozen=True, eq=False)
class _Tabulated:
    knots: Floats
    densities: Floats  # distributions by knots

    @cached_property
    def fine(self) -> tuple[Floats, Floats, Floats]:
        """A finer grid, with the log densities and the distribution functions on it."""
        places = np.arange(len(self.knots))
        grid = np.interp(np.arange(16 * places[-1] + 1) / 16, places, self.knots)
        logs = np.log(np.maximum(self.densities, 1e-200))
        heights = PchipInterpolator(self.knots, logs, axis=1)(grid)
        mass = cumulative_trapezoid(np.exp(heights), grid, initial=0)
        return grid, heights, mass / mass[:, -1:]

    def quantiles(self, scores: Floats) -> tuple[Floats, Floats]:
        grid, heights, below = self.fine
        values = [np.interp(p, row, grid) for p, row in zip(ndtr(scores), below, strict=True)]
        at_values = [np.interp(x, grid, row) for x, row in zip(values, heights, strict=True)]
        return np.array(values), np.array(at_values)
