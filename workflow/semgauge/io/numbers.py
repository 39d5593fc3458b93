"""Columns of text to numbers, across the ways that spreadsheets write them."""

import re
import unicodedata
from collections.abc import Sequence
from contextlib import suppress

import numpy as np
import pandas as pd

from semgauge.arrays import Floats, Ints
from semgauge.errors import InputError
from semgauge.io.files import PathLike
from semgauge.io.tables import require_filled

NO_NUMBER = ("", "na", "n/a", "#n/a", "<na>", "nan", "none", "null", ".")  # in lower case
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:([,. '\u2019\u00a0\u202f])\d{3})(?:\1\d{3})*")
_PLAIN = re.compile(r"[-+.eE0-9]*")
_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")


def reals(cells: Sequence[str]) -> Floats:
    """NaN for what is no finite number. A comma is a decimal mark once some cell proves it."""
    if _PLAIN.fullmatch("".join(cells)):
        with suppress(ValueError):
            values = np.array([cell or "nan" for cell in cells], dtype=np.float64)
            return np.where(np.isfinite(values), values, np.nan)
    plain = list(map(_ungrouped, cells))
    if not any("." in cell for cell in plain) and any(
        "," in cell and not _GROUPED.fullmatch(cell) for cell in plain
    ):
        plain = [cell.replace(",", ".") for cell in plain]
    values = np.array([float(cell) if _NUMBER.fullmatch(cell) else np.nan for cell in plain])
    return np.where(np.isfinite(values), values, np.nan)


def not_a_number(column: str, cell: str) -> str:
    return (
        f"{column} is {cell!r}, which is not a plain number. "
        "Write it like 1234.5, without units or thousands separators."
    )


def real_columns(path: PathLike, table: pd.DataFrame, *columns: str) -> list[Floats]:
    require_filled(path, table, *columns)
    cells = table[list(columns)].to_numpy()
    values = reals(cells.ravel().tolist()).reshape(cells.shape)
    for row, column in np.argwhere(np.isnan(values))[:1]:
        problem = not_a_number(columns[column], cells[row, column])
        raise InputError(f"{path}, line {table.index[row]}: {problem}")
    return list(values.T)


def _ungrouped(cell: str) -> str:
    """Without thousands separators, where they cannot be a decimal mark: 1,200.5 or 1 200."""
    text = unicodedata.normalize("NFKC", cell).replace("\u2212", "-")
    if grouped := _GROUPED.match(text):
        separator, rest = grouped[1], text[grouped.end() :]
        has_other_mark = re.fullmatch(r"[,.]\d+", rest) and rest[0] != separator
        if has_other_mark or (not rest and (separator not in ",." or text.count(separator) > 1)):
            return text.replace(separator, "")
    return text


def whole(cell: str) -> int:
    """A whole number of zero or more, with or without thousands separators; otherwise -1."""
    if cell.isascii() and cell.isdigit() and len(cell) < 16:
        return int(cell)
    grouped = _GROUPED.fullmatch(cell)
    text = cell.replace(grouped[1], "") if grouped else cell.replace(",", ".")
    value = float(text) if _NUMBER.fullmatch(text) and not _is_ambiguous(cell) else np.nan
    return int(value) if 0 <= value < 2**53 and value.is_integer() else -1


def _is_ambiguous(cell: str) -> bool:
    """1.000 may be one or a thousand, and 1.500 may be a fraction."""
    return bool(re.fullmatch(r"[+-]?[1-9]\d{0,2}\.\d{3}", cell))


def not_whole(column: str, cell: str) -> str:
    if _is_ambiguous(cell):
        return (
            f"{column} is {cell!r}, a fraction or thousands. "
            "Write a whole number without separators."
        )
    return f"{column} is {cell!r}. It must be a whole number, 0 or more."


def whole_column(path: PathLike, table: pd.DataFrame, column: str) -> Ints:
    require_filled(path, table, column)
    values = np.fromiter(map(whole, table[column]), np.int64)
    for line, cell in table[column][values < 0][:1].items():
        raise InputError(f"{path}, line {line}: {not_whole(column, cell)}")
    return values
