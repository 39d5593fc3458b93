"""The map of an embedding."""

import pandas as pd
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from semgauge.report.figures.lettering import shorten
from semgauge.report.figures.sheet import Sheet
from semgauge.report.style import COLOURS, GREY, MARKERS, is_narrow


def term_map(coordinates: pd.DataFrame) -> Figure:
    sheet, key = Sheet(f"A map of the embedding: {len(coordinates):,} terms"), dict[str, Artist]()
    (axes,) = sheet.panels(
        "Each point is a term, placed by t-SNE near terms with similar vectors, and coloured by "
        "its is_a branch. Colours cluster if the vectors follow the ontology. The axes have no "
        "meaning.",
        3.4 if is_narrow() else 4.8,
        key=key,
    )
    size = min(30, 6 + 3000 / len(coordinates)) * (0.6 if is_narrow() else 1)
    others = coordinates[coordinates["branch"] == ""]
    axes.scatter(others["x"], others["y"], size / 4, GREY, linewidths=0)
    branches = coordinates["branch"][coordinates["branch"] != ""].value_counts().index
    for branch, colour, marker in zip(branches, COLOURS, MARKERS, strict=False):
        terms = coordinates[coordinates["branch"] == branch]
        axes.scatter(terms["x"], terms["y"], size, colour, marker=marker, linewidths=0)
        key[shorten(branch)] = Line2D([], [], color=colour, marker=marker, linestyle="")
    key["other branches"] = Line2D([], [], color=GREY, marker=".", linestyle="")
    axes.set_axis_off()
    return sheet.finish()
