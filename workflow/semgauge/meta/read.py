"""A user's table of strata."""

import logging

import pandas as pd

from semgauge.errors import InputError
from semgauge.io.files import PathLike
from semgauge.io.grid import rows_from
from semgauge.io.numbers import real_columns, whole_column
from semgauge.io.tables import Layout, collect, heading_key, require_filled
from semgauge.meta.effects import CELLS
from semgauge.meta.strata import check_strata

log = logging.getLogger(__name__)

_COUNTS = Layout(
    {cell: (cell, f"{letter}i", letter) for cell, letter in zip(CELLS, "abcd", strict=True)}
)
_EFFECTS = Layout(
    {
        "y": ("y", "yi", "effect", "estimate", "log odds ratio"),
        "sigma": ("sigma", "sei", "se", "standard error"),
    }
)
_LABELS = ("label", "study", "stratum", "relation", "name")
_TOTALS = {"total", "totals", "grandtotal", "sum"}


def read_strata(path: PathLike) -> pd.DataFrame:
    """Read a label column, then `n1 n2 n3 n4` or `y sigma`. Indexed by line number."""
    rows = rows_from(path, lambda cells: bool(_COUNTS.locate(cells) or _EFFECTS.locate(cells)))
    if rows is None:
        raise InputError(
            f"{path}: found no header with a label column and then the columns n1, n2, n3, n4 "
            "(counts) or y, sigma (an effect and its standard error). Rename the columns."
        )
    line, header = next(rows)
    layout = _COUNTS if _COUNTS.locate(header) else _EFFECTS
    if layout is _COUNTS and _EFFECTS.locate(header):
        log.warning("%s has both counts and effects; using the counts", path)
    header = [cell or f"unnamed {position}" for position, cell in enumerate(header)]
    # R and pandas write row numbers under an empty heading, so a named column goes first.
    others = sorted(header, key=lambda cell: cell.startswith("unnamed"))
    taken = {header[position] for position in (layout.locate(header) or {}).values()}
    labelled = Layout(
        {**layout.required, "label": (*_LABELS, *(c for c in others if c not in taken))}
    )
    if not labelled.locate(header):
        raise InputError(
            f"{path}, line {line}: there is no label column. Add one before the numbers."
        )
    table = collect(path, rows, line, header, [labelled])
    require_filled(path, table, "label")
    if len(table) > 1 and heading_key(table["label"].iloc[-1]) in _TOTALS:
        log.warning("%s, line %d: left out the row of totals", path, table.index[-1])
        table = table.iloc[:-1]
    if layout is _COUNTS:
        table = table.assign(**{cell: whole_column(path, table, cell) for cell in CELLS})
    else:
        table["y"], table["sigma"] = real_columns(path, table, "y", "sigma")
    return check_strata(table, f"{path}, line")
