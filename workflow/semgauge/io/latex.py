"""A table as LaTeX that needs no package and fits the line, in one column or in two.

The layout is reckoned in ems. TeX then picks the largest type in which it fits, and if the smallest
is still too wide, narrows the columns that can wrap. A table with too many columns is cut into
panels, and one with too many rows into several tabulars, between which a page can break.
"""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

import numpy as np

from semgauge.io.latex_text import Text

# In ems. The narrowest line is a column of 7.7 cm, less an indent, in type of 5 pt.
_WIDEST_TABLE, _NARROWEST_LINE = 42.0, 30.5
_GAP, _LEAST_GAP = 0.7, 0.4
_LONGEST_WORDS = (10.0, 7.0, 5.0, 4.0)  # tried in turn, until the columns fit
_LEAST_COLUMN = 3.0
_SLACK = 1.03  # for a font a little wider than Computer Modern

_MOST_LINES = 36  # of one tabular
_MOST_KEYS = 3
_MOST_TEXT = 250  # ems, of a cell; the rest goes on in the next row, so that a page can break
_BETWEEN_CELLS, _END_OF_ROW, _BETWEEN_TABULARS = " & ", " \\tabularnewline\n", "\\par\\medskip\n"
_RULE = "\\hline\\noalign{\\smallskip}\n"
_NOTE = "\\par\\smallskip{\\footnotesize\\raggedright %s\\par}\n"
_NUMBER = re.compile(r"|(< )?[-+\u2212]?([\d.,]+%?|inf|\u221e)( \(.* to .*\))?")


def is_number(cell: str) -> bool:
    """Also one with its interval, and an empty cell."""
    return bool(_NUMBER.fullmatch(cell))


@dataclass
class _Column:
    place: int  # in the table
    heading: Text
    cells: dict[str, Text]
    has_numbers: bool

    def __post_init__(self) -> None:
        widest = max((cell.width for cell in self.cells.values()), default=0.0)
        longest_word = max(text.least_width for text in (self.heading, *self.cells.values()))
        heading = min(self.heading.width, self.heading.width / 2.5 + 1)  # in a few lines
        self.natural = max(widest, longest_word * _SLACK, heading) + 0.01
        self.least = min(max(longest_word, _LEAST_COLUMN) * _SLACK + 0.01, self.natural)
        self.wraps = self.least < self.natural

    def width_under(self, ceiling: float) -> float:
        """Names wrap before intervals do."""
        return min(self.natural, max(self.least, ceiling * (2 if self.has_numbers else 1)))


def _least_width(columns: Sequence[_Column]) -> float:
    return sum(column.least for column in columns) + _LEAST_GAP * (len(columns) - 1)


class _Panel:
    """Columns that stand side by side."""

    def __init__(self, columns: Sequence[_Column]) -> None:
        self.columns, gaps = columns, len(columns) - 1
        ceiling = _WIDEST_TABLE
        while sum(c.width_under(ceiling) for c in columns) + _GAP * gaps > _WIDEST_TABLE:
            ceiling -= 0.1
            if ceiling < 0:
                break
        self.widths = {column.place: column.width_under(ceiling) for column in columns}
        self.width = sum(self.widths.values()) + _GAP * gaps
        self.widest_panel = self.width  # which decides the size of type for them all
        self.give = max(self.width - _least_width(columns), 0.01)

    def _length(self, width: float, least: float) -> str:
        """Each width gives up its share of what the line lacks."""
        if width - least < 0.01:
            return f"{width:.2f}em"
        return rf"\dimexpr{width:.2f}em-{(width - least) / self.give:.4f}\lack\relax"

    def _heading(self, column: _Column) -> str:
        if column.heading.width * _SLACK <= column.least:
            return column.heading.source
        width = r"\hsize" if column.wraps else f"{column.least:.2f}em"
        side = r"\raggedleft" if column.has_numbers and not column.wraps else r"\raggedright"
        return rf"\parbox[b]{{{width}}}{{{side} {column.heading.source}}}"

    def _specifier(self, column: _Column) -> str:
        if column.wraps:
            return f"p{{{self._length(self.widths[column.place], column.least)}}}"
        return "r" if column.has_numbers else "l"

    @property
    def head(self) -> str:
        width, widest = self.width + 0.1, self.widest_panel + 0.1  # for the rounding of the parts
        least = min(widest, _NARROWEST_LINE + 0.1)
        steps = [(widest, rf"\{size}") for size in ("small", "footnotesize", "scriptsize")]
        steps.append((max(0.9 * widest, least), r"\tiny"))  # a little wrapping is the lesser harm
        steps.append((least, r"\fontsize{5}{6}\selectfont"))
        lines = [
            r"\begin{tabular}{@{}l@{}}% This outer table fits the inner one to the line.",
            r"\def\room{\dimexpr\linewidth-\parindent\relax}\dimendef\lack=8",
            *(rf"\ifdim\room<{needed:.2f}em {size}\fi" for needed, size in steps),
            rf"\lack=\dimexpr{width:.2f}em-\room\relax\ifdim\lack<0pt \lack=0pt\fi",
            rf"\ifdim\lack>{self.give:.2f}em \lack={self.give:.2f}em\fi",
            rf"\setlength{{\tabcolsep}}{{{self._length(_GAP / 2, _LEAST_GAP / 2)}}}%",
            rf"\begin{{tabular}}{{@{{}}{''.join(map(self._specifier, self.columns))}@{{}}}}",
        ]
        headings = _BETWEEN_CELLS.join(map(self._heading, self.columns)) + _END_OF_ROW
        return "\n".join([*lines, _RULE + headings + _RULE])

    tail = "\\hline\n\\end{tabular}\n\\end{tabular}\n"

    def cell(self, column: _Column, value: str) -> str:
        text = column.cells[value]
        may_wrap = column.wraps and text.width * _SLACK > column.least
        return rf"\raggedright {text.source}" if may_wrap else text.source

    def lines(self, column: _Column, text: Text) -> float:
        """The narrowest line has type of half the height."""
        width = self.widths[column.place]
        narrowed = width - (width - column.least) * max(self.width - _NARROWEST_LINE, 0) / self.give
        return max(text.lines(width), text.lines(narrowed) / 2)

    @property
    def most_lines(self) -> float:
        return _MOST_LINES - max(self.lines(column, column.heading) for column in self.columns)

    def tabulars(self, rows: Iterable[Sequence[str]]) -> Iterator[str]:
        body, filled, most = "", 0.0, self.most_lines
        for row in rows:
            height = max(self.lines(c, c.cells[row[c.place]]) for c in self.columns)
            if body and filled + height > most:
                yield self.head + body + self.tail
                body, filled = "", 0.0
            body += _BETWEEN_CELLS.join(self.cell(c, row[c.place]) for c in self.columns)
            body, filled = body + _END_OF_ROW, filled + height
        yield self.head + body + self.tail


def _columns(
    header: Sequence[str], values: Sequence[Sequence[str]], longest_word: float
) -> list[_Column]:
    columns = []
    for place, (heading, own) in enumerate(zip(header, values, strict=True)):
        has_numbers = all(map(is_number, own))
        longest = _LONGEST_WORDS[0] if has_numbers else longest_word
        cells = {value: Text(value, longest) for value in set(own)}
        columns.append(_Column(place, Text(heading, longest_word + 2), cells, has_numbers))
    return columns


def key_columns(values: Sequence[Sequence[str]]) -> list[int]:
    """The columns that say which row is which: those of text, as far as they tell rows apart."""
    with_text = [place for place, own in enumerate(values) if not all(map(is_number, own))]
    keys: list[int] = []
    told_apart = -1
    for place in [*with_text, 0]:
        distinct = len(set(zip(*(values[key] for key in [*keys, place]), strict=True)))
        if distinct > told_apart and len(keys) < _MOST_KEYS:
            keys, told_apart = [*keys, place], distinct
    return sorted(keys)


def _panels(
    header: Sequence[str], values: Sequence[Sequence[str]], keys: Sequence[int]
) -> list[_Panel]:
    """As few as will fit, of about the same number of columns, each beginning with the keys."""
    others = [place for place in range(len(header)) if place not in keys]
    choices: dict[float, list[_Column]] = {}
    for longest_word in _LONGEST_WORDS:
        columns = choices[longest_word] = _columns(header, values, longest_word)
        if _least_width(columns) <= _NARROWEST_LINE:
            return [_Panel(columns)]
    for count in range(2, len(others) + 1):
        for columns in choices.values():
            parts = np.array_split(others, count)
            groups = [[columns[place] for place in (*keys, *part)] for part in parts]
            if all(_least_width(group) <= _NARROWEST_LINE for group in groups):
                panels = [_Panel(group) for group in groups]
                for panel in panels:
                    panel.widest_panel = max(other.width for other in panels)
                return panels
    return _panels(header, values, keys[:-1])  # with no key, one column to a panel always fits


def _continued(row: Sequence[str]) -> list[Sequence[str]]:
    """A row, as several if a cell might be taller than a page."""
    parts = []
    for cell in row:
        width = Text(cell).width
        is_long = width > _MOST_TEXT
        parts.append(
            textwrap.wrap(cell, int(len(cell) * _MOST_TEXT / width)) if is_long else [cell]
        )
    return list(zip_longest(*parts, fillvalue=""))


def latex_table(
    header: Sequence[str], rows: Iterable[Sequence[str]], notes: Iterable[str] = ()
) -> str:
    body = [part for row in rows for part in _continued(row)]
    values = [[row[place] for row in body] for place in range(len(header))]
    panels = _panels(header, values, key_columns(values)) if header else []
    under = (_NOTE % Text(note, _LONGEST_WORDS[0]).source for note in notes)
    tabulars = (tabular for panel in panels for tabular in panel.tabulars(body))
    return _BETWEEN_TABULARS.join(tabulars) + "".join(under)


def latex_parts(values: dict[str, list[str]], keys: Sequence[str]) -> dict[str, Any]:
    """From each column's distinct values, the parts of a table whose rows are chosen later."""
    header = list(values)
    return {
        "betweenCells": _BETWEEN_CELLS,
        "endOfRow": _END_OF_ROW,
        "betweenTables": _BETWEEN_TABULARS,
        "panels": [
            {
                "head": panel.head,
                "tail": panel.tail,
                "mostLines": panel.most_lines,
                "columns": [
                    {
                        "name": header[c.place],
                        "cells": [panel.cell(c, value) for value in values[header[c.place]]],
                        "lines": [panel.lines(c, c.cells[v]) for v in values[header[c.place]]],
                    }
                    for c in panel.columns
                ],
            }
            for panel in _panels(header, list(values.values()), list(map(header.index, keys)))
        ],
    }
