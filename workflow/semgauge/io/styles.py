"""A table for a program, for a terminal or for a manuscript."""

import json
import re
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd
from tabulate import tabulate

from semgauge.arguments import FORMATS
from semgauge.errors import InputError, suggest
from semgauge.io.latex import latex_table
from semgauge.io.results import as_tsv

# Left out of the rounded formats, in a table that has an F1 with limits.
_MINOR = (
    "exact_precision",
    "exact_recall",
    "chance",
    "gold",
    "predicted",
    "units",
    "relations",
    "matching",
    "average",
)
_SCORE = r"-?(\d+\.\d+|inf)"
_LAYOUTS = {"text": "plain", "markdown": "pipe"}


def styled(
    table: pd.DataFrame, style: str, notes: Sequence[str], heading: Callable[[str], str] = str
) -> str:
    """The styles that are for people have `notes` under the table. LaTeX rewords its headings."""
    if style not in FORMATS:
        raise InputError(f"There is no format {style!r}. {suggest(style, FORMATS)}")
    if style == "tsv":
        return as_tsv(table)
    if style == "json":
        rows = table.astype(object).where(table.notna() & ~table.isin([np.inf, -np.inf]), None)
        return json.dumps(rows.to_dict("records"), indent=2, ensure_ascii=False) + "\n"
    minor = [*_MINOR, "ser"] if {"f1_low", "rank"} <= set(table) else []
    if "doubts" in table and (table["doubts"] == 0).all():
        minor.append("doubts")
    columns = _rounded(table.drop(columns=minor, errors="ignore"))
    if style == "latex":
        cells = ([with_signs(cell) for cell in own] for own in columns.values())
        return latex_table(list(map(heading, columns)), zip(*cells, strict=True), notes)
    sides = ["right" if pd.api.types.is_numeric_dtype(table[n]) else "left" for n in columns]

    def escaped(text: str) -> str:
        return (_for_markdown if style == "markdown" else str)(" ".join(text.split()))

    header, *body = zip(*(map(escaped, [name, *own]) for name, own in columns.items()), strict=True)
    text = tabulate(
        body, header, _LAYOUTS[style], colalign=sides if body else None, disable_numparse=True
    )
    joint = "\n\n" if style == "markdown" else "\n"
    return joint.join([text, *map(escaped, notes)]) + "\n"


def _rounded(table: pd.DataFrame) -> dict[str, list[str]]:
    """A value's limits go into its cell."""
    columns = {
        str(name): [rounded(cell, str(name)) for cell in cells] for name, cells in table.items()
    }
    for name in list(columns):
        if f"{name}_low" in columns and f"{name}_high" in columns:
            parts = zip(
                columns[name], columns.pop(f"{name}_low"), columns.pop(f"{name}_high"), strict=True
            )
            columns[name] = [
                f"{value} ({low} to {high})" if low else value for value, low, high in parts
            ]
    return columns


def rounded(cell: object, column: str = "") -> str:
    if pd.isna(cell):
        return ""
    if isinstance(cell, bool | np.bool_):
        return "yes" if cell else "no"
    if not isinstance(cell, float):
        return str(cell)
    if column == "threshold":  # to be typed in again
        return f"{cell:.10g}"
    is_p = column in ("p", "p_value", "p_adjusted", "corrected p")
    return "< 0.001" if is_p and cell < 0.001 else f"{cell:z.3f}"


def with_limits(value: float, low: float, high: float) -> str:
    return rounded(value) + ("" if pd.isna(low) else f" ({rounded(low)} to {rounded(high)})")


def with_signs(cell: str) -> str:
    """A rounded score or interval, with the printer's signs for minus and infinity."""
    if not re.fullmatch(rf"{_SCORE}( \({_SCORE} to {_SCORE}\))?", cell):
        return cell
    return cell.replace("-", "\u2212").replace("inf", "\u221e")


def _for_markdown(text: str) -> str:
    return re.sub(r"[\\`*|<>\[\]&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)
