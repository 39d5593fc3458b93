"""The table behind the advice: each metric's lead over the default, on the confirm sets."""

import pandas as pd

from semgauge.meta.summaries import Z
from semgauge.metric_tests.advice.rule import COLUMNS, DEFAULT, TITLES
from semgauge.metric_tests.pooling import pool, strata_of, with_rivals_errors


def grounds(leads: pd.DataFrame, tau_prior: str) -> pd.DataFrame:
    """From every set's leads over every rival. Only what `evaluate` can compute takes part."""
    leads = leads[
        (leads["rival"] == DEFAULT)
        & (leads["use"] == "confirm")
        & leads["test"].isin(TITLES)
        & (leads["family"] != "published")
        & ~leads["metric"].str.endswith("@targets")
    ]
    leads = leads.assign(pooling_se=with_rivals_errors(leads)["lead_se"])
    rows = [
        (test, metric, *_pooled(own, tau_prior), len(own), own["ontology"].nunique())
        for (test, metric), own in leads.groupby(["test", "metric"], sort=False)
        if metric != DEFAULT
    ]
    return pd.DataFrame(rows, columns=COLUMNS).round(4)


def _pooled(sets: pd.DataFrame, tau_prior: str) -> list[float]:
    """One stratum says nothing of how sets vary, so its interval is for its own data alone."""
    if len(sets) == 1:
        return list(sets[["lead", "lead_low", "lead_high"]].iloc[0])
    if sets["stratum"].nunique() > 1:
        pooled = pool(sets.assign(lead_se=sets["pooling_se"]), tau_prior)
        return list(pooled.loc[0, ["mu", "mu_lower", "mu_upper"]])
    lead, error = strata_of(sets).iloc[0]
    return [lead, lead - Z * error, lead + Z * error]
