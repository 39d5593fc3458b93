"""The look of all figures, and their saving. Each is drawn for a page or for a phone."""

import io
from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import matplotlib
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from semgauge.io.files import atomic
from semgauge.report.drawing import Drawing

# Okabe and Ito's hues, which colour-blind readers can tell apart. The light ones are darkened, as
# they would be faint on a light page, and all but vanish when a dark page inverts them.
BLUE, ORANGE, GREEN, VERMILLION = "#0464A2", "#CA8600", "#41A470", "#B84800"
SKY, PURPLE, GREY, INK = "#7B8DD9", "#B783AF", "#5F5F5F", "#222222"
COLOURS = (BLUE, ORANGE, GREEN, VERMILLION, SKY, PURPLE, INK)
MARKERS = "osD^vPX"
_WIDE, _NARROW = 7.5, 3.9  # inches; on a phone's 358 pixels, 8 points are then 10 pixels

_STYLE: dict[Any, Any] = {
    "axes.titlesize": 9.5,
    "axes.titleweight": "bold",
    "axes.titlepad": 4,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "grid.color": "#e0e0e0",
    "legend.frameon": False,
    "lines.markersize": 4.5,
    "savefig.dpi": 200,
    "svg.hashsalt": "semgauge",  # or ids in the file would be random
    "text.hinting": "no_hinting",  # so that text is as wide as it was measured, in every format
    "text.parse_math": False,  # a user's label may hold dollar signs
}


def styled(*, narrow: bool) -> AbstractContextManager[None]:
    """Figures are drawn within this. The width reaches them as the rest of the style does."""
    width, points = (_NARROW, 8.5) if narrow else (_WIDE, 9)
    return matplotlib.rc_context({**_STYLE, "figure.figsize": (width, 1), "font.size": points})


def is_narrow() -> bool:
    return bool(matplotlib.rcParams["figure.figsize"][0] == _NARROW)


def intervals(axes: Axes, rows: Any, table: pd.DataFrame, colour: str, **marker: Any) -> None:
    """The table's three columns are an estimate and its limits."""
    estimate, low, high = table.to_numpy(dtype=float).T
    axes.hlines(rows, low, high, color=colour, linewidth=1.3)
    axes.plot(estimate, rows, **{"marker": "o", **marker}, color=colour, linestyle="")


def render(draw: Callable[[], Figure], *formats: str, narrow: bool = False) -> list[bytes]:
    with styled(narrow=narrow):
        figure, images = draw(), []
        for kind in formats:
            image = io.BytesIO()
            figure.savefig(image, format=kind, metadata={"Date": None} if kind == "svg" else None)
            images.append(image.getvalue())
    return images


def drawing(draw: Callable[[], Figure]) -> Drawing:
    return Drawing(*render(draw, "svg"), *render(draw, "svg", narrow=True))


def save_figure(draw: Callable[[], Figure], *paths: Path, narrow: bool = False) -> None:
    images = render(draw, *(path.suffix[1:] for path in paths), narrow=narrow)
    for path, image in zip(paths, images, strict=True):
        with atomic(path) as unfinished:
            unfinished.write_bytes(image)
