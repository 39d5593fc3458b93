"""The meta-analysis. A table's `counts` column, if it has one, says whose counts were used."""

import math
from collections.abc import Iterable

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from semgauge.report.figures.lettering import shorten
from semgauge.report.figures.sheet import ROW, Sheet, label_rows, print_values
from semgauge.report.style import BLUE, GREY, INK, ORANGE, VERMILLION, intervals, is_narrow

_MOST_LABELS = 100
_UNNAMED_ROWS = 30  # the height of more strata than can be named


def _sheet(title: str, table: pd.DataFrame) -> Sheet:
    return Sheet(f"{title} ({table['counts'].iloc[0]} counts)" if "counts" in table else title)


def _spans(limits: pd.DataFrame) -> list[str]:
    def span(value: float, low: float, high: float) -> str:
        if np.isnan(value):
            return "not estimable"
        style = ".3g" if abs(high - low) < 0.05 or abs(value) > 999 else ".2f"
        return f"{value:{style}} [{low:{style}}, {high:{style}}]".replace("-", "\u2212")

    return [span(*row) for row in limits.to_numpy(dtype=float)]


def forest_plot(strata: pd.DataFrame, posterior: pd.DataFrame) -> Figure:
    label, effect = strata.columns[:2]
    strata, count = strata.sort_values(effect, ascending=False), len(strata)
    named = count <= _MOST_LABELS
    sheet = _sheet("Forest plot: each estimate, and all of them pooled", strata)
    note = (
        "A shrunken estimate is drawn towards the pooled one, the more so the less certain it is. "
        "The prediction is the range to expect of one more row."
    )
    if named:
        note += " The numbers are the raw estimate, its interval, and its weight in the pool."
    (axes,) = sheet.panels(note, 1.15 * ROW * (3 + (count if named else _UNNAMED_ROWS)))

    rows, size = np.arange(count), 3.5 if named else 1
    raw = strata[[effect, "lower", "upper"]]
    shrunken = strata[["shrunken", "shrunken_lower", "shrunken_upper"]]
    colour = INK if named else GREY
    intervals(axes, rows - 0.17, raw, colour, marker="s", ms=size, label="raw, \u00b11.96 SE")
    intervals(axes, rows + 0.17, shrunken, BLUE, ms=size, label="shrunken, shortest 95% interval")
    # A stored table may lack the last two columns.
    weights, notes = strata.reindex(columns=["weight", "note"]).to_numpy().T
    left_out = strata[effect].isna().to_numpy()
    kept_by_rule = pd.notna(notes) & (notes != "") & ~left_out
    if kept_by_rule.any():
        axes.plot(
            strata[effect][kept_by_rule],
            rows[kept_by_rule] - 0.17,
            "x",
            color=VERMILLION,
            markersize=8,
            label="empty row or column, kept by a rule",
        )

    step = 1 if named else 1.5 * count / _UNNAMED_ROWS
    places, names = [count + 0.5 * step, count + 1.5 * step], ["Pooled (mu)", "Prediction"]
    overall = posterior.set_index("quantity").loc[
        ["mu", "predictive"], ["median", "lower", "upper"]
    ]
    _pooled(axes, overall, places, step)
    if named:
        label_rows(axes, [*map(shorten, strata[label]), *names], [*range(count), *places])
        shares = [f", {weight:.1%}" if weight > 0 else "" for weight in weights]
        values = [span + share for span, share in zip(_spans(raw), shares, strict=True)]
        print_values(axes, values + _spans(overall))
    else:
        label_rows(axes, names, places)
        print_values(axes, _spans(overall))
        blank = f"; the last {left_out.sum():,} are not estimable" if left_out.any() else ""
        axes.set_ylabel(f"{count:,} strata, by estimate{blank}")
    axes.set_ylim(places[-1] + 0.6 * step, -0.6 * step)
    if effect == "log_odds_ratio":
        axes.set_xlabel("Log odds ratio (0 is no association)")
        _odds_ratios_above(axes)
    else:
        axes.set_xlabel("Effect")
    return sheet.finish()


def _pooled(axes: Axes, overall: pd.DataFrame, places: list[float], step: float) -> None:
    """A diamond for the mean, and a bar for the prediction. `step` is a row's height."""
    (median, low, high), (_, new_low, new_high) = overall.to_numpy()
    corners = places[0] + step * np.array([0, -0.35, 0, 0.35])
    axes.fill([low, median, high, median], corners, color=VERMILLION)
    axes.barh(places[1], new_high - new_low, 0.3 * step, new_low, color=ORANGE)
    axes.use_sticky_edges = False
    axes.axvline(0, color=GREY, linewidth=1)
    axes.axvline(median, color=VERMILLION, linewidth=0.8, linestyle=":")


def _odds_ratios_above(axes: Axes) -> None:
    low, high = np.array(axes.get_xlim()) / np.log(10)
    every = math.ceil((high - low) / (3 if is_narrow() else 6))
    ticks = 10.0 ** np.array([n for n in range(math.ceil(low), int(high) + 1) if n % every == 0])
    ratios = axes.secondary_xaxis("top")
    ratios.set_xticks(np.log(ticks), [f"{tick:g}" for tick in ticks])
    ratios.set_xlabel("Odds ratio")


def tau(density: pd.DataFrame, posterior: pd.DataFrame) -> Figure:
    sheet = _sheet("Heterogeneity: the prior and posterior of tau", density)
    (axes,) = sheet.panels(
        "Tau is how much the true effect varies between the rows of the forest plot: at 0 they all "
        "share one. The prior is what was assumed of it, and the posterior adds the data.",
        2.2,
    )
    summary = posterior.set_index("quantity").loc["tau"]
    axes.plot(density["tau"], density["posterior"], color=BLUE, label="posterior")
    axes.plot(density["tau"], density["prior"], color=ORANGE, linestyle="--", label="prior")
    inside = density["tau"].between(summary["lower"], summary["upper"])
    label = f"shortest 95% interval, {summary['lower']:.3g} to {summary['upper']:.3g}"
    axes.fill_between(
        density["tau"],
        density["posterior"],
        where=inside,
        color=BLUE,
        alpha=0.25,
        linewidth=0,
        label=label,
    )
    axes.axvline(
        summary["median"], color=BLUE, linestyle=":", label=f"median, {summary['median']:.3g}"
    )
    top = 1.15 * max(density["posterior"].max(), density["prior"].median())
    axes.set(
        xlabel="tau, the standard deviation of the true effects",
        ylabel="Probability density",
        xlim=(0, density["tau"].max()),
        ylim=(0, top),
    )
    return sheet.finish()


def priors(table: pd.DataFrame) -> Figure:
    return _tau_and_mu("prior on tau", table, table["prior"])


def cutoffs(table: pd.DataFrame) -> Figure:
    names = [
        f"{cutoff}, with {pooled} relation{'' if pooled == 1 else 's'}"
        for cutoff, pooled in zip(table["cutoff"], table["relations"], strict=True)
    ]
    return _tau_and_mu("cut-off", table, names)


def _tau_and_mu(choice: str, table: pd.DataFrame, names: Iterable[str]) -> Figure:
    sheet = _sheet(f"Does the answer depend on the {choice}?", table)
    panels = sheet.rows(
        f"Each row has the posterior median and shortest 95% interval under one {choice}. If the "
        "rows agree, the choice matters little.",
        names,
        count=2,
    )
    titles = {"tau": "tau, the SD between relations", "mu": "mu, the pooled log odds ratio"}
    for axes, (name, title) in zip(panels, titles.items(), strict=True):
        limits = table[[name, f"{name}_lower", f"{name}_upper"]]
        intervals(axes, table.index, limits, BLUE)
        print_values(axes, _spans(limits))
        axes.set_xlabel(title)
    return sheet.finish()
