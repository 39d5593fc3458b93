"""Systems' scores and kinds of error."""

import math

import pandas as pd
from matplotlib.figure import Figure

from semgauge.evaluation.kinds import KINDS
from semgauge.report.style import (
    BLUE,
    GREEN,
    GREY,
    INK,
    ORANGE,
    PURPLE,
    ROW,
    SKY,
    VERMILLION,
    YELLOW,
    canvas,
    intervals,
    label_rows,
)

_KIND_COLOURS = (BLUE, SKY, GREEN, YELLOW, ORANGE, PURPLE, VERMILLION, INK, GREY)


def _leading(systems: pd.DataFrame) -> pd.DataFrame:
    return systems[systems["metric"] == systems["metric"].iloc[0]]


def ranking(systems: pd.DataFrame) -> Figure:
    order, metrics = _leading(systems)["system"], systems["metric"].unique()
    columns = min(len(metrics), 2)
    rows = math.ceil(len(metrics) / columns)
    figure = canvas("F1 with partial credit", 0.8 + rows * (0.6 + 0.8 * ROW * len(order)))
    panels = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel()
    for axes, metric in zip(panels, metrics, strict=False):
        scores = systems[systems["metric"] == metric].set_index("system").loc[order]
        limits = scores[["f1", "f1_low", "f1_high"]]
        intervals(axes, range(len(order)), limits, BLUE, markersize=3, label="F1 and 95% interval")
        axes.plot(
            scores["exact_f1"],
            range(len(order)),
            "|",
            color=VERMILLION,
            markersize=8,
            label="exact F1",
        )
        axes.axvline(
            scores["chance"].iloc[0],
            color=GREY,
            linestyle="--",
            linewidth=1,
            label="credit of a random pair",
        )
        label_rows(axes, order)
        axes.set(title=metric, xlim=(-0.02, 1.02))
    for unused in panels[len(metrics) :]:
        unused.remove()
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    return figure


def error_kinds(systems: pd.DataFrame, matches: pd.DataFrame) -> Figure:
    leading = _leading(systems)
    metric, order = leading["metric"].iloc[0], leading["system"]
    counts = matches[matches["metric"] == metric].groupby(["system", "kind"]).size().unstack()
    counts = counts.reindex(index=order, columns=KINDS).fillna(0)
    shares = counts.div(counts.sum(axis=1), axis=0).fillna(0)
    figure = canvas(f"Kinds of match, paired by {metric}", 1.6 + 1.2 * ROW * len(order))
    axes, starts = figure.subplots(), shares.cumsum(axis=1) - shares
    for kind, colour in zip(KINDS, _KIND_COLOURS, strict=True):
        if shares[kind].any():
            axes.barh(
                range(len(order)),
                shares[kind],
                left=starts[kind],
                color=colour,
                edgecolor="white",
                linewidth=0.5,
                label=kind,
            )
    label_rows(axes, order)
    axes.set(xlim=(0, 1), xlabel="Share of the system's matches and lone annotations")
    figure.legend(loc="outside lower center", ncols=5)
    return figure
