"""Leads pooled over sets, by the meta-analysis of the ConceptNet branch."""

import pandas as pd

from semgauge.meta.likelihood import NormalModel
from semgauge.meta.posterior import Posterior
from semgauge.meta.priors import parse_mu_prior, parse_tau_prior

_LEAST_ERROR = 1e-4
_COLUMNS = "test metric mu mu_lower mu_upper tau new_lower new_upper mean_lead sets strata".split()  # noqa: SIM905


def with_rivals_errors(sets: pd.DataFrame) -> pd.DataFrame:
    """A set's best classical metric leads itself by 0 with no error, and so that set would outweigh
    all others. It gets the median error of the set's other classical metrics."""
    others = sets["lead_se"].where((sets["family"] == "classical") & (sets["lead_se"] > 1e-9))
    usual = others.groupby([sets["set"], sets["test"]]).transform("median").fillna(0)
    return sets.assign(lead_se=sets["lead_se"].where(sets["lead_se"] > 1e-9, usual))


def strata_of(sets: pd.DataFrame) -> pd.DataFrame:
    """Sets that share pairs count once: their mean lead, with their mean standard error."""
    strata = sets.groupby("stratum", sort=False)[["lead", "lead_se"]].mean()
    return strata.assign(lead_se=strata["lead_se"].clip(lower=_LEAST_ERROR))


def pool(sets: pd.DataFrame, tau_prior: str) -> pd.DataFrame:
    """Per test and metric: posterior medians, and shortest 95% intervals."""
    rows = []
    for (test, metric), own in sets.groupby(["test", "metric"], sort=False):
        leads, errors = strata_of(own).to_numpy().T
        model = NormalModel(leads, errors, parse_mu_prior("uniform"))
        overall = Posterior(model, parse_tau_prior(tau_prior)).overall()
        rows.append(
            (
                test,
                metric,
                *overall.loc["mu", ["median", "lower", "upper"]],
                overall.loc["tau", "median"],
                *overall.loc["predictive", ["lower", "upper"]],
                own["lead"].mean(),
                len(own),
                len(leads),
            )
        )
    return pd.DataFrame(rows, columns=_COLUMNS)


def pool_subsets(sets: pd.DataFrame, tau_prior: str) -> pd.DataFrame:
    """The design sets, the confirm sets, and those that anyone can rebuild, each alone."""
    subsets = {use: sets["use"] == use for use in ("design", "confirm")}
    subsets["rebuildable"] = sets["rebuildable"]
    return pd.concat(
        [pool(sets[chosen], tau_prior).assign(subset=name) for name, chosen in subsets.items()]
    )
