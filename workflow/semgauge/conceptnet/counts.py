"""Each relation's 2x2 table of GloVe against Numberbatch."""

import logging
from collections.abc import Collection, Sequence

import pandas as pd

from semgauge.conceptnet.funnel import Stage
from semgauge.errors import InputError, some, suggest
from semgauge.meta.effects import CELLS, log_odds_ratios

log = logging.getLogger(__name__)


def select_relations(wanted: Sequence[str], known: Collection[str]) -> list[str]:
    spelling = {name.lower(): name for name in known}
    names = [name.lower().removeprefix("/r/") for name in wanted]
    if "all" in names:
        return sorted(known)
    for name, written in zip(names, wanted, strict=True):
        if name not in spelling:
            raise InputError(
                f"conceptnet.relations: there is no {written!r}. {suggest(name, known)}"
            )
    return [spelling[name] for name in names]


def count_pairs(
    scored: pd.DataFrame, cutoff: float, direction: str, relations: Sequence[str]
) -> tuple[pd.DataFrame, list[Stage]]:
    """Rows are GloVe at or above the cut-off and below it; columns are the same for Numberbatch."""
    directed = scored if direction == "either" else scored[scored[direction]]
    chosen = directed[directed["relation"].isin(relations)]
    if chosen.empty:
        raise InputError(
            f"None of the {len(scored):,} scored pairs has a chosen relation and direction. "
            "Widen conceptnet.relations, conceptnet.direction or conceptnet.neighbours."
        )
    cell = 2 * (chosen["glove"] < cutoff) + (chosen["numberbatch"] < cutoff)
    table = pd.crosstab(chosen["relation"], cell).reindex(columns=range(4), fill_value=0)
    return table.set_axis(CELLS, axis=1).reset_index(), [
        Stage("links", f"direction: {direction}", len(directed)),
        Stage("links", "one of the chosen relations", len(chosen)),
    ]


def analysable(
    counts: pd.DataFrame, effect: str, zero_cells: str
) -> tuple[pd.DataFrame, list[str]]:
    """The relations with enough pairs for a standard error, and the names of the others."""
    effects = log_odds_ratios(counts.rename(columns={"relation": "label"}), effect, zero_cells)
    kept = counts.index.isin(effects.index[effects["sigma"] > 0])
    if left_out := counts["relation"][~kept].tolist():
        log.warning("%d relations have too few pairs to analyse: %s", len(left_out), some(left_out))
    if kept.sum() < 2:
        raise InputError(
            "Fewer than two relations have enough pairs to analyse. Use a larger corpus."
        )
    return counts[kept], left_out
