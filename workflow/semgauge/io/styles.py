"""A table for a program, for a terminal or for a manuscript."""

import json
import re

import numpy as np
import pandas as pd

from semgauge.arguments import FORMATS
from semgauge.errors import InputError, suggest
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
LATEX_ESCAPES = {
    **{mark: f"\\{mark}" for mark in "&%$#_{}"},
    **{mark: f"{{{mark}}}" for mark in "[]*"},  # which would be read as arguments of \\
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "\u2212": "$-$",
    "\u221e": r"$\infty$",
}


def check_format(style: str) -> str:
    if style not in FORMATS:
        raise InputError(f"There is no format {style!r}. {suggest(style, FORMATS)}")
    return style


def format_table(table: pd.DataFrame, format: str = "tsv") -> str:
    """As tsv or json, whole; or as text, markdown or latex, rounded and with the main columns."""
    if check_format(format) == "tsv":
        return as_tsv(table)
    if format == "json":
        rows = table.astype(object).where(table.notna() & ~table.isin([np.inf, -np.inf]), None)
        return json.dumps(rows.to_dict("records"), indent=2, ensure_ascii=False) + "\n"
    columns = _rounded(
        table.drop(columns=[*_MINOR, "ser"], errors="ignore")
        if {"f1_low", "rank"} <= set(table)
        else table
    )
    is_number = [pd.api.types.is_numeric_dtype(table[name]) for name in columns]
    escape = {"latex": _for_latex, "markdown": _for_markdown}.get(format, str)
    cells = [
        [escape(" ".join(str(cell).split())) for cell in (name, *own)]
        for name, own in columns.items()
    ]
    widths = [max(3, *map(len, column)) for column in cells]
    padded = (
        [cell.rjust(width) if right else cell.ljust(width) for cell in column]
        for column, width, right in zip(cells, widths, is_number, strict=True)
    )
    header, *body = zip(*padded, strict=True)
    if format == "text":
        lines = ["  ".join(row).rstrip() for row in (header, *body)]
    elif format == "markdown":
        rule = [
            "-" * (w - 1) + (":" if right else "-")
            for w, right in zip(widths, is_number, strict=True)
        ]
        lines = [f"| {' | '.join(row)} |" for row in (header, rule, *body)]
    else:
        head, *rest = (" & ".join(row) + r" \\" for row in (header, *body))
        sides = "".join("r" if right else "l" for right in is_number)
        lines = [
            rf"\begin{{tabular}}{{{sides}}}",
            r"\hline",
            head,
            r"\hline",
            *rest,
            r"\hline",
            r"\end{tabular}",
        ]
    return "\n".join(lines) + "\n"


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


def _for_latex(text: str) -> str:
    return "".join(LATEX_ESCAPES.get(character, character) for character in text)


def _for_markdown(text: str) -> str:
    return re.sub(r"[\\`*|<>\[\]&~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)
