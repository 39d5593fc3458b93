"""DataFrames, dicts and lists of records, from Python or from JSON, as tables."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from semgauge.annotations.headed import is_header
from semgauge.annotations.raw import RawTable
from semgauge.annotations.roles import Columns
from semgauge.annotations.tabular import read_grid, unknown_headings
from semgauge.errors import InputError
from semgauge.io.columns import as_text, coded, constant, objects
from semgauge.io.grid import PADDING
from semgauge.io.tables import heading_key
from semgauge.ontology.ids import looks_like_id

Record = dict[str, Any]

_LISTS = (list, tuple, set, frozenset, np.ndarray)
_OF_ANNOTATIONS = ("annotations", "entities", "mentions", "spans", "terms", "predictions")
_MAX_DEPTH = 6


def read_frame(source: str, frame: pd.DataFrame, columns: Columns) -> RawTable:
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    cells = [column.to_numpy() for _, column in frame.items()]
    if any(_has_records(column) for column in cells):
        return read_records(source, frame.to_dict("records"), columns)
    is_numbered = list(frame.columns) == list(range(frame.shape[1]))
    header = [] if is_numbered else [str(heading).strip() for heading in frame.columns]
    raw = _read(source, "DataFrame", header, cells, np.arange(1, len(frame) + 1), columns)
    if (heading := raw.taken.get("term")) in header:  # pandas reads both NA and a blank as NaN
        is_nan = pd.isna(cells[header.index(heading)])[raw.lines - 1]
        if is_nan.any():
            raw.roles["nan"] = coded(is_nan.astype(np.int8), ["", "yes"])
    return raw


def read_records(
    source: str, records: Iterable[object], columns: Columns, item: str | None = None
) -> RawTable:
    """`item` names what the records are about, if they do not say."""
    listed = list(map(_as_record, records))
    if listed and all(isinstance(record, list | tuple) for record in listed):
        return read_frame(source, pd.DataFrame(listed), columns)
    rows, lines = [], []
    for number, record in enumerate(listed, 1):
        if isinstance(record, str) and item:
            record = {"term": record}
        if not isinstance(record, Mapping):
            raise InputError(
                f"{source}, record {number}: expected keys such as 'item' and 'term', "
                f"not {str(record)[:60]!r}."
            )
        for row in _flattened({str(key): value for key, value in record.items()}, columns):
            rows.append(row)
            lines.append(number)
    header = list(dict.fromkeys(key for row in rows for key in row))
    cells = [objects(row.get(key) for row in rows) for key in header]
    if item and not columns.has("item", [key for key in header if key != "id"]):
        header, cells = ["item", *header], [objects([item] * len(rows)), *cells]
        header = _with_term_for_id(header, cells, columns)
    return _read(source, "records", header, cells, np.array(lines, dtype=np.int64), columns)


def read_mapping(source: str, mapping: Mapping[Any, Any], columns: Columns) -> RawTable:
    """From item to a term, to terms, to terms with their scores, or to records."""
    is_table = {"item", "term"} <= mapping.keys() and np.ndim(mapping["item"])
    if is_table and len({np.shape(column) for column in mapping.values()}) == 1:
        return read_frame(source, pd.DataFrame(mapping), columns)
    records = [
        {"item": item, **row} for item, found in mapping.items() for row in _rows_of_item(found)
    ]
    raw = read_records(source, records, columns)
    raw.format = "mapping"
    return raw


def _rows_of_item(found: object) -> list[Record]:
    if isinstance(found, Mapping) and found and all(map(looks_like_id, map(str, found))):
        return [{"term": term, "score": score} for term, score in found.items()]
    rows = []
    for entry in map(_as_record, found if isinstance(found, _LISTS) else [found]):
        if isinstance(entry, Mapping):
            rows.append(_as_annotation(dict(entry)))
        elif isinstance(entry, list | tuple) and len(entry) == 2 and isinstance(entry[1], Real):
            rows.append({"term": entry[0], "score": entry[1]})
        else:
            rows.append({"term": entry})
    return rows or [{"term": None}]


def _read(
    source: str,
    kind: str,
    header: list[str],
    cells: Sequence[Any],
    lines: Any,
    columns: Columns,
) -> RawTable:
    if not len(lines):
        return RawTable(kind, {}, lines)
    body = pd.DataFrame(dict(enumerate(map(_as_column, cells))), index=lines, copy=False)
    empty = np.logical_and.reduce([(body[n] == "").to_numpy() for n in body.columns])
    raw = read_grid(source, header, body[~empty] if empty.any() else body, columns)
    if "item" not in raw.roles or (
        raw.format == "table"
        and not is_header(header, columns, per_document=False)
        and columns.number("term") is None
    ):
        raise unknown_headings(source, header)
    raw.roles["file"] = constant(source, len(raw.lines))
    raw.format, raw.row_word = kind, "row" if kind == "DataFrame" else "record"
    return raw


def _as_column(cells: Any) -> pd.Categorical:
    try:
        codes, values = pd.factorize(cells)
    except TypeError:  # lists have no hash
        codes, values = np.arange(len(cells)), cells
    return coded(codes, [*(as_text(value).strip(PADDING) for value in values.tolist()), ""])


def _has_records(cells: Any) -> bool:
    if cells.dtype != object:
        return False
    first = next((cell for cell in cells if isinstance(cell, str) or np.size(cell)), None)
    return isinstance(first, Mapping) or _is_list_of_records(first)


def _is_list_of_records(value: object) -> bool:
    return isinstance(value, list | tuple) and bool(value) and isinstance(value[0], Mapping)


def _as_record(record: Any) -> Any:
    if dataclasses.is_dataclass(record) and not isinstance(record, type):
        return dataclasses.asdict(record)
    return record._asdict() if hasattr(record, "_asdict") else record


def _as_annotation(record: Record) -> Record:
    """Inside an item, `id` is the term's if it looks like one."""
    return dict(
        zip(
            _with_term_for_id(list(record), [[v] for v in record.values()], Columns()),
            record.values(),
            strict=True,
        )
    )


def _with_term_for_id(header: list[str], cells: Sequence[Any], columns: Columns) -> list[str]:
    def is_term(heading: str, values: Any) -> bool:
        return heading.lower() == "id" and any(looks_like_id(str(value)) for value in values[:20])

    if columns.has("term", header) or columns.named.get("term"):
        return header
    return ["term id" if is_term(h, c) else h for h, c in zip(header, cells, strict=True)]


def _flattened(record: Record, columns: Columns, depth: int = 0) -> Iterator[Record]:
    """One row per innermost record, with the fields of those around it."""
    if depth > _MAX_DEPTH:
        raise InputError(f"Records are nested deeper than the limit of {_MAX_DEPTH}. Flatten them.")
    flat: Record = {}
    for key, value in record.items():
        if isinstance(value, Mapping) and value and all(map(looks_like_id, map(str, value))):
            flat[key] = _rows_of_item(value)
        elif isinstance(value, Mapping):  # `term: {id, label}` gives `term id` and `term label`
            is_extent = heading_key(key) in ("span", "location", "offsets")
            flat |= {str(k) if is_extent else f"{key} {k}": inner for k, inner in value.items()}
        else:
            flat[key] = value
    _pair_up_lists(flat, columns)
    nested = [key for key, value in flat.items() if _is_list_of_records(value)]
    if not nested:
        yield {key: value for key, value in flat.items() if not _is_empty_list(value)} or flat
        return
    key = min(nested, key=lambda name: name.lower() not in _OF_ANNOTATIONS)
    outer = {name: value for name, value in flat.items() if name not in nested}
    for inner in flat[key]:
        if not isinstance(inner, Mapping):
            inner = {"term": inner}
        own = _as_annotation({str(name): value for name, value in inner.items()})
        if "text" in outer and "text" in own:
            own["mention"] = own.pop("text")
        if "id" in outer and "id" in own:
            own["annotation number"] = own.pop("id")
        yield from _flattened(outer | own, columns, depth + 1)


def _is_empty_list(value: object) -> bool:
    return isinstance(value, list | tuple) and not value


def _pair_up_lists(record: Record, columns: Columns) -> None:
    """A list of terms beside a list of their scores."""
    keys = list(record)
    if not any(isinstance(value, list | tuple) for value in record.values()):
        return
    terms, scores = (columns.usual(role, keys)[:1] for role in ("term", "score"))
    lists = [record[keys[position]] for position in terms + scores]
    if len(lists) == 2 and all(
        isinstance(v, list | tuple) and len(v) == len(lists[0]) for v in lists
    ):
        del record[keys[scores[0]]]
        record[keys[terms[0]]] = [{"term": t, "score": s} for t, s in zip(*lists, strict=True)]
