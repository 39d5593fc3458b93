"""The meta-analysis of the relations' tables, at one cut-off or at several."""

import logging
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from semgauge.conceptnet.counts import count_pairs
from semgauge.errors import InputError, some
from semgauge.meta.analysis import headline, meta_analyse
from semgauge.meta.effects import EXACT, empty_margins, log_odds_ratios
from semgauge.meta.priors import parse_mu_prior
from semgauge.meta.tables import odds_ratios

log = logging.getLogger(__name__)

_HEADLINE = ["tau", "tau_lower", "tau_upper", "mu", "mu_lower", "mu_upper"]


def analysable(counts: pd.DataFrame, model: Mapping[str, Any]) -> tuple[pd.DataFrame, list[str]]:
    """The tables to hand to `meta_analyse`, and the relations that its pool will lack."""
    labelled = counts.rename(columns={"relation": "label"})
    sigma = log_odds_ratios(labelled, model["effect"], model["zero_cells"])["sigma"]
    if len(flat := sigma.index[sigma == 0]):
        names = some(counts["relation"][flat])
        log.warning("%d relations have too few pairs to analyse: %s", len(flat), names)
    left_out = counts["relation"].drop(sigma.index[sigma > 0]).tolist()
    return counts.loc[sigma.index.drop(flat)], left_out


def _informative(counts: pd.DataFrame, left_out: Sequence[str], model: Mapping[str, Any]) -> int:
    """The exact likelihood learns nothing from an empty row or column, even if a rule keeps it."""
    pool = counts[~counts["relation"].isin(left_out)]
    return int((empty_margins(pool) == "").sum()) if model["effect"] == EXACT else len(pool)


def require_two(counts: pd.DataFrame, left_out: Sequence[str], model: Mapping[str, Any]) -> None:
    if (pooled := _informative(counts, left_out, model)) < 2:
        raise InputError(
            f"Fewer than two relations are estimable: {pooled} of {len(counts)}. "
            "Choose another cut-off, or use a larger corpus."
        )


def compare_cutoffs(
    links: pd.DataFrame, cutoffs: Sequence[Mapping[str, float]], model: Mapping[str, Any]
) -> pd.DataFrame:
    """A row for each pair of cut-offs, with posterior medians and shortest intervals."""
    table = pd.DataFrame(_at_cutoff(links, each, model) for each in cutoffs)
    odds = odds_ratios(table[_HEADLINE[3:]])
    return table.drop(columns=["left_out", "note"]).join([odds, table[["left_out", "note"]]])


def _at_cutoff(
    links: pd.DataFrame, cutoffs: Mapping[str, float], model: Mapping[str, Any]
) -> dict[str, object]:
    first, second = cutoffs.values()
    label = f"{first:g}" if first == second else ", ".join(f"{n} {c:g}" for n, c in cutoffs.items())
    log.info("At the cut-off %s:", label)
    counts = count_pairs(links, cutoffs)
    strata, left_out = analysable(counts, model)
    try:
        require_two(counts, left_out, model)
        analysis = meta_analyse(strata, **model)
    except InputError as error:
        log.warning("The cut-off %s is not estimable. %s", label, error)
        estimates, note = dict.fromkeys(_HEADLINE, float("nan")), f"not estimable. {error}"
    else:
        estimates, used = headline(analysis.overall), analysis.model["mu_prior"]
        is_as_asked = used == str(parse_mu_prior(model["mu_prior"]))
        note = "" if is_as_asked else f"too few pairs to bound mu, so its prior is {used}"
    return {
        "cutoff": label,
        **{f"cutoff_{name}": cutoff for name, cutoff in cutoffs.items()},
        "relations": _informative(counts, left_out, model),
        **estimates,
        "left_out": ", ".join(left_out),
        "note": note,
    }
