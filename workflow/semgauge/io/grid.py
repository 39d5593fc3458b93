"""A delimited text file or a workbook as rows of trimmed cells."""

import csv
import io
import zipfile
from collections.abc import Callable, Iterator
from itertools import islice

from semgauge.errors import InputError, some
from semgauge.io.files import MAX_BYTES, PathLike, read_bytes
from semgauge.io.text import decode

Row = tuple[int, list[str]]  # line number, cells

HEADER_WITHIN_LINES = 100
MAX_ROWS = 20_000_000
_SEPARATORS = "\t,;| "
_PADDING = " \t\r\n\u00a0\u200b\ufeff\x1a"
_CELL_LIMIT = 1 << 24


def rows_from(path: PathLike, is_first: Callable[[list[str]], bool]) -> Iterator[Row] | None:
    """The non-empty rows, beginning with the first that satisfies `is_first`, if one does.

    That row also settles the separator or the sheet, so nothing is guessed from the data.
    """
    data = read_bytes(path)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise InputError(f"{path}: an old .xls workbook. Save it as .xlsx or CSV.")
    if data.startswith(b"PK\x03\x04"):
        return _sheet_from(path, data, is_first)
    stream = io.StringIO(decode(data), newline=None)
    for number in range(1, HEADER_WITHIN_LINES + 1):
        start, line = stream.tell(), stream.readline(_CELL_LIMIT)
        for separator in _SEPARATORS:
            if is_first(_trim(_split_leniently(line, separator))):
                stream.seek(start)
                return _tidy(path, _delimited(path, stream, separator, number))
    return None


def _split_leniently(line: str, separator: str) -> list[str]:
    csv.field_size_limit(_CELL_LIMIT)
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _delimited(path: PathLike, stream: io.StringIO, separator: str, first: int) -> Iterator[Row]:
    if separator == "\t" and not _follows_csv_quoting(stream):
        for number, line in enumerate(stream, first):
            yield number, line.split("\t")
        return
    reader = csv.reader(stream, delimiter=separator, skipinitialspace=True)
    number = first
    try:
        for cells in reader:
            spans_lines = first + reader.line_num > number + 1
            if spans_lines and _swallowed_rows(cells, separator):
                raise csv.Error("a quotation mark is never closed")
            yield number, cells
            number = first + reader.line_num
    except csv.Error as error:
        raise InputError(f"{path}, line {number}: {error}. Check the quoting.") from error


def _swallowed_rows(cells: list[str], separator: str) -> bool:
    """Whether a cell's later lines look like rows of their own."""
    later = [line for cell in cells for line in cell.rstrip("\n").split("\n")[1:]]
    return any(line.count(separator) >= max(len(cells) - 1, 1) for line in later)


def _follows_csv_quoting(stream: io.StringIO) -> bool:
    """Spreadsheets quote tab-separated cells; most programs write quotation marks as they are."""
    start = stream.tell()
    try:
        rows = csv.reader(stream, delimiter="\t", strict=True)
        return not any("\n" in cell and "\t" in cell for cells in rows for cell in cells)
    except csv.Error:
        return False
    finally:
        stream.seek(start)


def _sheet_from(
    path: PathLike, data: bytes, is_first: Callable[[list[str]], bool]
) -> Iterator[Row] | None:
    import openpyxl  # slow to import, and seldom needed

    try:
        if sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(data)).filelist) > MAX_BYTES:
            raise InputError("larger than the limit of 2 GiB unpacked")
        workbook = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        found = {}
        for sheet in workbook.worksheets:
            sheet.reset_dimensions()  # some programs record a wrong size
            rows = [
                (number, ["" if value is None else str(value) for value in values])
                for number, values in enumerate(sheet.iter_rows(values_only=True), 1)
            ]
            for position, (_, cells) in enumerate(islice(rows, HEADER_WITHIN_LINES)):
                if is_first(_trim(cells)):
                    found[sheet.title] = rows[position:]
                    break
    except (zipfile.BadZipFile, KeyError, OSError, SyntaxError, ValueError) as error:
        raise InputError(f"{path}: not a readable workbook ({error}). Save it as CSV.") from error
    if len(found) > 1:
        raise InputError(f"{path}: sheets {some(found)} all hold such a table. Keep one.")
    return _tidy(path, iter(*found.values())) if found else None


def _tidy(path: PathLike, rows: Iterator[Row]) -> Iterator[Row]:
    for number, cells in rows:
        if number > MAX_ROWS:
            raise InputError(f"{path}: more than the limit of {MAX_ROWS:,} rows. Split the file.")
        if trimmed := _trim(cells):
            yield number, trimmed


def _trim(cells: list[str]) -> list[str]:
    trimmed = [cell.strip(_PADDING) for cell in cells]
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return trimmed
