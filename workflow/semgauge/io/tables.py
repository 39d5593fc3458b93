"""Users' tables, as people really save them, to frames of text."""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import pandas as pd

from semgauge.errors import InputError
from semgauge.io.files import PathLike
from semgauge.io.grid import Row, rows_from

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Layout:
    """Each column's name here, and the headings that mean it, the preferred one first."""

    required: Mapping[str, Sequence[str]]
    optional: Mapping[str, Sequence[str]] = field(default_factory=dict)

    def locate(self, header: Sequence[str]) -> dict[str, int] | None:
        """Where the columns are, or None if a required one is missing."""
        keys = [heading_key(cell) for cell in header]
        positions: dict[str, int] = {}
        for name, headings in {**self.required, **self.optional}.items():
            present = [keys.index(key) for key in map(heading_key, headings) if key in keys]
            if free := [position for position in present if position not in positions.values()]:
                positions[name] = free[0]
            elif name in self.required:
                return None
        return positions

    def describe(self) -> str:
        shown = (name if name in known else known[0] for name, known in self.required.items())
        return ", ".join(map(repr, shown))


def heading_key(heading: str) -> str:
    """Headings match whatever their case, spacing or punctuation."""
    return re.sub(r"[\W_]+", "", heading.casefold())


def read_table(path: PathLike, *layouts: Layout, hint: str = "") -> pd.DataFrame:
    """The columns of the first layout that fits, as text, indexed by line number."""
    rows = rows_from(path, lambda cells: any(layout.locate(cells) for layout in layouts))
    if rows is None:
        wanted = " or ".join(layout.describe() for layout in layouts)
        raise InputError(f"{path}: found no header with the columns {wanted}. {hint}".strip())
    line, header = next(rows)
    return collect(path, rows, line, header, layouts)


def collect(
    path: PathLike, rows: Iterator[Row], line: int, header: list[str], layouts: Sequence[Layout]
) -> pd.DataFrame:
    """Gather the rows under a header that one of the layouts fits."""
    positions = next(found for layout in layouts if (found := layout.locate(header)))
    keys = [heading_key(cell) for cell in header]
    for position in positions.values():
        if keys.count(keys[position]) > 1:
            raise InputError(
                f"{path}, line {line}: two columns are headed {header[position]!r}. Rename one."
            )
    width = len(header)
    kept = list(positions.values())
    lines: list[int] = []
    columns: list[list[str]] = [[] for _ in kept]
    skipped = 0
    for number, cells in rows:
        if cells == header or (len(cells) == 1 and cells[0].startswith(("#", "```"))):
            skipped += 1
            continue
        if len(cells) > width:
            raise InputError(
                f"{path}, line {number}: {len(cells)} cells under {width} headings. "
                "Quote cells that hold the separator, or add the missing heading."
            )
        cells += [""] * (width - len(cells))
        lines.append(number)
        for column, position in zip(columns, kept, strict=True):
            column.append(cells[position])
    if skipped:
        log.warning("%s: skipped %d comment or repeated header lines", path, skipped)
    return pd.DataFrame(dict(zip(positions, columns, strict=True)), index=lines, dtype=object)


def require_filled(path: PathLike, table: pd.DataFrame, *columns: str) -> None:
    for column in columns:
        empty = table.index[table[column] == ""]
        if len(empty):
            raise InputError(
                f"{path}, line {empty[0]}: the {column} cell is empty. Fill it or delete the row."
            )
