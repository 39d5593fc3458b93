"""Forest plots of the metrics' leads over the best classical one."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from semgauge.report.figures.sheet import Sheet
from semgauge.report.style import BLUE, GREY, INK, VERMILLION, intervals

_PANELS = 6
_USES = {
    "design": ("design set: used in making the metrics", GREY, "white"),
    "confirm": ("confirm set: held out", BLUE, BLUE),
}


def near_miss_leads(sets: pd.DataFrame, pooled: pd.DataFrame) -> Figure:
    return _forest(sets, pooled, "near_miss", "Near misses", "Lead in AUC")


def ratings_leads(sets: pd.DataFrame, pooled: pd.DataFrame) -> Figure:
    return _forest(sets, pooled, "ratings", "Ratings", "Lead in Spearman correlation")


def _forest(sets: pd.DataFrame, pooled: pd.DataFrame, test: str, title: str, axis: str) -> Figure:
    sets = sets[sets["test"] == test].sort_values("use", ascending=False, kind="stable")
    if sets.empty:
        return Sheet(f"{title}: no set to test").finish()
    contenders = sets.loc[~sets["family"].isin(["classical", "baseline"]), "metric"]
    pooled = pooled[pooled["test"] == test]
    shown = pooled[pooled["metric"].isin(contenders)] if len(contenders) else pooled
    shown, names = shown.nlargest(_PANELS, "mu"), list(sets["set"].unique())
    sheet = Sheet(f"{title}: each metric's lead over the best classical metric")
    panels = sheet.rows(
        "Each row is a data set, with a 95% interval. Right of the line at 0, the panel's metric "
        "does better. The last row is the range to expect on another set.",
        [*names, "Pooled mean", "A new set"],
        len(shown),
        row=0.19,
        across=3,
        sharex=True,
    )
    for axes, (_, overall) in zip(panels, shown.iterrows(), strict=True):
        own = sets[sets["metric"] == overall["metric"]].set_index("set").reindex(names)
        for use, (label, colour, face) in _USES.items():
            if len(rows := np.flatnonzero(own["use"] == use)):
                limits = own.iloc[rows][["lead", "lead_low", "lead_high"]]
                intervals(axes, rows, limits, colour, markerfacecolor=face, label=label)
        summary = overall.to_frame().T
        mean, new = (
            summary[["mu", "mu_lower", "mu_upper"]],
            summary[["mu", "new_lower", "new_upper"]],
        )
        intervals(axes, [len(names)], mean, VERMILLION, marker="D")
        intervals(axes, [len(names) + 1], new, VERMILLION, marker="")
        axes.axvline(0, color=INK, linewidth=0.8)
        axes.set(title=overall["metric"], xlabel=axis)
    return sheet.finish()
