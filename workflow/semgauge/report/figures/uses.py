"""The tests of use: retrieval, rated pairs of items, and usefulness."""

from collections.abc import Collection, Sequence
from itertools import cycle
from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from semgauge.report.figures.lettering import shorten
from semgauge.report.figures.sheet import ROW, Sheet
from semgauge.report.style import BLUE, COLOURS, INK, MARKERS, ORANGE, intervals

_VALUE, _LEAD = ["value", "low", "high"], ["lead", "lead_low", "lead_high"]


class _Panel(NamedTuple):
    title: str
    axis: str
    table: pd.DataFrame
    columns: list[str]


def retrieval(sets: pd.DataFrame, leads: pd.DataFrame) -> Figure:
    sets, leads = (table[table["test"] == "retrieval"] for table in (sets, leads))
    if sets.empty:
        return Sheet("Retrieval: no set to test").finish()
    panels = [
        _Panel("The target's rank", "Mean reciprocal rank", sets, _VALUE),
        _Panel("Against exact match", "Paired lead", leads[leads["rival"] == "exact"], _LEAD),
        _Panel("Against the best classical metric", "Paired lead", sets, _LEAD),
    ]
    return _by_set(
        "Retrieval: does the metric find the case's target?",
        "The metric ranks all targets for each case. The mean reciprocal rank is 1 if the right "
        "one always comes first, and 0.5 if it always comes second.",
        [panel for panel in panels if len(panel.table)],
    )


def usefulness(sets: pd.DataFrame, with_systems: Collection[str]) -> Figure:
    """The annotators of the sets `with_systems` are real, and the others' are simulated."""
    aware, blind = (sets[sets["test"] == test] for test in ("usefulness", "usefulness_exact"))
    if aware.empty:
        return Sheet("Usefulness: no set to test").finish()
    simulated = [name for name in aware["set"].unique() if name not in with_systems]
    if not simulated:
        who = "The annotators are real systems."
    elif len(simulated) == aware["set"].nunique():
        who = "The annotators are simulated."
    else:
        who = f"The annotators of {', '.join(simulated)} are simulated, and the others are real."
    return _by_set(
        "Usefulness: does a higher F1 mean more useful terms?",
        f"{who} Kendall's tau is 1 if F1 by the row's metric orders them just as their terms' "
        "success in finding the cases' targets does.",
        [
            _Panel("Targets ranked with the hierarchy", "Kendall's tau", aware, _VALUE),
            _Panel("Targets ranked by exact ids", "Kendall's tau", blind, _VALUE),
        ],
    )


def set_ratings(sets: pd.DataFrame) -> Figure:
    whole, filtered = (sets[sets["test"] == t] for t in ("set_ratings", "set_ratings_filtered"))
    if whole.empty:
        return Sheet("Pairs of items: no set to test").finish()
    is_published, names = whole["family"] == "published", list(whole["set"].unique())
    order = in_order(whole[~is_published])
    note = (
        "Each panel is a set of rated pairs of items, which the metric compares by their terms. "
        "Higher is better, and the lines are 95% intervals."
    )
    if len(filtered):
        note += " Circular rows are annotations that may come from what the ratings measure."
    sheet = Sheet("Pairs of items: does the metric follow their ratings?")
    panels = sheet.rows(note, order, len(names), 0.8 * ROW, across=3)
    for axes, name in zip(panels, names, strict=True):
        for table, shift, colour, marker, label in (
            (whole, -0.17, BLUE, "o", "all rows"),
            (filtered, 0.17, ORANGE, "s", "without the circular rows"),
        ):
            own = table[table["set"] == name]
            _dots(axes, own, _VALUE, order, shift, colour, marker=marker, label=label)
        if len(published := whole["value"][is_published & (whole["set"] == name)]):
            label = "the best published measure, on all rows"
            axes.axvline(published.max(), color=INK, linewidth=0.9, linestyle="--", label=label)
        axes.set(title=shorten(name), xlabel="Pearson's correlation")
    return sheet.finish()


def in_order(rows: pd.DataFrame) -> list[str]:
    """The metrics of one test, best first, less any on all relations where that changes nothing."""
    means = rows.groupby("metric")["value"].mean().sort_values(ascending=False, kind="stable")
    return [
        name
        for name, mean in means.items()
        if not (name.endswith("@all") and means.get(name.removesuffix("@all")) == mean)
    ]


def _by_set(title: str, note: str, panels: Sequence[_Panel]) -> Figure:
    names, order = list(panels[0].table["set"].unique()), in_order(panels[0].table)
    sheet = Sheet(title)
    grid = sheet.rows(
        f"{note} Higher is better. Each colour is a set of cases, with 95% intervals.",
        order,
        len(panels),
        ROW * max(1, len(names) / 2),
        across=len(panels),
        sharex=len({panel.axis for panel in panels}) == 1,
    )
    shifts = (np.arange(len(names)) - (len(names) - 1) / 2) * 0.7 / len(names)
    for axes, (heading, axis, table, columns) in zip(grid, panels, strict=True):
        for name, shift, colour, marker in zip(names, shifts, cycle(COLOURS), cycle(MARKERS)):
            own = table[table["set"] == name]
            _dots(axes, own, columns, order, shift, colour, marker=marker, label=shorten(name))
        if columns == _LEAD:
            axes.axvline(0, color=INK, linewidth=0.8)
        axes.set(title=heading, xlabel=axis)
    return sheet.finish()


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
