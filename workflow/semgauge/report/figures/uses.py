"""The tests of use: retrieval, rated pairs of items, and usefulness."""

from collections.abc import Sequence
from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from semgauge.report.style import (
    BLUE,
    COLOURS,
    INK,
    MARKERS,
    ORANGE,
    ROW,
    canvas,
    intervals,
    label_rows,
    legend_below,
    shorten,
)

_VALUE, _LEAD = ["value", "low", "high"], ["lead", "lead_low", "lead_high"]
_ACROSS = 3


def retrieval(sets: pd.DataFrame, leads: pd.DataFrame) -> Figure:
    title = "Retrieval: does the metric find the case's target?"
    sets, leads = (table[table["test"] == "retrieval"] for table in (sets, leads))
    if sets.empty:
        return canvas("Retrieval: no set to test", 1)
    over_exact = leads[leads["rival"] == "exact"]
    panels = [
        ("Mean reciprocal rank", sets, _VALUE),
        ("Paired lead over exact match", over_exact, _LEAD),
        ("Over the best classical metric", sets, _LEAD),
    ]
    return _by_set(title, [panel for panel in panels if len(panel[1])], in_order(sets))


def usefulness(sets: pd.DataFrame) -> Figure:
    aware, blind = (sets[sets["test"] == test] for test in ("usefulness", "usefulness_exact"))
    if aware.empty:
        return canvas("Usefulness: no set to test", 1)
    panels = [
        ("Rankers that use the hierarchy", aware, _VALUE),
        ("A ranker on exact ids", blind, _VALUE),
    ]
    title = (
        "Usefulness: Kendall's tau between annotators' F1 and what their terms find\n"
        "The annotators are simulated, unless a set names real systems"
    )
    return _by_set(title, panels, in_order(aware))


def set_ratings(sets: pd.DataFrame) -> Figure:
    whole, filtered = (sets[sets["test"] == t] for t in ("set_ratings", "set_ratings_filtered"))
    if whole.empty:
        return canvas("Pairs of items: no set to test", 1)
    is_published, names = whole["family"] == "published", list(whole["set"].unique())
    order, down = in_order(whole[~is_published]), -(-len(names) // _ACROSS)
    figure = canvas(
        "Pairs of items: Pearson's correlation with their ratings",
        1 + down * (0.6 + 0.8 * ROW * len(order)),
    )
    grid = figure.subplots(down, min(len(names), _ACROSS), sharey=True, squeeze=False).ravel()
    for axes in grid[len(names) :]:
        axes.remove()
    for axes, name in zip(grid, names, strict=False):
        for table, shift, colour, marker, label in (
            (whole, -0.17, BLUE, "o", "all rows"),
            (filtered, 0.17, ORANGE, "s", "without the circular rows"),
        ):
            own = table[table["set"] == name]
            _dots(axes, own, _VALUE, order, shift, colour, marker=marker, label=label)
        if len(published := whole["value"][is_published & (whole["set"] == name)]):
            style = {"color": INK, "linewidth": 0.9, "linestyle": "--"}
            axes.axvline(published.max(), label="the best published measure, on all rows", **style)
        label_rows(axes, order)
        axes.set_title(shorten(name, 28))
    legend_below(figure, *grid[0].get_legend_handles_labels())
    return figure


def in_order(rows: pd.DataFrame) -> list[str]:
    """The metrics of one test, best first, less any on all relations where that changes nothing."""
    means = rows.groupby("metric")["value"].mean().sort_values(ascending=False, kind="stable")
    return [
        name
        for name, mean in means.items()
        if not (name.endswith("@all") and means.get(name.removesuffix("@all")) == mean)
    ]


def _by_set(
    title: str, panels: Sequence[tuple[str, pd.DataFrame, list[str]]], order: list[str]
) -> Figure:
    names = list(panels[0][1]["set"].unique())
    figure = canvas(title, 1.4 + ROW * len(order) * max(1, len(names) / 2))
    grid = figure.subplots(1, len(panels), sharey=True, sharex=panels[0][2] == panels[1][2])
    shifts = (np.arange(len(names)) - (len(names) - 1) / 2) * 0.7 / len(names)
    for axes, (heading, table, columns) in zip(grid, panels, strict=True):
        for name, shift, colour, marker in zip(names, shifts, cycle(COLOURS), cycle(MARKERS)):
            own = table[table["set"] == name]
            _dots(axes, own, columns, order, shift, colour, marker=marker, label=shorten(name))
        if columns == _LEAD:
            axes.axvline(0, color=INK, linewidth=0.8)
        label_rows(axes, order)
        axes.set_title(heading)
    legend_below(figure, *grid[0].get_legend_handles_labels())
    return figure


def _dots(
    axes: Axes,
    table: pd.DataFrame,
    columns: list[str],
    order: list[str],
    shift: float,
    colour: str,
    **marker: str,
) -> None:
    if len(table):
        shown = table.set_index("metric").reindex(order)[columns]
        intervals(axes, np.arange(len(order)) + shift, shown, colour, markersize=3.5, **marker)
