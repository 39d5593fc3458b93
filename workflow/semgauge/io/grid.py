"""A delimited text file or a workbook as rows, or as columns, of trimmed cells."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice, zip_longest
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.arrays import Ints
from semgauge.errors import InputError, some, suggest
from semgauge.io.columns import as_text, coded, constant, joined, objects, where
from semgauge.io.files import MAX_BYTES, Content
from semgauge.io.text import decode

Row = tuple[int, list[str]]  # line number, cells

HEADER_WITHIN_LINES = 100
MAX_ROWS = 20_000_000
PADDING = " \t\r\n\u00a0\u200b\ufeff\x1a"
_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
_CELL_LIMIT = 1 << 24
_ROWS_AT_ONCE = 50_000
_SPARE_COLUMNS = 20  # past the first row's; whatever lies further right is joined into one


class Batch(NamedTuple):
    lines: Ints
    rows: Sequence[Sequence[str]]  # not yet trimmed


class Found(NamedTuple):
    """A table's first row, and all its rows from that one on."""

    first: list[str]
    above: list[str]  # the nearest row before it that is not empty
    batches: Iterator[Batch]


def find_table(
    content: Content, is_first: Callable[[list[str]], object], sheet: str | None = None
) -> Found | None:
    """The row that satisfies `is_first` also settles the separator or the sheet."""
    if content.data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{content.name}: an old .xls workbook. Save it as .xlsx or CSV.")
    if is_workbook(content):
        return _find_in_workbook(content, is_first, sheet)
    _check_length(content.name, max(content.data.count(b"\n"), content.data.count(b"\r")))
    text = decode(content.data)
    numbered = enumerate(_LINE.finditer(text), 1)
    uncommented = ((number, line) for number, line in numbered if not line[1].startswith("!"))
    opening = list(islice(uncommented, HEADER_WITHIN_LINES))
    for separators in ("\t,;|", " "):  # spaces last, or a title could pass for a header
        above = ""
        for number, line in opening:
            for separator in separators:
                if is_first(cells := _split_leniently(line[1], separator)):
                    batches = _delimited(content.name, text[line.start() :], separator, number)
                    return Found(cells, _split_leniently(above, separator), batches)
            above = line[1] if line[1].strip(PADDING) else above
    return None


def is_workbook(content: Content) -> bool:
    return content.data.startswith(b"PK\x03\x04")


def rows_of(found: Found) -> Iterator[Row]:
    """The rows that are not empty."""
    for lines, rows in found.batches:
        for line, cells in zip(lines.tolist(), rows, strict=True):
            if trimmed := _trim(cells):
                yield line, trimmed


def columns_of(batches: Iterable[Batch], width: int) -> pd.DataFrame:
    """The rows that are not empty, as numbered columns that are indexed by line."""
    limit = width + _SPARE_COLUMNS
    lines: list[Ints] = [np.empty(0, dtype=np.int64)]
    pieces = []
    for numbers, rows in batches:
        if max(map(len, rows), default=0) > limit:
            rows = [[*row[:limit], "".join(row[limit:])] for row in rows]
        lines.append(numbers)
        pieces.append([trimmed_column(cells) for cells in zip_longest(*rows, fillvalue="")])
    columns = [
        joined(
            [
                piece[n] if n < len(piece) else constant("", len(numbers))
                for piece, numbers in zip(pieces, lines[1:], strict=True)
            ]
        )
        for n in range(max(width, *map(len, pieces), 1))
    ]
    table = pd.DataFrame(dict(enumerate(columns)), index=np.concatenate(lines))
    return table[np.logical_or.reduce(list(map(where, columns)))]


def trimmed_column(cells: Sequence[str]) -> pd.Categorical:
    codes, values = pd.factorize(objects(cells))
    return coded(codes, [value.strip(PADDING) for value in values])


def _check_length(name: str, rows: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(f"{name}: more than the limit of {MAX_ROWS:,} rows. Split the file.")


def _split_leniently(line: str, separator: str) -> list[str]:
    csv.field_size_limit(_CELL_LIMIT)
    cells = csv.reader([line[:_CELL_LIMIT]], delimiter=separator, skipinitialspace=True)
    return _trim(next(cells, []))


def _delimited(name: str, text: str, separator: str, first: int) -> Iterator[Batch]:
    stream, has_quotes = io.StringIO(text, newline=None), '"' in text
    del text
    is_regular = not has_quotes or _follows_csv_quoting(stream, separator)
    literal = separator == "\t" and not is_regular
    reader = csv.reader(
        stream,
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_NONE if literal else csv.QUOTE_MINIMAL,
    )
    line = first
    try:
        while rows := list(islice(reader, _ROWS_AT_ONCE)):
            lines = np.arange(line, line + len(rows))
            if first + reader.line_num > line + len(rows):  # some cell holds a line break
                breaks = np.array([sum(cell.count("\n") for cell in row) for row in rows])
                lines += np.cumsum(breaks) - breaks
                for row in np.flatnonzero(breaks):
                    line = lines[row]
                    if _swallowed_rows(rows[row], separator, is_regular):
                        raise csv.Error("a quotation mark is never closed")
            yield Batch(lines, rows)
            line = first + reader.line_num
    except csv.Error as error:
        raise InputError(f"{name}, line {line}: {error}. Check the quoting.") from error


def _swallowed_rows(cells: list[str], separator: str, is_regular: bool) -> bool:
    """Whether a cell's later lines look like rows. Prose has commas too, but seldom ids."""
    later = [line for cell in cells for line in cell.rstrip("\n").split("\n")[1:]]
    return any(
        line.count(separator) >= max(len(cells) - 1, 1)
        and (not is_regular or re.search(r"[A-Z][:_][A-Z\d]", line))
        for line in later
    )


def _follows_csv_quoting(stream: io.StringIO, separator: str) -> bool:
    """Spreadsheets quote tab-separated cells; most programs write quotation marks as they are."""
    try:
        rows = csv.reader(stream, delimiter=separator, strict=True)
        return not any("\n" in cell and "\t" in cell for cells in rows for cell in cells)
    except csv.Error:
        return False
    finally:
        stream.seek(0)


def _find_in_workbook(
    content: Content, is_first: Callable[[list[str]], object], wanted: str | None
) -> Found | None:
    import openpyxl  # slow to import, and seldom needed

    name, stream, found = content.name, io.BytesIO(content.data), {}
    try:
        if sum(entry.file_size for entry in zipfile.ZipFile(stream).filelist) > MAX_BYTES:
            raise InputError("larger than the limit of 2 GiB unpacked")
        sheets = openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets
        titles = [sheet.title for sheet in sheets]
        chosen = _chosen_sheets(titles, wanted)
        for sheet in (sheet for sheet in sheets if sheet.title in chosen):
            sheet.reset_dimensions()  # some programs record a wrong size
            rows = (list(map(as_text, values)) for values in sheet.iter_rows(values_only=True))
            above: list[str] = []
            for line, cells in enumerate(map(_trim, islice(rows, HEADER_WITHIN_LINES)), 1):
                if is_first(cells):
                    rest = [cells, *rows]
                    batch = Batch(np.arange(line, line + len(rest)), rest)
                    found[sheet.title] = Found(cells, above, iter([batch]))
                    break
                above = cells or above
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{name}: not a readable workbook ({error}). Save it as CSV.") from error
    if not chosen:
        raise InputError(f"{name}: there is no sheet {wanted!r}. {suggest(str(wanted), titles)}")
    if len(found) > 1:
        raise InputError(
            f"{name}: sheets {some(found, 10)} all hold such a table. Keep one or, for "
            "annotations, name it with --sheet."
        )
    return next(iter(found.values()), None)


def _chosen_sheets(titles: list[str], wanted: str | None) -> list[str]:
    """By title, or by number from 1. A workbook of one sheet leaves no choice to make."""
    if wanted is None or len(titles) == 1:
        return titles
    named = [title for title in titles if title.strip().casefold() == wanted.strip().casefold()]
    return named or [title for number, title in enumerate(titles, 1) if str(number) == wanted]


def _trim(cells: Sequence[str]) -> list[str]:
    trimmed = [cell.strip(PADDING) for cell in cells]
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return trimmed
