"""A result's tables as a person reads them on a terminal: the main columns, under words."""

from collections.abc import Iterator, Sequence

import pandas as pd

from semgauge.cli.grid import Column, grid, wrapped
from semgauge.errors import counting
from semgauge.io.styles import rounded
from semgauge.io.terminal import one_line
from semgauge.privacy import WITHHELD
from semgauge.scoring.headings import heading_of

MAX_ROWS = 500
_RANKED_TOGETHER = ("metric", "namespace")
_NOT_IN_A_RANKING = (
    *("exact_precision", "exact_recall", "ser", "chance", "gold", "predicted", "units"),
    *("relations", "matching", "average"),
)
_OF_A_HIT = ["query", "target", "score", "rank"]


def readable(name: str, table: pd.DataFrame, width: int) -> str:
    """`name` is the table's in protocol/tables.py, or `similarity`."""
    if table.empty:
        return "The table has no rows.\n"
    table = table.drop(columns="doubts", errors="ignore")  # the summary gives them in full
    layout = {
        "systems": _ranking,
        "breakdown": _breakdown,
        "reliability": _reliability,
        "hits": _hits,
        "similarity": _similarity,
    }[name]
    return "\n\n".join(layout(table, width)) + "\n"


def _ranking(table: pd.DataFrame, width: int) -> Iterator[str]:
    first = ["rank", "system", "f1"]
    for metric, rows in _by_metric(table):
        rest = rows.columns.drop([*first, *_NOT_IN_A_RANKING], errors="ignore")
        yield _titled(f"Systems, scored by {metric}", _columns(rows[[*first, *rest]]), 2, width)


def _reliability(table: pd.DataFrame, width: int) -> Iterator[str]:
    yield _titled("Agreement between the annotators", _columns(table), 1, width)


def _similarity(table: pd.DataFrame, width: int) -> Iterator[str]:
    """Its headings are metrics' names, which stay as they were typed."""
    columns = [_column(name, values, name) for name, values in table.head(MAX_ROWS).items()]
    yield _titled("", columns, 2, width)
    yield from _if_cut(len(table), width)


def _hits(table: pd.DataFrame, width: int) -> Iterator[str]:
    for metric, rows in _by_metric(table):
        shown = rows.head(MAX_ROWS)
        if "side" in rows:
            for _, own in shown.groupby(["query", "target"], sort=False):
                yield _matches(own, metric, width)
        else:
            yield _titled(f"Targets, scored by {metric}", _columns(shown), 2, width)
        yield from _if_cut(len(rows), width)


def _matches(rows: pd.DataFrame, metric: str, width: int) -> str:
    """Of one query and one target. An id and its label share a cell, which can wrap."""
    query, target, score, rank = (_cell(rows[name].iloc[0], name) for name in _OF_A_HIT)
    title = f"{query} and {target}: {score or 'no score'} by {metric}"
    terms = rows[["side"]].assign(
        term=rows["term"] + " " + rows["label"],
        matched_term=rows["matched_term"] + " " + rows["matched_label"],
        similarity=rows["similarity"],
    )
    return _titled(f"{title}, rank {rank}" if rank else title, _columns(terms), 2, width)


def _breakdown(table: pd.DataFrame, width: int) -> Iterator[str]:
    """A row for each part, the largest first."""
    # Withheld values look alike, so each of their rows is a part of its own.
    keys = table.columns.intersection(["system", "by", "value", *_RANKED_TOGETHER])
    is_unclear = table.duplicated(keys) | (table["value"] == WITHHELD)
    table = table.assign(part=table["value"].mask(is_unclear, WITHHELD + table.index.astype(str)))
    for by, own in table.groupby("by", sort=False):
        for metric, rows in _by_metric(own.sort_values("gold", ascending=False, kind="stable")):
            parts = rows.drop_duplicates("part")
            without_gold = parts[
                rows.groupby("part")["gold"].transform("max").loc[parts.index] == 0
            ]
            parts = parts.drop(without_gold.index)
            shown = parts.head(MAX_ROWS).set_index("part")
            names = [rounded(row.label) or row.value for row in shown.itertuples()]
            if table["system"].nunique() == 1:
                title = f"Scores for each {by}, by {metric}"
                shown["precision"] = shown["precision"].where(shown["predicted"] > 0)
                scores = _columns(shown.drop(columns=["system", "by", "value", "label"]))
            else:
                title = f"F1 for each {by}, by {metric}. --output saves its interval too."
                scores = _side_by_side(rows, shown.index)
            yield _titled(title, [Column(str(by), names), *scores], 1, width)
            yield from _if_cut(len(parts), width)
            if len(without_gold):
                more = counting(len(without_gold), "more part")
                note = f"No gold annotation lies in {more}; --output saves every part."
                yield "\n".join(wrapped(note, width))


def _side_by_side(rows: pd.DataFrame, parts: pd.Index) -> list[Column]:
    # The gold count is a range if the systems are scored on different items.
    gold = rows.groupby("part", sort=False)["gold"].agg(["min", "max"]).loc[parts].to_numpy()
    counts = [f"{low:.10g}" + (f" to {high:.10g}" if high > low else "") for low, high in gold]
    scores = rows.pivot(index="part", columns="system", values="f1").loc[parts]
    return [
        Column(heading_of("gold"), counts, is_number=True),
        *(Column(str(name), list(map(rounded, f1)), is_number=True) for name, f1 in scores.items()),
    ]


def _by_metric(table: pd.DataFrame) -> Iterator[tuple[str, pd.DataFrame]]:
    """Scores under different metrics, or in different namespaces, cannot be compared."""
    keys = [name for name in _RANKED_TOGETHER if name in table]
    for values, rows in table.groupby(keys, sort=False, dropna=False):
        yield " in ".join(filter(None, map(rounded, values))), rows.drop(columns=keys)


def _columns(table: pd.DataFrame) -> list[Column]:
    """A value's limits go into its cell."""
    columns = {name: _column(name, values, heading_of(name)) for name, values in table.items()}
    for name in table:
        if {f"{name}_low", f"{name}_high"} <= columns.keys():
            ends = (columns.pop(f"{name}_{end}").cells for end in ("low", "high"))
            limits = [f" ({low} to {high})" if low else "" for low, high in zip(*ends, strict=True)]
            heading, values, _ = columns[name]
            longest = max(map(len, limits))
            cells = [value + own.ljust(longest) for value, own in zip(values, limits, strict=True)]
            columns[name] = Column(f"{heading} (95% interval)", cells, is_number=True)
    return list(columns.values())


def _column(name: str, values: pd.Series, heading: str) -> Column:
    cells = [_cell(value, name) for value in values]
    return Column(heading, cells, pd.api.types.is_numeric_dtype(values))


def _cell(value: object, column: str) -> str:
    """Tied targets share a rank, such as 1.5."""
    return f"{value:.10g}" if column == "rank" and pd.notna(value) else rounded(value, column)


def _titled(title: str, columns: Sequence[Column], keys: int, width: int) -> str:
    """The first `keys` columns say what a row is."""
    above = wrapped(one_line(title), width) if title else []
    return "\n".join([*above, *grid(columns, keys, width)])


def _if_cut(rows: int, width: int) -> Iterator[str]:
    if rows > MAX_ROWS:
        note = f"Those are the first {MAX_ROWS} of {rows:,} rows. --format text prints them all."
        yield "\n".join(wrapped(note, width))
