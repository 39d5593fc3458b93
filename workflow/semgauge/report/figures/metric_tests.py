"""The tests of the metrics."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from semgauge.report.figures.lettering import shorten
from semgauge.report.figures.sheet import Sheet, print_values
from semgauge.report.style import (
    BLUE,
    COLOURS,
    GREEN,
    GREY,
    INK,
    MARKERS,
    ORANGE,
    PURPLE,
    SKY,
    VERMILLION,
    intervals,
)

_ROW = 0.19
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
_OF_DAMAGE = (
    ("separation", 0.5, "A relative beats a random term", "Share of trials;\nhigher is better"),
    (
        "in_step",
        None,
        "F1 falls in step with the damage",
        "Spearman correlation;\nhigher is better",
    ),
    ("detectable", None, "The least extra damage that shows", "Share of terms;\nlower is better"),
)


def _by_family(axes: Axes, table: pd.DataFrame, measure: str, chance: float | None = None) -> None:
    for family, (label, colour, marker) in _FAMILIES.items():
        if len(rows := table[table["family"] == family]):
            limits = rows[[measure, f"{measure}_low", f"{measure}_high"]]
            intervals(axes, rows.index, limits, colour, marker=marker, label=label)
    if chance is not None:
        axes.axvline(chance, color=GREY, linestyle="--", linewidth=1, label="chance")


def _ranked(
    table: pd.DataFrame, measure: str, chance: float, *, title: str, note: str, axis: str
) -> Figure:
    if table.empty:
        return Sheet(f"{title}: too few to test").finish()
    sheet = Sheet(title)
    (axes,) = sheet.rows(f"{note} Higher is better.", table["metric"], row=_ROW)
    _by_family(axes, table, measure, chance)
    values = table[measure].map("{:.3f}".format, na_action="ignore").fillna("")
    print_values(axes, [value.replace("-", "\u2212") for value in values])
    axes.set_xlabel(f"{axis}, with 95% interval")
    return sheet.finish()


def near_miss(table: pd.DataFrame) -> Figure:
    return _ranked(
        table,
        "auc",
        table["chance"].max(),
        title="Curators' near misses",
        note="Where a curator's term is not the gold one, how often does the metric put it closer "
        "to its own item's gold terms than to another item's?",
        axis="Share that are closer (AUC)",
    )


def ratings(table: pd.DataFrame) -> Figure:
    return _ranked(
        table,
        "spearman",
        0,
        title="Human ratings",
        note="Does the metric put pairs of terms in the order in which people rated them?",
        axis="Spearman correlation with the ratings",
    )


def stability(table: pd.DataFrame) -> Figure:
    return _ranked(
        table,
        "pair_spearman",
        0,
        title="Stability",
        note="Does the metric put pairs of terms in the same order when its vectors are trained "
        "again from another seed?",
        axis="Spearman correlation between seeds",
    )


def damage(table: pd.DataFrame, curves: pd.DataFrame) -> Figure:
    sheet, best = Sheet("Known damage"), table.drop_duplicates("family")["metric"]
    panels = sheet.panels(
        "Gold terms are replaced by a relative or by a random term, and the result is scored. F1 "
        "should fall fastest for random terms. A term with no such relative is left as it is. The "
        "panels show the best metric of each family.",
        1.1,
        len(best),
        across=3 if len(best) in (5, 6) else 4,
        across_narrow=2,
    )
    for axes, metric in zip(panels, best, strict=True):
        _damage_curves(axes, curves[curves["metric"] == metric])
        axes.set_title(shorten(metric), size=8.5)

    panels = sheet.rows(
        "Three measures of every metric, with 95% intervals.", table["metric"], 3, _ROW, across=3
    )
    for axes, (measure, chance, title, axis) in zip(panels, _OF_DAMAGE, strict=True):
        _by_family(axes, table, measure, chance)
        axes.set(title=title, xlabel=axis)
    return sheet.finish()


def _damage_curves(axes: Axes, curves: pd.DataFrame) -> None:
    kinds = curves.groupby("kind", sort=False)
    for (kind, curve), colour, marker in zip(kinds, COLOURS, MARKERS, strict=False):
        share, low, high = curve["share"], curve["f1_low"], curve["f1_high"]
        axes.plot(share, curve["f1"], color=colour, marker=marker, markevery=5, label=kind)
        axes.fill_between(share, low, high, color=colour, alpha=0.2, linewidth=0)
    axes.set(ylim=(-0.03, 1.03), ylabel="F1", xlabel="Share replaced")
    axes.set(xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
