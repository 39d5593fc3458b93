"""Columns of text, aligned in a given width with nothing cut off."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from semgauge.io.terminal import length, one_line

_GAP = "  "
_LEAST_FOR_TEXT = 18  # if it has as much to say


class Column(NamedTuple):
    heading: str
    cells: Sequence[str]
    is_number: bool = False


def grid(columns: Sequence[Column], keys: int, width: int) -> list[str]:
    """Text wraps first. Columns that still do not fit go below, beside the first `keys` again."""
    columns = [
        Column(one_line(heading), cells if is_number else list(map(one_line, cells)), is_number)
        for heading, cells, is_number in columns
    ]
    blocks = [columns[: keys + 1]]
    for column in columns[keys + 1 :]:
        if _across([_narrowest(one) for one in (*blocks[-1], column)]) > width:
            blocks.append(columns[:keys])
        blocks[-1].append(column)
    return [line for block in blocks for line in ("", *_lines(block, width))][1:]


def _pieces(text: str) -> list[str]:
    """A line may end after a space or an underscore."""
    return re.findall(r".+?(?:[ _]+|$)", text)


def _words(text: str) -> list[str]:
    return [piece.rstrip() for piece in _pieces(text)]


def _widest(column: Column) -> int:
    """A heading wraps between its words, whatever room there is."""
    return max(map(length, [" ", *_words(column.heading), *column.cells]))


def _narrowest(column: Column) -> int:
    if column.is_number:
        return _widest(column)
    words = [*_words(column.heading), *(word for cell in column.cells for word in cell.split())]
    return min(_widest(column), max([_LEAST_FOR_TEXT, *map(length, words)]))


def _across(widths: Sequence[int]) -> int:
    return sum(widths) + len(_GAP) * (len(widths) - 1)


def _fitted(columns: Sequence[Column], room: int) -> list[int]:
    """Words are broken only as a last resort, and numbers never."""
    widths = [min(_widest(one), room) if not one.is_number else _widest(one) for one in columns]
    texts = [at for at, column in enumerate(columns) if not column.is_number]
    for least in (list(map(_narrowest, columns)), [2] * len(columns)):
        while _across(widths) > room and (spare := [at for at in texts if widths[at] > least[at]]):
            widths[max(spare, key=widths.__getitem__)] -= 1
    return widths


def _lines(columns: Sequence[Column], room: int) -> Iterator[str]:
    widths = _fitted(columns, room)

    def joined(pieces: Sequence[str]) -> str:
        padded = []
        for piece, column, width in zip(pieces, columns, widths, strict=True):
            padding = " " * (width - length(piece))
            padded.append(padding + piece if column.is_number else piece + padding)
        return _GAP.join(padded).rstrip()

    headings = map(wrapped, (column.heading for column in columns), widths)
    from_below = list(zip_longest(*map(reversed, headings), fillvalue=""))
    yield from map(joined, reversed(from_below))
    yield joined(["-" * width for width in widths])
    for row in zip(*(column.cells for column in columns), strict=True):
        yield from map(joined, zip_longest(*map(wrapped, row, widths), fillvalue=""))


def wrapped(text: str, width: int) -> list[str]:
    """Not by textwrap, which takes every character to be one column wide."""
    if length(text) <= width:
        return [text]
    lines = [""]
    for piece in _pieces(text):
        for part in [piece] if length(piece.rstrip()) <= width else piece:
            if lines[-1] and part != " " and length(lines[-1] + part.rstrip()) > width:
                lines.append("")
            lines[-1] += part
    return [line.rstrip() for line in lines]
