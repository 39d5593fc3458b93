"""The map of an embedding."""

import pandas as pd
from matplotlib.figure import Figure

from semgauge.report.style import COLOURS, MARKERS, canvas, shorten


def term_map(coordinates: pd.DataFrame) -> Figure:
    figure = canvas(f"The embedding: {len(coordinates):,} terms by t-SNE", 4.8)
    axes = figure.subplots()
    size = min(30, 6 + 3000 / len(coordinates))
    others = coordinates[coordinates["branch"] == ""]
    handles = {"other": axes.scatter(others["x"], others["y"], size / 2, "#cccccc", linewidths=0)}
    branches = coordinates["branch"][coordinates["branch"] != ""].value_counts().index
    for branch, colour, marker in zip(branches, COLOURS, MARKERS, strict=False):
        terms = coordinates[coordinates["branch"] == branch]
        handles[branch] = axes.scatter(
            terms["x"], terms["y"], size, colour, marker=marker, linewidths=0
        )
    labels = map(shorten, handles)
    figure.legend(
        handles.values(), labels, loc="outside right center", title="is_a", markerscale=1.5
    )
    axes.set_axis_off()
    return figure
