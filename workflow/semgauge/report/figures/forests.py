"""The paper's forest test."""

from itertools import cycle

import pandas as pd
from matplotlib.figure import Figure

from semgauge.report.figures.sheet import Sheet
from semgauge.report.style import BLUE, COLOURS, GREEN, GREY, INK, MARKERS, ORANGE, intervals
from semgauge.report.verdicts import forest_control_sentence


def forest_test(table: pd.DataFrame) -> Figure:
    sheet, rows = Sheet("The paper's forest test, with controls"), table.index.to_numpy()
    (axes,) = sheet.rows(
        "A random forest must name the gold term, given the curators' terms and their scores by "
        f"the row's metric. {forest_control_sentence(table)}",
        table["metric"],
        row=0.32,
    )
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
    axes.set(xlim=(0, 1.01), xlabel="Accuracy in naming the gold term")
    return sheet.finish()


def alpha_curves(curves: pd.DataFrame, chosen: pd.DataFrame) -> Figure:
    sheet = Sheet("Super metrics: dot blended with another metric")
    (axes,) = sheet.panels(
        "Each line is alpha \u00d7 dot + (1 \u2212 alpha) \u00d7 another metric, in the forest "
        "test. Higher is more accurate, and a ring marks the alpha that was chosen.",
        2.6,
    )
    for other, alpha, colour, marker in zip(
        chosen["metric2"], chosen["alpha"], cycle(COLOURS), cycle(MARKERS)
    ):
        curve = curves[curves["metric2"] == other].set_index("alpha")["oob_accuracy"]
        axes.plot(curve, marker=marker, color=colour, label=other)
        axes.scatter(alpha, curve[alpha], 120, "none", edgecolors=colour)
    axes.set(xlabel="alpha, the weight of dot (1 is dot alone)", ylabel="Out-of-bag accuracy")
    axes.grid()
    return sheet.finish()
