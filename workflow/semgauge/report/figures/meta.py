"""The meta-analysis. A table's `counts` column, if it has one, says whose counts were used."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from semgauge.report.style import (
    BLUE,
    GREY,
    INK,
    ORANGE,
    ROW,
    VERMILLION,
    canvas,
    intervals,
    label_rows,
)

_MOST_LABELS = 100


def _titled(title: str, table: pd.DataFrame) -> str:
    return f"{title} ({table['counts'].iloc[0]} counts)" if "counts" in table else title


def _print_beside(axes: Axes, limits: pd.DataFrame) -> None:
    column = axes.secondary_yaxis("right")
    texts = [
        f"{value:.3g} [{low:.3g}, {high:.3g}]"
        if abs(high - low) < 0.05 or abs(value) > 999
        else f"{value:.2f} [{low:.2f}, {high:.2f}]"
        for value, low, high in limits.to_numpy()
    ]
    column.set_yticks(
        range(len(texts)), [text.replace("-", "\u2212") for text in texts], fontsize=8
    )
    column.tick_params(length=0)
    column.spines["right"].set_visible(False)


def forest_plot(strata: pd.DataFrame, posterior: pd.DataFrame) -> Figure:
    label, effect = strata.columns[:2]
    strata, count = strata.sort_values(effect, ascending=False), len(strata)
    named = count <= _MOST_LABELS
    figure = canvas(_titled("Forest plot", strata), 2.3 + 1.15 * ROW * (count if named else 30))
    axes, pooled = figure.subplots(2, sharex=True, height_ratios=[min(count, 40), 2])
    rows, raw = np.arange(count), strata[[effect, "lower", "upper"]]
    intervals(
        axes,
        rows - 0.17,
        raw,
        INK if named else GREY,
        marker="s",
        markersize=3.5 if named else 1,
        label="raw, \u00b11.96 SE",
    )
    shrunken = strata[["shrunken", "shrunken_lower", "shrunken_upper"]]
    intervals(
        axes,
        rows + 0.17,
        shrunken,
        BLUE,
        markersize=3.5 if named else 1,
        label="shrunken, shortest 95% interval",
    )
    if named:
        label_rows(axes, strata[label])
        _print_beside(axes, raw)
    else:
        axes.set(yticks=[], ylim=(count, -1), ylabel=f"{count:,} strata, by estimate")

    overall = posterior.set_index("quantity").loc[
        ["mu", "predictive"], ["median", "lower", "upper"]
    ]
    (median, low, high), (_, new_low, new_high) = overall.to_numpy()
    pooled.fill([low, median, high, median], [0, -0.4, 0, 0.4], color=VERMILLION)
    pooled.barh(1, new_high - new_low, 0.35, new_low, color=ORANGE)
    pooled.use_sticky_edges = False
    label_rows(pooled, ["Pooled (mu)", "Prediction"])
    _print_beside(pooled, overall)
    for panel in (axes, pooled):
        panel.axvline(0, color=GREY, linewidth=1)
        panel.axvline(median, color=VERMILLION, linewidth=0.8, linestyle=":")
    axes.tick_params(axis="x", length=0)
    is_log_odds = effect == "log_odds_ratio"
    pooled.set_xlabel("Log odds ratio (0 is no association)" if is_log_odds else "Effect")
    if is_log_odds:
        ratios = axes.secondary_xaxis("top")
        ticks = 10.0 ** np.arange(-6, 7)
        ratios.set_xticks(np.log(ticks), [f"{tick:g}" for tick in ticks])
        ratios.set_xlabel("Odds ratio")
    figure.legend(loc="outside lower center", ncols=2)
    return figure


def tau(density: pd.DataFrame, posterior: pd.DataFrame) -> Figure:
    figure = canvas(_titled("Heterogeneity: the prior and posterior of tau", density), 3.3)
    axes, summary = figure.subplots(), posterior.set_index("quantity").loc["tau"]
    axes.plot(density["tau"], density["posterior"], color=BLUE, label="posterior")
    axes.plot(density["tau"], density["prior"], color=ORANGE, linestyle="--", label="prior")
    inside = density["tau"].between(summary["lower"], summary["upper"])
    label = f"shortest 95% interval, {summary['lower']:.3g} to {summary['upper']:.3g}"
    axes.fill_between(
        density["tau"],
        density["posterior"],
        where=inside,
        color=BLUE,
        alpha=0.18,
        linewidth=0,
        label=label,
    )
    axes.axvline(
        summary["median"], color=BLUE, linestyle=":", label=f"median, {summary['median']:.3g}"
    )
    top = 1.15 * max(density["posterior"].max(), density["prior"].median())
    axes.set(
        xlabel="tau, the SD between strata",
        ylabel="Density",
        xlim=(0, density["tau"].max()),
        ylim=(0, top),
    )
    figure.legend(loc="outside lower center", ncols=4, columnspacing=1.2)
    return figure


def priors(table: pd.DataFrame) -> Figure:
    figure = canvas(
        _titled("The posterior under each prior on tau", table), 1.2 + 1.3 * ROW * len(table)
    )
    titles = {"tau": "tau: median, shortest 95% interval", "mu": "mu, as a log odds ratio"}
    for axes, (name, title) in zip(figure.subplots(1, 2, sharey=True), titles.items(), strict=True):
        limits = table[[name, f"{name}_lower", f"{name}_upper"]]
        intervals(axes, table.index, limits, BLUE)
        label_rows(axes, table["prior"])
        _print_beside(axes, limits)
        axes.set_xlabel(title)
    return figure
