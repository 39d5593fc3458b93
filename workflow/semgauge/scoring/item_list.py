"""The items that `--items PATH` lists, and which of a scoring's units they are."""

import os
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from semgauge.annotations.raw import document_name
from semgauge.arrays import Bools
from semgauge.errors import InputError
from semgauge.io.columns import as_text, texts
from semgauge.io.files import PathLike, read_content
from semgauge.io.grid import columns_of, find_table, is_workbook, sheets_of
from semgauge.io.tables import Headings, collect

_KINDS = ("item", "document", "doc", "note", "mention", "patient", "case", "sentence")
_HEADINGS = Headings(
    {"item": [*(f"{kind}{end}" for kind in _KINDS for end in ("", " id", "s")), "pmid", "id"]}
)


def read_items(source: PathLike | Iterable[object]) -> tuple[str, ...]:
    """One to a line, or a table's column of items."""
    if isinstance(source, pd.DataFrame):
        raise InputError("items: give one column of the DataFrame.")
    if not isinstance(source, str | os.PathLike):
        return tuple(dict.fromkeys(as_text(item).strip() for item in source))
    content = read_content(source)
    sheet, *others = sheets_of(content)
    # In a plain list, `case 1` is no header, though spaces could make it one.
    is_table = is_workbook(content) or any(one.name in ",;|" for one in others)
    is_table |= any(len(cells) > 1 or _HEADINGS.locate(cells) for _, cells in sheet.opening)
    if is_table and (found := find_table(content, _HEADINGS.locate)):
        return tuple(dict.fromkeys(filter(None, collect(source, found, _HEADINGS)["item"])))
    if not sheet.opening:
        raise InputError(f"{source}: lists no items.")
    if (grid := columns_of(sheet.batches(1), 1)).shape[1] > 1:
        raise InputError(f"{source}: list one item to a line, or head their column `item`.")
    lines = (line.rstrip(",;") for line in texts(grid[0]) if not line.startswith("# "))
    return tuple(dict.fromkeys(filter(None, lines)))


def are_among(names: Sequence[str], others: Iterable[str]) -> Bools:
    """As files name their items: whatever the case, with or without .txt and leading zeros."""

    def loose(name: str) -> str:
        plain = document_name(name).casefold()
        return plain.lstrip("0") if plain.isdigit() else plain

    exact = set(others)
    respelt = set(map(loose, exact.difference(names)))
    return np.fromiter((name in exact or loose(name) in respelt for name in names), bool)
