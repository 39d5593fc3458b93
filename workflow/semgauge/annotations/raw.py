"""What a reader found, as text by role, before anything is checked."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from semgauge.annotations.layout import ANY_KEY, Layout
from semgauge.annotations.roles.choices import heading_for, matching
from semgauge.arrays import Bools, Ints
from semgauge.io.columns import column_of, constant, joined, where
from semgauge.io.files import plain_name
from semgauge.io.tables import heading_key
from semgauge.notices.notice import Notice

ARGUMENTS = ("argument 1", "argument 2")  # the slots of a relation between two entities
_BY_ROW = ("roles", "columns", "nans", "untrimmed")
_SUFFIX = re.compile(r"\.[A-Za-z]\w{0,7}$")


class Entity(NamedTuple):
    """As a standoff `T` line defines it."""

    type: str
    spans: str
    text: str


Entities = Mapping[str, Mapping[str, Entity]]  # by document, and then by key, such as T1


@dataclass
class RawTable:
    """A file's one flat table. A format with a reader of its own comes with its roles filled."""

    format: str
    # Beside the user's roles there are `file`, `document`, `part`, and flags like `relation`.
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
    has_own_reader: bool = False
    layout: Layout = field(default_factory=Layout)  # as far as it is known
    spare: tuple[str, ...] = ()  # the columns that lie past the last heading
    nans: dict[str, Bools] = field(default_factory=dict)  # pandas reads NA and a blank alike
    untrimmed: dict[str, pd.Categorical] = field(default_factory=dict)  # offsets count padding
    given_entities: Entities = field(default_factory=dict)  # those of .a1 files
    sentences: pd.DataFrame | None = None  # its units, in order, if its rows come from token tags

    def role(self, name: str) -> pd.Categorical:
        return self.roles[name] if name in self.roles else constant("", len(self.lines))

    def at(self, rows: Ints) -> "RawTable":
        def picked(table: Mapping[str, Any]) -> dict[str, Any]:
            return {name: cells[rows] for name, cells in table.items()}

        by_row = {name: picked(getattr(self, name)) for name in _BY_ROW}
        return replace(self, lines=self.lines[rows], **by_row)  # type: ignore[arg-type]

    def heading_for(self, name: str) -> str | None:
        """As a layout writes it: whole, or its last keys, which mean those nearest to the rows."""
        found = matching(name, list(self.columns))
        if self.row_word != "record":
            return heading_for(name, list(self.columns))
        if found and heading_key(found[0]) == heading_key(name):
            return found[0]
        first = next((key for key in self.layout.row_path.split(".") if key != ANY_KEY), "")
        inner = [one for one in found if one.startswith(first)]
        return min(inner, key=lambda one: one.count("."), default=None)

    def meeting(self, rules: Sequence[Mapping[str, str]]) -> Bools:
        """The rows that meet any of a layout's rules. A column that the file lacks is empty."""
        met = np.zeros(len(self.lines), dtype=bool)
        for rule in rules:
            meets = np.ones(len(met), dtype=bool)
            for name, pattern in rule.items():
                heading = self.heading_for(name)
                cells = self.columns[heading] if heading else constant("", len(met))
                meets &= where(cells, re.compile(pattern, re.IGNORECASE | re.DOTALL).fullmatch)
            met |= meets
        return met

    def place(self, row: int) -> str:
        line = self.lines[row]
        place = f"{self.row_word} {line}" if line else f"document {self.role('item')[row]}"
        return f"{self.role('file')[row]}, {place}"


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
        raws[0].row_word,
        given_entities={name: given for raw in raws for name, given in raw.given_entities.items()},
    )


class Collector:
    """Collects what the readers of formats other than tables find, over any number of files."""

    def __init__(self) -> None:
        self.formats: dict[str, None] = {}
        self.items: list[str] = []
        self.texts: dict[str, str] = {}
        self.given_entities: dict[str, dict[str, Entity]] = {}
        self.faults: list[str] = []
        self.notices: list[Notice] = []
        self.rows: list[dict[str, str]] = []
        self._lines: list[int] = []
        self._attributes: list[Mapping[str, str]] = []

    def add(
        self, file: str, line: int, attributes: Mapping[str, str] | None = None, /, **roles: str
    ) -> None:
        """`attributes` stand for a table's other columns."""
        self.rows.append({"file": file, **roles})
        self._lines.append(line)
        self._attributes.append(attributes or {})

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
            has_own_reader=True,
            given_entities=self.given_entities,
        )


def _as_columns(rows: Sequence[Mapping[str, str]]) -> dict[str, pd.Categorical]:
    names = dict.fromkeys(name for row in rows for name in row)
    return {name: column_of([row.get(name, "") for row in rows]) for name in names}


def document_name(name: str) -> str:
    """Tools disagree on whether a document's name keeps its .txt."""
    return name.strip().removesuffix(".txt")


def stem_of(name: str) -> str:
    """The document that a file is named after."""
    return document_name(_SUFFIX.sub("", plain_name(PurePosixPath(name).name)))


def suffix_of(name: str) -> str:
    return PurePosixPath(plain_name(name)).suffix.lower()
