"""Tables of pairs of items, such as a patient and a disease, or two proteins."""

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import pandas as pd

from semgauge.annotations.pairs import RATING
from semgauge.errors import InputError, some
from semgauge.io.columns import as_text
from semgauge.io.files import PathLike, read_content
from semgauge.io.grid import Found, find_table, rows_of
from semgauge.io.numbers import real_columns
from semgauge.io.tables import Headings, collect, heading_key, require_filled

PairSource: TypeAlias = PathLike | pd.DataFrame | Mapping[Any, Any] | Iterable[Sequence[Any]]

ENDS = ("query", "target")
_WORDS = {
    "query": ("query", "item", "case", "patient", "subject"),
    "target": ("target", "diagnosis", "disease", "object"),
}
_NAMED = {end: [w + s for w in words for s in (" id", "")] for end, words in _WORDS.items()}
_HOW = "Head their columns query and target."


def read_item_pairs(
    source: PairSource, queries: Collection[str], targets: Collection[str]
) -> pd.DataFrame:
    """`query` and `target`. A file needs no header if its first row names one of those."""
    if not isinstance(source, str | os.PathLike):
        return _in_memory(source)
    known = [set(map(str.casefold, names)) for names in (queries, targets)]

    def has_item(row: list[str]) -> bool:  # so BRCA1 beside BRCA2 is no header
        return len(row) > 1 and (row[0].casefold() in known[0] or row[1].casefold() in known[1])

    content = read_content(source)
    if not (
        found := find_table(content, lambda row: _is_named(row) or has_item(row) or _ends_in(row))
    ):
        raise InputError(f"{source}: found no pairs of a query and a target. {_HOW}")
    if _is_named(found.first) or not has_item(found.first):
        return _table_under(source, found)
    # An earlier row of unknown items may be a pair too, and must not pass for a title.
    width = len(found.first)
    whole = find_table(content, lambda row: len(row) == width and not _is_comment(row)) or found
    rows = {line: row for line, row in rows_of(whole) if not _is_comment(row)}
    if not has_item(whole.first):
        raise InputError(f"{source}, line {min(rows)}: this may be a header or a pair. {_HOW}")
    cells = [[*row, ""][:2] for row in rows.values()]
    pairs = pd.DataFrame(cells, index=list(rows), columns=ENDS, dtype=object)
    require_filled(source, pairs, *ENDS)
    return pairs


def read_rated_items(path: PathLike, rating: str | None, others: Sequence[str]) -> pd.DataFrame:
    """`query`, `target` and `rating`, and then the columns of numbers that `others` name."""
    if not (found := find_table(read_content(path), _ends_in)):
        raise InputError(f"{path}: found no header with the columns item1 and item2.")
    numbers = {"rating": [rating] if rating else RATING} | {f"file: {n}": [n] for n in others}
    table = _table_under(path, found, numbers)
    for name in numbers.keys() - set(table):
        raise InputError(
            f"{path} has no column {numbers[name][0]!r}. Its headings are {some(found.first, 12)}; "
            "name them with the set's `rating` and `published`."
        )
    return table.assign(**dict(zip(numbers, real_columns(path, table, *numbers), strict=True)))


def _ends_in(header: Sequence[str]) -> dict[str, Sequence[str]] | None:
    """The headings of a pair's two items: by name, or like `protein 1` and `protein 2`."""
    if _is_named(header):
        return dict(_NAMED)
    keys = {heading_key(cell): cell for cell in header}
    twins = [
        (cell, keys[key[:-1] + second])
        for first, second in ("12", "ab")
        for key, cell in keys.items()
        # Not ids, such as P00001 and P00002.
        if key.endswith(first) and key[:-1].isalpha() and len(key) > 2 and key[:-1] + second in keys
    ]
    if len(twins) != 1:
        return None
    return {end: [heading] for end, heading in zip(ENDS, twins[0], strict=True)}


def _table_under(
    path: PathLike, found: Found, others: Mapping[str, Sequence[str]] | None = None
) -> pd.DataFrame:
    """`query`, `target` and any of the `others`, from under a header that `_ends_in` knows."""
    pairs = collect(path, found, Headings(_ends_in(found.first) or {}, others or {}))
    if pairs.empty:
        raise InputError(f"{path} lists no pairs.")
    require_filled(path, pairs, *ENDS)
    return pairs


def _is_named(header: Sequence[str]) -> bool:
    return bool(Headings(_NAMED).locate(header))


def _is_comment(row: Sequence[str]) -> bool:
    return row[0].startswith(("#", "```"))


def _in_memory(source: Any) -> pd.DataFrame:
    if isinstance(source, pd.DataFrame):
        header = list(map(str, source.columns))
        ends = _ends_in(header)
        places = Headings(ends).locate(header) if ends else None
        source = source.iloc[:, list(places.values())] if places else source
        source = source.itertuples(index=False)
    rows = list(source.items() if isinstance(source, Mapping) else source)
    is_pair = (isinstance(row, Collection) and not isinstance(row, str | Mapping) for row in rows)
    if not rows or not all(is_pair) or {len(row) for row in rows} != {2}:
        raise InputError(f"pairs: give pairs of a query and a target, or a DataFrame. {_HOW}")
    cells = [[as_text(cell).strip() for cell in row] for row in rows]
    return pd.DataFrame(cells, columns=ENDS, dtype=object)
