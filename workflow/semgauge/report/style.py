"""The look of all figures. Colour-blind readers can tell Okabe and Ito's colours apart."""

import io
import math
import textwrap
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure, SubFigure

from semgauge.io.files import atomic
from semgauge.report.drawing import Drawing

BLUE, ORANGE, GREEN, VERMILLION = "#0072B2", "#E69F00", "#009E73", "#D55E00"
SKY, PURPLE, YELLOW, GREY, INK = "#56B4E9", "#CC79A7", "#F0E442", "#999999", "#222222"
COLOURS = (BLUE, ORANGE, GREEN, VERMILLION, SKY, PURPLE, INK)
MARKERS = "osD^vPX"
WIDTH, ROW = 7.5, 0.22  # inches

_STYLE: dict[Any, Any] = {
    "font.size": 9,
    "axes.titlesize": 9.5,
    "axes.titlelocation": "left",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e8e8e8",
    "legend.frameon": False,
    "lines.markersize": 4.5,
    "figure.titlesize": 11,
    "figure.titleweight": "bold",
    "savefig.dpi": 200,
    "svg.hashsalt": "semgauge",  # or ids in the file would be random
    "text.parse_math": False,  # a user's label may hold dollar signs
}


def canvas(title: str, height: float) -> Figure:
    figure = Figure((WIDTH, height), layout="constrained")
    figure.suptitle(title, x=0.01, ha="left")
    return figure


def label_rows(axes: Axes, labels: Iterable[object]) -> None:
    """One row per label, from the top down."""
    texts = [shorten(label) for label in labels]
    axes.set_yticks(range(len(texts)), texts)
    axes.set_ylim(max(len(texts), 1) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(axis="x")


def shorten(label: object, width: int = 36) -> str:
    """From the middle, since names often differ only at the end."""
    text = " ".join(str(label).split())
    return text if len(text) <= width else f"{text[: width // 2]}\u2026{text[1 - width // 2 :]}"


def intervals(axes: Axes, rows: Any, table: pd.DataFrame, colour: str, **marker: Any) -> None:
    """The table's three columns are an estimate and its limits."""
    estimate, low, high = table.to_numpy(dtype=float).T
    axes.hlines(rows, low, high, color=colour, linewidth=1.3)
    axes.plot(estimate, rows, **{"marker": "o", **marker}, color=colour, linestyle="")


def legend_below(figure: Figure | SubFigure, *entries: Sequence[Any]) -> None:
    """In as few rows as fit the width. `entries` are its handles and labels, if not the axes'."""
    draw = partial(
        figure.legend, *entries, loc="outside lower center", columnspacing=1.2, handletextpad=0.4
    )
    legend = draw()
    count = len(legend.get_texts())
    for rows in range(1, count + 1):
        legend.remove()
        legend = draw(ncols=math.ceil(count / rows))
        if legend.get_window_extent().width < 0.97 * figure.bbox.width:
            return


def note(axes: Axes, text: str) -> None:
    axes.set_title(textwrap.fill(text, 95), fontsize=8.5)


def render(draw: Callable[[], Figure], *formats: str) -> list[bytes]:
    with matplotlib.rc_context(_STYLE):
        figure, images = draw(), []
        for kind in formats:
            image = io.BytesIO()
            figure.savefig(image, format=kind, metadata={"Date": None} if kind == "svg" else None)
            images.append(image.getvalue())
    return images


def drawing(draw: Callable[[], Figure]) -> Drawing:
    return Drawing(*render(draw, "svg"))


def save_figure(draw: Callable[[], Figure], *paths: Path) -> None:
    for path, image in zip(paths, render(draw, *(path.suffix[1:] for path in paths)), strict=True):
        with atomic(path) as unfinished:
            unfinished.write_bytes(image)
