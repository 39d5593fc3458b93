"""The meta-analysis. A table's `counts` column, if it has one, says whose counts were used."""

from collections.abc import Iterable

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
    legend_below,
)

_MOST_LABELS = 100


def _titled(title: str, table: pd.DataFrame) -> str:
    return f"{title} ({table['counts'].iloc[0]} counts)" if "counts" in table else title


def _spans(limits: pd.DataFrame) -> list[str]:
    def span(value: float, low: float, high: float) -> str:
        if np.isnan(value):
            return "not estimable"
        style = ".3g" if abs(high - low) < 0.05 or abs(value) > 999 else ".2f"
        return f"{value:{style}} [{low:{style}}, {high:{style}}]".replace("-", "\u2212")

    return [span(*row) for row in limits.to_numpy(dtype=float)]


def _print_beside(axes: Axes, texts: list[str]) -> None:
    column = axes.secondary_yaxis("right")
    column.set_yticks(range(len(texts)), texts, fontsize=8)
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
    if named:
        label_rows(axes, strata[label])
        shares = [f",  {weight:.1%}" if weight > 0 else "" for weight in weights]
        _print_beside(axes, [span + share for span, share in zip(_spans(raw), shares, strict=True)])
        axes.annotate(
            "raw estimate,  weight", (1, 1), (4, 2), "axes fraction", "offset points", size=8
        )
    else:
        blank = f"; the last {left_out.sum():,} are not estimable" if left_out.any() else ""
        axes.set(yticks=[], ylim=(count, -1), ylabel=f"{count:,} strata, by estimate{blank}")

    overall = posterior.set_index("quantity").loc[
        ["mu", "predictive"], ["median", "lower", "upper"]
    ]
    (median, low, high), (_, new_low, new_high) = overall.to_numpy()
    pooled.fill([low, median, high, median], [0, -0.4, 0, 0.4], color=VERMILLION)
    pooled.barh(1, new_high - new_low, 0.35, new_low, color=ORANGE)
    pooled.use_sticky_edges = False
    label_rows(pooled, ["Pooled (mu)", "Prediction"])
    _print_beside(pooled, _spans(overall))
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
    legend_below(figure)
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
    legend_below(figure)
    return figure


def priors(table: pd.DataFrame) -> Figure:
    return _tau_and_mu("The posterior under each prior on tau", table, table["prior"])


def cutoffs(table: pd.DataFrame) -> Figure:
    labels = [
        f"{cutoff}\n{pooled} relation{'' if pooled == 1 else 's'}"
        for cutoff, pooled in zip(table["cutoff"], table["relations"], strict=True)
    ]
    figure = _tau_and_mu("The posterior at each cut-off", table, labels, spacing=2)
    figure.axes[0].set_yticks(range(len(labels)), labels)  # whole, and on two lines
    return figure


def _tau_and_mu(
    title: str, table: pd.DataFrame, labels: Iterable[str], spacing: float = 1.3
) -> Figure:
    figure = canvas(_titled(title, table), 1.2 + spacing * ROW * len(table))
    titles = {"tau": "tau: median, shortest 95% interval", "mu": "mu, as a log odds ratio"}
    for axes, (name, below) in zip(figure.subplots(1, 2, sharey=True), titles.items(), strict=True):
        limits = table[[name, f"{name}_lower", f"{name}_upper"]]
        intervals(axes, table.index, limits, BLUE)
        label_rows(axes, labels)
        _print_beside(axes, _spans(limits))
        axes.set_xlabel(below)
    return figure
