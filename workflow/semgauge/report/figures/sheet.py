"""Lays a figure out from the top down: its title, then blocks of a note, a legend and panels.

Matplotlib's own layouts squeeze panels into a figure of a given height. Here the panels have their
heights, the text is wrapped to the width, and the figure is as tall as they need. Sizes are in
inches.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.ticker import AutoLocator, MaxNLocator
from matplotlib.transforms import Bbox, BboxTransformTo, ScaledTranslation

from semgauge.report.figures.lettering import fit, shorten, width_of, wrap
from semgauge.report.style import is_narrow

ROW = 0.22
_EDGE, _GAP = 0.04, 0.1
_OVERHANG = 0.2  # of a number at the very end of an axis
_LEGEND_HANDLE = 0.45


class _Block(NamedTuple):
    note: str
    panels: list[Axes]
    across: int
    height: float
    key: Mapping[str, Artist] | None


class Sheet:
    def __init__(self, title: str) -> None:
        self._title, self._blocks = title, list[_Block]()
        self._figure = Figure()
        self._figure.set_layout_engine("none")
        FigureCanvasAgg(self._figure)  # which keeps one renderer for all the measuring
        self._width = self._figure.get_figwidth()
        self._top_left = self._figure.dpi_scale_trans + ScaledTranslation(
            0, 1, BboxTransformTo(self._figure.bbox)
        )
        self._y = -_EDGE  # how far down the sheet is filled

    def panels(
        self,
        note: str,
        height: float,
        count: int = 1,
        *,
        across: int = 1,
        across_narrow: int = 1,
        sharex: bool = False,
        key: Mapping[str, Artist] | None = None,
    ) -> list[Axes]:
        """Add a block. Its legend has what is labelled in its panels, unless there is a `key`.

        Panels side by side show their y axis once, so they must be given the same one.
        """
        across = min(count, across_narrow if is_narrow() else across)
        panels: list[Axes] = []
        for place in range(count):
            shared = panels[0] if sharex and panels else None
            panels.append(self._figure.add_axes((0, 0, 1, 1), sharex=shared))
            panels[-1].tick_params(labelleft=place % across == 0)
        self._blocks.append(_Block(note, panels, across, height, key))
        return panels

    def rows(
        self, note: str, names: Iterable[object], count: int = 1, row: float = ROW, **layout: Any
    ) -> list[Axes]:
        """Add a block whose panels have a row for each name, from the top down."""
        labels = [shorten(name) for name in names]
        panels = self.panels(note, row * (len(labels) + 0.2), count, **layout)
        for axes in panels:
            label_rows(axes, labels, range(len(labels)))
        return panels

    def finish(self) -> Figure:
        self._write(self._title, size=11, weight="bold")
        places: dict[Axes, Bbox] = {}
        for block in self._blocks:
            self._write(block.note)
            self._legend(_labelled(block.panels) if block.key is None else block.key)
            places |= self._arrange(block)
            self._y -= _GAP
        self._figure.set_figheight(-self._y - (2 * _GAP if places else 0))
        to_figure = self._top_left - self._figure.transFigure
        for axes, box in places.items():
            axes.set_position(box.transformed(to_figure))
        return self._figure

    def _extent(self, artist: Artist) -> Bbox:
        return artist.get_window_extent().transformed(self._figure.dpi_scale_trans.inverted())

    def _write(self, words: str, **font: Any) -> None:
        text = self._figure.text(_EDGE, self._y, words, va="top", transform=self._top_left, **font)
        fit(text, self._width - 2 * _EDGE)
        self._y -= self._extent(text).height + _GAP

    def _legend(self, key: Mapping[str, Artist]) -> None:
        """In as few rows as fit the width."""
        if not key:
            return
        room = self._width - 2 * _EDGE
        labels = [wrap(label, room - _LEGEND_HANDLE, FontProperties()) for label in key]
        for columns in range(min(len(key), 6), 0, -1):
            legend = self._figure.legend(
                list(key.values()),
                labels,
                ncols=math.ceil(len(key) / math.ceil(len(key) / columns)),
                loc="upper left",
                bbox_to_anchor=(_EDGE, self._y),
                bbox_transform=self._top_left,
                borderpad=0,
                borderaxespad=0,
                columnspacing=1.2,
                handletextpad=0.4,
                labelspacing=0.35,
            )
            if self._extent(legend).width <= room or columns == 1:
                break
            legend.remove()
        self._y -= self._extent(legend).height + _GAP

    def _arrange(self, block: _Block) -> dict[Axes, Bbox]:
        """Where each panel goes."""
        height = max(block.height, *map(_height_of_labels, block.panels))
        for place, axes in enumerate(block.panels):
            if place % block.across:
                axes.set_ylabel("")
            fit(axes.yaxis.label, height)
        # The margins at the sides decide the width, and the width how many lines the titles take.
        lefts, _, rights, _ = self._margins(block.panels, self._width / block.across, height).T
        left, right = max(lefts.max(), _OVERHANG), max(rights.max(), _OVERHANG)
        step = (self._width - 2 * _EDGE - left + _GAP) / block.across
        width = step - right - _GAP
        for axes in block.panels:
            for text in (axes.title, axes.xaxis.label):
                fit(text, width + _OVERHANG)
            if isinstance(axes.xaxis.get_major_locator(), AutoLocator):
                _space_ticks(axes, width)
        places = {}
        for first in range(0, len(block.panels), block.across):
            band = block.panels[first : first + block.across]
            _, below, _, above = self._margins(band, width, height).max(axis=0)
            self._y -= above + height
            for column, axes in enumerate(band):
                x = _EDGE + left + column * step
                places[axes] = Bbox.from_bounds(x, self._y, width, height)
            self._y -= below + 1.5 * _GAP
        return places

    def _margins(self, panels: Sequence[Axes], width: float, height: float) -> np.ndarray:
        """How far the text of each panel of this size reaches left, down, right and up."""
        margins = []
        for axes in panels:
            axes.set_position((0, 0, width / self._width, height / self._figure.get_figheight()))
            outer = axes.get_tightbbox(for_layout_only=True) or axes.bbox
            margins.append(np.abs(np.subtract(outer.extents, axes.bbox.extents)) / self._figure.dpi)
        return np.array(margins)


def _height_of_labels(axes: Axes) -> float:
    """What the rows need if their names take several lines, with a gap that keeps them apart."""
    lines = [label.get_text().count("\n") + 1 for label in axes.get_yticklabels()]
    most, line = max(lines, default=1), 1.2 * FontProperties().get_size_in_points() / 72
    return len(lines) * (most * line + _GAP) if most > 1 else 0


def _space_ticks(axes: Axes, width: float) -> None:
    """As many numbers on the x axis as leave gaps between them."""
    low, high = axes.get_xlim()
    for bins in range(7, 0, -1):
        locator = MaxNLocator(bins, steps=[1, 2, 5, 10])
        axes.xaxis.set_major_locator(locator)
        ticks = list(locator())
        numbers = axes.xaxis.get_major_formatter().format_ticks(ticks)
        widest = max(width_of(number, FontProperties()) for number in numbers)
        if width * (ticks[1] - ticks[0]) / (high - low) >= widest + _GAP:
            return


def _labelled(panels: Sequence[Axes]) -> dict[str, Artist]:
    key: dict[str, Artist] = {}
    for axes in panels:
        handles, labels = axes.get_legend_handles_labels()
        key |= dict(zip(labels, handles, strict=True))
    return key


def label_rows(axes: Axes, labels: Iterable[str], places: Sequence[float]) -> None:
    """Places grow downwards."""
    room = 1.75 if is_narrow() else 2.4
    axes.set_yticks(places, [wrap(label, room, FontProperties()) for label in labels])
    axes.set_ylim(max(places, default=0) + 0.6, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
    axes.grid(visible=True, axis="x")
    axes.grid(visible=True, axis="y", color="#f0f0f0")  # leads the eye from a name to its value


def print_values(axes: Axes, values: Sequence[str]) -> None:
    """One for each row, on its right; or under its name, where a phone has no room for that."""
    if is_narrow() and any(width_of(value, FontProperties()) > 0.5 for value in values):
        names = [label.get_text() for label in axes.get_yticklabels()]
        labels = [f"{name}\n{value}" for name, value in zip(names, values, strict=True)]
        label_rows(axes, labels, list(axes.get_yticks()))
        return
    for place, value in zip(axes.get_yticks(), values, strict=True):
        beside = ("axes fraction", "data")
        axes.annotate(value, (1, place), (4, 0), beside, "offset points", va="center", size=8)
