"""A meta-analysis as the tables that are saved and drawn."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from semgauge.meta.analysis import MetaAnalysis, headline, meta_analyse
from semgauge.meta.effects import CELLS
from semgauge.meta.strata import has_counts
from semgauge.meta.summaries import COLUMNS

_ODDS = ["odds_ratio", "odds_ratio_lower", "odds_ratio_upper"]
WEIGHT_AND_NOTE = ["weight", "note"]


def odds_ratios(limits: pd.DataFrame) -> pd.DataFrame:
    """From the columns of a log odds ratio and its limits."""
    return np.exp(limits).set_axis(_ODDS, axis=1)


def tables_of(analysis: MetaAnalysis) -> dict[str, pd.DataFrame]:
    return {
        "strata": strata_table(analysis),
        "posterior": analysis.overall.reset_index(),
        "cross_checks": analysis.cross_checks.reset_index(),
        "tau_density": analysis.tau_density(),
    }


def strata_table(analysis: MetaAnalysis) -> pd.DataFrame:
    """Raw and shrunken estimates. From counts they are log odds ratios, with odds ratios beside."""
    effects, shrunken = analysis.effects, analysis.shrinkage
    table = effects[["label", "y", "lower", "upper", "sigma", "p_value"]].assign(
        shrunken=shrunken["median"],
        shrunken_lower=shrunken["lower"],
        shrunken_upper=shrunken["upper"],
    )
    if has_counts(effects):
        odds = odds_ratios(effects[["y", "lower", "upper"]])
        table = table.rename(columns={"y": "log_odds_ratio"}).join([odds, effects[CELLS]])
    return table.join(effects.filter(WEIGHT_AND_NOTE))


def printed_table(analysis: MetaAnalysis) -> pd.DataFrame:
    """Every posterior summary, one per row."""
    own = analysis.effects.filter(WEIGHT_AND_NOTE)
    strata = analysis.shrinkage.join(own).assign(quantity="shrinkage")
    whole = pd.concat([analysis.overall.reset_index(), strata], ignore_index=True)
    table = whole[["quantity", "label", *COLUMNS]]
    if has_counts(analysis.effects):
        odds = odds_ratios(table[["median", "lower", "upper"]])
        table = table.join(odds[table["quantity"] != "tau"])
    return table.join(whole[own.columns])


def compare_priors(
    strata: pd.DataFrame, priors: Iterable[str], model: Mapping[str, Any]
) -> pd.DataFrame:
    """Posterior medians and shortest intervals under each prior on tau, for a table of counts."""
    table = pd.DataFrame(
        {"prior": prior, **headline(meta_analyse(strata, **{**model, "tau_prior": prior}).overall)}
        for prior in priors
    )
    return table.join(odds_ratios(table[["mu", "mu_lower", "mu_upper"]]))
