"""The tables and JSON that semgauge writes, and reads back in later steps."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from semgauge.arrays import Ints
from semgauge.io.files import PathLike, atomic, write_text

# A spreadsheet runs a cell that starts like this. Leading apostrophes are matched too, so that
# removing one always restores the text.
_FORMULA = re.compile(r"'*[=+\-@\t\r]")


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell


def _restored(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def _to_tsv(table: pd.DataFrame, target: Path | None) -> str:
    safe = table.rename(columns=_as_text)
    for column in safe.select_dtypes(exclude=["number", "bool"]):
        codes, values = pd.factorize(safe[column])
        if any(_as_text(value) is not value for value in values):
            safe[column] = np.array([*map(_as_text, values), None], dtype=object)[codes]
    text = safe.to_csv(target, sep="\t", index=False, float_format="%.10g", lineterminator="\n")
    return text or ""


def as_tsv(table: pd.DataFrame) -> str:
    """TSV with 10 significant digits, in which text stays text in a spreadsheet."""
    return _to_tsv(table, None)


def write_table(path: PathLike, table: pd.DataFrame) -> None:
    with atomic(path) as partial:
        _to_tsv(table, partial)


def read_result(path: PathLike, text: Iterable[str] = ()) -> pd.DataFrame:
    """A table from `write_table`. Columns in `text` stay text even if they look like numbers."""
    table = pd.read_csv(
        path, sep="\t", dtype=dict.fromkeys(text, str), keep_default_na=False, na_values=[""]
    )
    for column in table.select_dtypes(include="str"):
        table[column] = table[column].fillna("").map(_restored)
    return table


def read_text_result(path: PathLike) -> pd.DataFrame:
    """As `read_result`, with every column as text."""
    return read_result(path, text=pd.read_csv(path, sep="\t", nrows=0).columns)


def read_results(paths: Iterable[PathLike], text: Iterable[str] = ()) -> pd.DataFrame:
    return pd.concat([read_result(path, text) for path in paths], ignore_index=True)


def write_array(path: PathLike, array: Ints) -> None:
    with atomic(path) as partial:
        np.save(partial, array, allow_pickle=False)


def read_array(path: PathLike) -> Ints:
    array: Ints = np.load(path, allow_pickle=False)
    return array


def json_text(content: object) -> str:
    return json.dumps(content, indent=2, allow_nan=False, ensure_ascii=False) + "\n"


def write_json(path: PathLike, content: object) -> None:
    write_text(path, json_text(content))


def read_json(path: PathLike) -> Any:
    return json.loads(Path(path).read_bytes())
