"""The tests of the metrics."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from semgauge.report.style import (
    BLUE,
    COLOURS,
    GREEN,
    GREY,
    INK,
    MARKERS,
    ORANGE,
    PURPLE,
    ROW,
    SKY,
    VERMILLION,
    canvas,
    intervals,
    label_rows,
    legend_below,
    shorten,
)

_FAMILIES = {
    "combined": ("fused", VERMILLION, "D"),
    "text": ("names alone", PURPLE, "P"),
    "classical": ("classical", BLUE, "o"),
    "vector": ("learned vectors", GREEN, "s"),
    "control": ("random vectors", ORANGE, "^"),
    "blend": ("blends", SKY, "X"),
    "own": ("yours", GREY, "*"),
    "baseline": ("exact match", INK, "v"),
}


def _by_family(
    axes: Axes, table: pd.DataFrame, measure: str, title: str, chance: float | None
) -> None:
    for family, (label, colour, marker) in _FAMILIES.items():
        if len(rows := table[table["family"] == family]):
            limits = rows[[measure, f"{measure}_low", f"{measure}_high"]]
            intervals(axes, rows.index, limits, colour, marker=marker, label=label)
    if chance is not None:
        axes.axvline(chance, color=GREY, linestyle="--", linewidth=1, label="chance")
    label_rows(axes, table["metric"])
    axes.set_xlabel(title)


def _ranked(table: pd.DataFrame, heading: str, measure: str, title: str, chance: float) -> Figure:
    figure = canvas(
        heading if len(table) else f"{heading}: too few to test", 1.5 + ROW * len(table)
    )
    _by_family(figure.subplots(), table, measure, f"{title}, with 95% interval", chance)
    legend_below(figure)
    return figure


def near_miss(table: pd.DataFrame) -> Figure:
    chance = table["chance"].max() if len(table) else 0.5
    return _ranked(table, "Curators' near misses", "auc", "AUC against other items", chance)


def ratings(table: pd.DataFrame) -> Figure:
    return _ranked(table, "Human ratings", "spearman", "Spearman correlation", 0)


def stability(table: pd.DataFrame) -> Figure:
    title = "Spearman correlation of pair scores between seeds"
    return _ranked(table, "Stability", "pair_spearman", title, 0)


def damage(table: pd.DataFrame, curves: pd.DataFrame) -> Figure:
    heights = [2.5, 1.3 + ROW * len(table)]
    figure = canvas("Known damage", sum(heights))
    top, bottom = figure.subfigures(2, height_ratios=heights, squeeze=False).ravel()

    best = table.drop_duplicates("family")["metric"]  # of each family
    panels = top.subplots(1, len(best), sharey=True, squeeze=False)[0]
    for axes, metric in zip(panels, best, strict=True):
        kinds = curves[curves["metric"] == metric].groupby("kind", sort=False)
        for (kind, curve), colour, marker in zip(kinds, COLOURS, MARKERS, strict=False):
            axes.plot(
                curve["share"], curve["f1"], color=colour, marker=marker, markevery=5, label=kind
            )
            axes.fill_between(
                curve["share"],
                curve["f1_low"],
                curve["f1_high"],
                color=colour,
                alpha=0.2,
                linewidth=0,
            )
        axes.set(ylim=(-0.03, 1.03), xticks=[0, 0.5, 1])
        axes.set_title(shorten(metric, 22), fontsize=8)
    panels[0].set_ylabel("F1")
    panels[len(panels) // 2].set_xlabel("Share of terms replaced by a")
    legend_below(top, *panels[0].get_legend_handles_labels())

    left, middle, right = bottom.subplots(1, 3, sharey=True, width_ratios=[3, 2, 2])
    _by_family(left, table, "separation", "A relative beats a\nrandom term (share)", 0.5)
    _by_family(middle, table, "in_step", "F1 falls in step\n(Spearman)", None)
    _by_family(right, table, "detectable", "Least extra damage\ndetected (share)", None)
    legend_below(bottom, *left.get_legend_handles_labels())
    return figure
