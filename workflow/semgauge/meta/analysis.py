"""A whole meta-analysis, as tables and as JSON."""

import logging
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtr

from semgauge.arrays import Floats
from semgauge.errors import InputError, some
from semgauge.io.progress import progress
from semgauge.meta.advice import check_tau_prior
from semgauge.meta.binomial import fixed_intercepts, random_intercepts
from semgauge.meta.classical import Estimate, cochran_q, dersimonian_laird, reml
from semgauge.meta.effects import (
    CELLS,
    DEFAULT_RULE,
    EXACT,
    choose_effect,
    empty_margins,
    log_odds_ratios,
    not_estimable,
)
from semgauge.meta.exact_posterior import ExactPosterior
from semgauge.meta.likelihood import NormalModel, i_squared
from semgauge.meta.posterior import Posterior
from semgauge.meta.priors import parse_mu_prior, parse_tau_prior
from semgauge.meta.strata import has_counts, strata_of
from semgauge.meta.summaries import COLUMNS, Z

log = logging.getLogger(__name__)

MAX_LEAVE_ONE_OUT = 5_000


def meta_analyse(
    strata: pd.DataFrame,
    *,
    tau_prior: str = "half_normal:0.5",
    mu_prior: str = "uniform",
    effect: str | None = None,
    zero_cells: str | None = None,
) -> "MetaAnalysis":
    """Fit a random-effects model to a label column and counts or effects.

    Counts are `n1 n2 n3 n4` or `ai n1i ci n2i`, and effects `yi vi` or `y sigma`.
    `effect` and `zero_cells` say how counts become log odds ratios. With neither, mostly sparse
    tables get the `exact` likelihood, and others the ConceptNet paper's `bootstrap` and `paper`.
    A table with an empty row or column is left out of the pool, unless `zero_cells` names a rule.
    """
    on_tau, on_mu = parse_tau_prior(tau_prior), parse_mu_prior(mu_prior)
    given = effects = strata_of(strata).reset_index(drop=True)
    if has_counts(given):
        effect = choose_effect(given, effect, zero_cells)
        effects = log_odds_ratios(given, effect, zero_cells).reset_index(drop=True)
        if len(flat := effects["label"][effects["sigma"] == 0]):
            raise InputError(
                f"{some(flat)}: with two or fewer counts in each row, the bootstrap gives a zero "
                "standard error. Use the delta method (--effect delta), or delete the row."
            )
    else:
        effect = zero_cells = None
    pool = effects.dropna(subset="y")
    if pool.empty:
        if not not_estimable(given, zero_cells).all():
            raise InputError("Every table has a zero cell. Choose another rule for zero cells.")
        if effect != EXACT:
            raise InputError("No table is estimable: each has an empty row or column.")
    if effect == EXACT and (empty_margins(given) != "").all():
        log.warning("No table is estimable, so tau and mu are their priors, and no finding")
    y, sigma = pool["y"].to_numpy(), pool["sigma"].to_numpy()
    check_tau_prior(on_tau, y, sigma)
    # The exact likelihood of tables that are not estimable is flat, and so leaves the priors.
    posterior = (
        ExactPosterior((pool if len(pool) else given)[CELLS].to_numpy(dtype=float), on_mu, on_tau)
        if effect == EXACT
        else Posterior(NormalModel(y, sigma, on_mu), on_tau)
    )
    return MetaAnalysis(given, effects, posterior, effect, zero_cells)


@dataclass(frozen=True, eq=False, repr=False)
class MetaAnalysis:
    """Each table is computed on first use; docs/formats.md lists their columns."""

    _given: pd.DataFrame
    _effects: pd.DataFrame
    _posterior: Posterior | ExactPosterior
    effect: str | None  # how counts were taken; None if effects were given
    _zero_cells: str | None  # the rule, if one was named

    @property
    def model(self) -> dict[str, str | None]:
        """The arguments of `meta_analyse`, as they were settled."""
        priors = {
            "tau_prior": self._posterior.tau.prior,
            "mu_prior": self._posterior.model.mu_prior,
        }
        rules = {"effect": self.effect, "zero_cells": self._zero_cells}
        return {name: str(prior) for name, prior in priors.items()} | rules

    @cached_property
    def _pool(self) -> pd.DataFrame:
        return self._effects.dropna(subset="y")

    @property
    def _estimates(self) -> tuple[Floats, Floats]:
        return self._pool["y"].to_numpy(), self._pool["sigma"].to_numpy()

    @cached_property
    def effects(self) -> pd.DataFrame:
        """Each stratum on its own, with limits at 1.96 standard errors and a test against 0.

        `weight` is its share of the pool's precision, at tau's median.
        """
        y, sigma = self._effects["y"], self._effects["sigma"]
        precision = 1 / (sigma**2 + self.overall.loc["tau", "median"] ** 2)
        if self.effect == EXACT:  # in which even a table that a rule keeps says nothing
            precision = precision.where(empty_margins(self._effects) == "")
        return self._effects.drop(columns="note", errors="ignore").assign(
            lower=y - Z * sigma,
            upper=y + Z * sigma,
            p_value=2 * ndtr(-np.abs(y / sigma)),
            weight=(precision / precision.sum()).fillna(0),
            **self._effects.filter(["note"]),
        )

    @cached_property
    def overall(self) -> pd.DataFrame:
        """Posterior summaries, indexed by tau, mu and predictive (a new stratum)."""
        return self._posterior.overall().rename_axis("quantity")

    @cached_property
    def shrinkage(self) -> pd.DataFrame:
        """Each stratum's posterior summaries; empty for one that is not estimable."""
        summaries = self._posterior.shrinkage()[: len(self._pool)].set_axis(self._pool.index)
        return self._effects[["label"]].join(summaries)

    @cached_property
    def cross_checks(self) -> pd.DataFrame:
        """Estimates without a prior. A model that the data cannot fit has an empty row."""
        y, sigma = self._estimates
        fits: dict[str, Estimate | None] = {
            fit.__name__: fit(y, sigma) if len(y) > 1 else None for fit in (reml, dersimonian_laird)
        }
        if has_counts(self._given):
            estimable = self._given[~not_estimable(self._given, self._zero_cells)]
            cells = estimable[CELLS].to_numpy(dtype=float)
            fits["binomial_normal"] = fixed_intercepts(cells)
            fits["binomial_normal_random_intercepts"] = random_intercepts(cells)
        if failed := [name for name, fit in fits.items() if fit is None]:
            log.warning("Too few strata, or too many zero cells, to fit %s", some(failed))
        rows = [fit or Estimate(np.nan, np.nan, np.nan) for fit in fits.values()]
        table = pd.DataFrame(rows, index=pd.Index(list(fits), name="model"))
        return table.assign(
            lower=table["mu"] - Z * table["se"], upper=table["mu"] + Z * table["se"]
        )

    @cached_property
    def leave_one_out(self) -> pd.DataFrame:
        """Medians and shortest intervals of tau and mu without each stratum of the pool."""
        if not 2 <= len(self._pool) <= MAX_LEAVE_ONE_OUT:
            raise InputError(f"Leave-one-out needs 2 to {MAX_LEAVE_ONE_OUT:,} strata.")
        strata = progress("leaving each stratum out", range(len(self._pool)))
        rows = [headline(self._posterior.without(stratum).overall()) for stratum in strata]
        return self._pool[["label"]].reset_index(drop=True).join(pd.DataFrame(rows))

    def tau_density(self, points: int = 300) -> pd.DataFrame:
        """The prior and posterior densities of tau, over the range worth drawing."""
        end = 1.5 * self.overall.loc["tau", "central_upper"]
        tau, posterior = np.linspace(end / 1e4, end, points), self._posterior.tau
        densities = np.exp([posterior.prior.log_density(tau), posterior.log_density(tau)])
        return pd.DataFrame({"tau": tau, "prior": densities[0], "posterior": densities[1]})

    def to_dict(self) -> dict[str, Any]:
        """Everything but leave-one-out, for JSON: infinity is "Infinity", undefined is None."""
        (y, sigma), tau = self._estimates, self.overall.loc["tau"]
        shrinkage = self.shrinkage.loc[self._pool.index]
        content = {
            "k": len(y),
            "measure": "log odds ratio" if has_counts(self._given) else "as given",
            "labels": self._pool["label"].tolist(),
            "y": y,
            "sigma": sigma,
            **{
                name: {"family": prior.family, **prior.parameters}
                for name, prior in (
                    ("tau_prior", self._posterior.tau.prior),
                    ("mu_prior", self._posterior.model.mu_prior),
                )
            },
            **{name: _nested(row) for name, row in self.overall.to_dict("index").items()},
            "shrinkage": [
                {"label": r["label"], **_nested(r)} for r in shrinkage.to_dict("records")
            ],
            "i2": {
                "median": i_squared(tau["median"], sigma),
                "at_tau_shortest": i_squared(tau[["lower", "upper"]].to_numpy(), sigma),
                "central": i_squared(tau[["central_lower", "central_upper"]].to_numpy(), sigma),
            },
            "p_mu_le_0": self._posterior.probability_mu_not_positive(),
            **self._posterior.evidence(),
            "q": cochran_q(y, sigma),
            **self.cross_checks.to_dict("index"),
        }
        if has_counts(self._given):
            odds = np.exp(self.overall.loc["mu", ["median", "lower", "upper"]])
            content["odds_ratio"] = odds.to_dict()
            empty = self._effects[self._effects["note"] != ""]
            # The default is named only where naming it would give the same fit.
            is_implied = self.effect != EXACT and empty.empty
            rule = self._zero_cells or (DEFAULT_RULE if is_implied else None)
            content |= {
                "effect": self.effect,
                "zero_cells": rule,
                "not_estimable": empty["label"][empty["y"].isna()].tolist(),
                "kept_by_rule": empty["label"][empty["y"].notna()].tolist(),
            }
        content["weights"] = self.effects["weight"][self._pool.index].tolist()
        return {key: _for_json(value) for key, value in content.items()}


def headline(overall: pd.DataFrame) -> dict[str, float]:
    """The six numbers that the ConceptNet paper prints per prior."""
    return {
        name + suffix: float(overall.loc[name, column])
        for name in ("tau", "mu")
        for suffix, column in (("", "median"), ("_lower", "lower"), ("_upper", "upper"))
    }


def _nested(row: dict[str, float]) -> dict[str, object]:
    intervals = {
        "shortest": [row["lower"], row["upper"]],
        "central": [row["central_lower"], row["central_upper"]],
    }
    return {**{name: row[name] for name in COLUMNS[:4]}, **intervals}


def _for_json(value: object) -> object:
    if isinstance(value, np.ndarray | np.generic):
        return _for_json(value.tolist())
    if isinstance(value, dict):
        return {key: _for_json(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return list(map(_for_json, value))
    if isinstance(value, float) and not np.isfinite(value):
        return None if np.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    return value
