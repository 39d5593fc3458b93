"""What a reader found, as text by role, before anything is checked."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from semgauge.annotations.polarity import NEGATED, is_polarity_heading, polarity
from semgauge.arrays import Ints
from semgauge.io.columns import column_of, constant, joined
from semgauge.notices.notice import Notice

ARGUMENTS = ("argument 1", "argument 2")  # the slots of a relation between two entities


@dataclass
class RawTable:
    """Beside the user's roles there are `file`, `document`, `part`, and flags like `relation`."""

    format: str
    roles: dict[str, pd.Categorical]
    lines: Ints  # 0 where the format has none to count
    columns: dict[str, pd.Categorical] = field(default_factory=dict)  # all of them, by heading
    taken: dict[str, str] = field(default_factory=dict)  # each role's heading
    items: list[str] = field(default_factory=list)  # covered, with or without rows
    texts: dict[str, str] = field(default_factory=dict)  # of documents
    faults: list[str] = field(default_factory=list)  # malformed lines: where, and how
    notices: list[Notice] = field(default_factory=list)
    slots: tuple[str, ...] = ()  # the headings that make up a statement
    row_word: str = "line"

    def role(self, name: str) -> pd.Categorical:
        return self.roles[name] if name in self.roles else constant("", len(self.lines))


def merged(raws: Sequence[RawTable]) -> RawTable:
    if len(raws) == 1:
        return raws[0]

    def stacked(tables: list[dict[str, pd.Categorical]]) -> dict[str, pd.Categorical]:
        blanks = [constant("", len(raw.lines)) for raw in raws]
        return {
            name: joined([table.get(name, b) for table, b in zip(tables, blanks, strict=True)])
            for name in dict.fromkeys(name for table in tables for name in table)
        }

    return RawTable(
        " and ".join(dict.fromkeys(raw.format for raw in raws)),
        stacked([raw.roles for raw in raws]),
        np.concatenate([raw.lines for raw in raws]),
        stacked([raw.columns for raw in raws]),
        {role: heading for raw in raws for role, heading in raw.taken.items()},
        [item for raw in raws for item in raw.items],
        {item: text for raw in raws for item, text in raw.texts.items()},
        [fault for raw in raws for fault in raw.faults],
        [notice for raw in raws for notice in raw.notices],
        max((raw.slots for raw in raws), key=len),
    )


class Collector:
    """Collects what the readers of formats other than tables find, over any number of files."""

    def __init__(self) -> None:
        self.formats: dict[str, None] = {}
        self.items: list[str] = []
        self.texts: dict[str, str] = {}
        self.faults: list[str] = []
        self.notices: list[Notice] = []
        self.rows: list[dict[str, str]] = []
        self._lines: list[int] = []
        self._attributes: list[Mapping[str, str]] = []

    def add(
        self, file: str, line: int, attributes: Mapping[str, str] | None = None, /, **roles: str
    ) -> None:
        """`attributes` stand for a table's other columns, and may state polarity."""
        attributes = attributes or {}
        stated = [
            polarity(key, value) for key, value in attributes.items() if is_polarity_heading(key)
        ]
        if stated:
            roles["negated"] = NEGATED if NEGATED in stated else stated[0]
        self.rows.append({"file": file, **roles})
        self._lines.append(line)
        self._attributes.append(attributes)

    def add_relation(self, file: str, line: int, arguments: Sequence[str], **roles: str) -> None:
        self.add(file, line, dict(zip(ARGUMENTS, arguments, strict=True)), relation="yes", **roles)

    def raw(self) -> RawTable:
        roles, columns = _as_columns(self.rows), _as_columns(self._attributes)
        return RawTable(
            " and ".join(self.formats),
            {name: cells for name, cells in roles.items() if any(cells.categories)},
            np.array(self._lines, dtype=np.int64),
            columns,
            items=self.items,
            texts=self.texts,
            faults=self.faults,
            notices=self.notices,
            slots=ARGUMENTS if "relation" in roles else (),
        )


def _as_columns(rows: Sequence[Mapping[str, str]]) -> dict[str, pd.Categorical]:
    names = dict.fromkeys(name for row in rows for name in row)
    return {name: column_of([row.get(name, "") for row in rows]) for name in names}


def document_name(name: str) -> str:
    """Tools disagree on whether a document's name keeps its .txt."""
    return name.strip().removesuffix(".txt")
