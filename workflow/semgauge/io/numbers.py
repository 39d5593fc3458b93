"""Columns of text to numbers, across the ways that spreadsheets write them."""

import re
import unicodedata

import numpy as np
import pandas as pd

from semgauge.arrays import Floats, Ints
from semgauge.errors import InputError
from semgauge.io.files import PathLike
from semgauge.io.tables import require_filled

_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:([,. '\u2019\u00a0\u202f])\d{3})(?:\1\d{3})*")
_NUMBER = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")


def real_columns(path: PathLike, table: pd.DataFrame, *columns: str) -> list[Floats]:
    """Finite numbers. A comma is a decimal mark once some cell proves it to be one."""
    require_filled(path, table, *columns)
    cells = [_ungrouped(cell) for column in columns for cell in table[column]]
    decimal_comma = not any("." in cell for cell in cells) and any(
        "," in cell and not _GROUPED.fullmatch(cell) for cell in cells
    )

    def parse(line: int, column: str, cell: str) -> float:
        text = _ungrouped(cell)
        text = text.replace(",", ".") if decimal_comma else text
        if not _NUMBER.fullmatch(text) or not np.isfinite(float(text)):
            raise InputError(
                f"{path}, line {line}: {column} is {cell!r}, which is not a plain number. "
                "Write it like 1234.5, without units or thousands separators."
            )
        return float(text)

    return [
        np.array([parse(line, column, cell) for line, cell in table[column].items()])
        for column in columns
    ]


def _ungrouped(cell: str) -> str:
    """Without thousands separators, where they cannot be a decimal mark: 1,200.5 or 1 200."""
    text = unicodedata.normalize("NFKC", cell).replace("\u2212", "-")
    if grouped := _GROUPED.match(text):
        separator, rest = grouped[1], text[grouped.end() :]
        has_other_mark = re.fullmatch(r"[,.]\d+", rest) and rest[0] != separator
        if has_other_mark or (not rest and (separator not in ",." or text.count(separator) > 1)):
            return text.replace(separator, "")
    return text


def whole_column(path: PathLike, table: pd.DataFrame, column: str) -> Ints:
    """Whole numbers of zero or more, with or without thousands separators."""
    require_filled(path, table, column)

    def parse(line: int, cell: str) -> int:
        grouped = _GROUPED.fullmatch(cell)
        # 1.000 may be one or a thousand, and 1.500 may be a fraction.
        if grouped and grouped[1] == "." and cell.count(".") == 1:
            raise InputError(
                f"{path}, line {line}: {column} is {cell!r}, a fraction or thousands. "
                "Write a whole number without separators."
            )
        text = cell.replace(grouped[1], "") if grouped else cell.replace(",", ".")
        value = float(text) if _NUMBER.fullmatch(text) else np.nan
        if not (0 <= value < 2**53 and value.is_integer()):
            raise InputError(
                f"{path}, line {line}: {column} is {cell!r}. It must be a whole number, 0 or more."
            )
        return int(value)

    return np.array([parse(line, cell) for line, cell in table[column].items()], dtype=np.int64)
