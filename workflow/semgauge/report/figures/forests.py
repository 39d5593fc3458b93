"""The paper's forest test."""

import pandas as pd
from matplotlib.figure import Figure

from semgauge.report.style import (
    BLUE,
    COLOURS,
    GREEN,
    GREY,
    INK,
    MARKERS,
    ORANGE,
    canvas,
    intervals,
    label_rows,
    legend_below,
    note,
)
from semgauge.report.verdicts import forest_control_sentence


def forest_test(table: pd.DataFrame) -> Figure:
    figure = canvas("The paper's forest test, with controls", 2.3 + 0.32 * len(table))
    axes, rows = figure.subplots(), table.index.to_numpy()
    accuracy, spread = table["accuracy"], table["accuracy_sd"]
    limits = pd.concat([accuracy, accuracy - spread, accuracy + spread], axis=1)
    intervals(axes, rows, limits, BLUE, label="this run, \u00b11 SD over folds")
    for column, label, colour, marker, offset in (
        ("published_accuracy", "published", INK, "x", -0.25),
        ("accuracy_random_vectors", "random vectors", ORANGE, "D", 0.25),
        ("accuracy_grouped_folds", "grouped folds", GREEN, "s", 0),
    ):
        if column in table:
            axes.plot(table[column], rows + offset, marker, color=colour, label=label)
    for control, dashes in (("exact_match", "--"), ("no_similarity", ":")):
        level = table[f"accuracy_{control}"].iloc[0]
        axes.axvline(level, color=GREY, linestyle=dashes, label=control.replace("_", " "))
    label_rows(axes, table["metric"])
    axes.set(xlim=(0, 1.01), xlabel="Accuracy in naming the gold term")
    note(axes, forest_control_sentence(table))
    legend_below(figure)
    return figure


def alpha_curves(curves: pd.DataFrame, chosen: pd.DataFrame) -> Figure:
    figure = canvas("Super metrics: alpha \u00d7 dot + (1 \u2212 alpha) \u00d7 other", 3.6)
    axes = figure.subplots()
    for n, (other, alpha) in enumerate(zip(chosen["metric2"], chosen["alpha"], strict=True)):
        curve = curves[curves["metric2"] == other].set_index("alpha")["oob_accuracy"]
        axes.plot(
            curve, marker=MARKERS[n % len(MARKERS)], color=COLOURS[n % len(COLOURS)], label=other
        )
        axes.scatter(alpha, curve[alpha], 120, "none", edgecolors=COLOURS[n % len(COLOURS)])
    axes.set(
        xlabel="alpha (1 is dot alone); rings mark the chosen values", ylabel="Out-of-bag accuracy"
    )
    axes.grid()
    figure.legend(loc="outside right center", title="other")
    return figure
