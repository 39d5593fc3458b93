"""Forest plots of the metrics' leads over the best classical one."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from semgauge.report.style import (
    BLUE,
    GREY,
    INK,
    ROW,
    VERMILLION,
    canvas,
    intervals,
    label_rows,
    legend_below,
)

_PANELS, _ACROSS = 6, 3


def near_miss_leads(sets: pd.DataFrame, pooled: pd.DataFrame) -> Figure:
    return _forest(sets, pooled, "near_miss", "Near misses: lead in AUC")


def ratings_leads(sets: pd.DataFrame, pooled: pd.DataFrame) -> Figure:
    return _forest(sets, pooled, "ratings", "Ratings: lead in Spearman correlation")


def _forest(sets: pd.DataFrame, pooled: pd.DataFrame, test: str, title: str) -> Figure:
    sets = sets[sets["test"] == test].sort_values("use", ascending=False, kind="stable")
    if sets.empty:
        return canvas(f"{title}: no set to test", 1)
    contenders = sets.loc[~sets["family"].isin(["classical", "baseline"]), "metric"]
    pooled = pooled[pooled["test"] == test]
    shown = pooled[pooled["metric"].isin(contenders)] if len(contenders) else pooled
    shown, names = shown.nlargest(_PANELS, "mu"), list(sets["set"].unique())
    down = -(-len(shown) // _ACROSS)
    figure = canvas(
        f"{title} over the best classical metric", 1 + down * (0.6 + ROW * (len(names) + 2))
    )
    panels = figure.subplots(
        down, min(len(shown), _ACROSS), sharex=True, sharey=True, squeeze=False
    )
    for axes in panels.ravel()[len(shown) :]:
        axes.remove()
    for axes, (_, overall) in zip(panels.ravel(), shown.iterrows(), strict=False):
        own = sets[sets["metric"] == overall["metric"]]
        for use, colour, face in (("design", GREY, "white"), ("confirm", BLUE, BLUE)):
            if len(rows := np.flatnonzero(own["use"] == use)):
                limits = own.iloc[rows][["lead", "lead_low", "lead_high"]]
                intervals(axes, rows, limits, colour, markerfacecolor=face, label=f"{use} set")
        summary = overall.to_frame().T
        intervals(
            axes, [len(names)], summary[["mu", "mu_lower", "mu_upper"]], VERMILLION, marker=("D")
        )
        intervals(
            axes,
            [len(names) + 1],
            summary[["mu", "new_lower", "new_upper"]],
            VERMILLION,
            marker=(""),
        )
        axes.axvline(0, color=INK, linewidth=0.8)
        label_rows(axes, [*names, "Pooled mean", "A new set"])
        axes.set_title(overall["metric"])
    legend_below(figure, *panels[0, 0].get_legend_handles_labels())
    return figure
