"""Systems' scores and kinds of error."""

import math
from itertools import cycle, product

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from semgauge.report.style import (
    BLUE,
    COLOURS,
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
    legend_below,
    shorten,
)
from semgauge.scoring.kinds import KINDS

_KIND_COLOURS = (
    BLUE,
    SKY,
    GREEN,
    YELLOW,
    ORANGE,
    PURPLE,
    VERMILLION,
    INK,
    GREY,
    "#882255",
    "#44AA99",
    "#999933",
)


def _leading(systems: pd.DataFrame) -> pd.DataFrame:
    """In the first metric's order, with the curators after the systems, and marked."""
    first = systems[systems["metric"] == systems["metric"].iloc[0]].drop_duplicates("system")
    people = first.get("role", first["system"].str[:0]) == "curator"
    marked = first.assign(label=first["system"].where(~people, first["system"] + " (curator)"))
    return pd.concat([marked[~people], marked[people]])


def _panels(
    table: pd.DataFrame, title: str, height: float
) -> tuple[Figure, list[tuple[Axes, pd.DataFrame]]]:
    """One per metric, or per namespace."""
    parts = list(table.groupby("namespace" if "namespace" in table else "metric", sort=False))
    columns = min(len(parts), 2)
    rows = math.ceil(len(parts) / columns)
    figure = canvas(title, 0.8 + rows * height)
    panels = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel()
    for unused in panels[len(parts) :]:
        unused.remove()
    for axes, (name, _) in zip(panels, parts, strict=False):
        axes.set(title=name, xlim=(-0.02, 1.02))
    return figure, [(axes, own) for axes, (_, own) in zip(panels, parts, strict=False)]


def ranking(systems: pd.DataFrame) -> Figure:
    leading = _leading(systems)
    places = range(len(leading))
    figure, panels = _panels(systems, "F1 with partial credit", 0.6 + 0.8 * ROW * len(leading))
    for axes, own in panels:
        scores = own.set_index("system").loc[leading["system"]]
        limits = scores[["f1", "f1_low", "f1_high"]]
        intervals(axes, places, limits, BLUE, markersize=3, label="F1 and 95% interval")
        axes.plot(scores["exact_f1"], places, "|", color=VERMILLION, markersize=8, label="exact F1")
        axes.plot(scores["baseline_f1"], places, "x", color=GREY, label="best system with no skill")
        label_rows(axes, leading["label"])
    legend_below(figure, *panels[0][0].get_legend_handles_labels())
    return figure


def curves(table: pd.DataFrame) -> Figure:
    title = "Precision against recall, over thresholds"
    if table.empty:
        return canvas(f"{title}: no system has scores", 0.6)
    figure, panels = _panels(table, title, 3.2)
    styles = dict(zip(table["system"].unique(), cycle(product(("-", "--", ":"), COLOURS))))
    handles = {}
    for axes, own in panels:
        for (system, *_), curve in own.groupby(
            own.filter(["system", "run"]).columns.tolist(), sort=False
        ):
            dashes, colour = styles[system]
            best = [int(curve["f1"].round(9).argmax())]
            (handles[system],) = axes.plot(
                curve["recall"],
                curve["precision"],
                "o" + dashes,
                color=colour,
                markevery=best,
                linewidth=1.2,
            )
        axes.set(xlabel="Recall", ylabel="Precision", ylim=(-0.02, 1.02))
        axes.grid()
    shown = list(handles)[: 3 * len(COLOURS)]
    legend_below(figure, [handles[name] for name in shown], [shorten(name) for name in shown])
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
    label_rows(axes, leading["label"])
    axes.set(xlim=(0, 1), xlabel="Share of the system's matches and lone annotations")
    legend_below(figure)
    return figure
