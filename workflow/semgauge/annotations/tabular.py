"""Annotations in tables: plain items, spans with offsets, and the Phenoscape layout."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import pandas as pd

from semgauge.annotations.cells import looks_like_id, terms_in
from semgauge.annotations.model import Mention, document_name, format_spans
from semgauge.errors import InputError, suggest
from semgauge.io.files import PathLike
from semgauge.io.grid import rows_from
from semgauge.io.numbers import whole_column
from semgauge.io.tables import Layout, collect, heading_key, require_filled

log = logging.getLogger(__name__)

PHENOSCAPE_HEADER = (
    "Character",
    "Character Label",
    "State Symbol",
    "State Label",
    "Entity ID",
    "Entity Label",
    "Quality ID",
    "Quality Label",
    "Related Entity ID",
    "Related Entity Label",
)
_PHENOSCAPE_TERM_COLUMNS = PHENOSCAPE_HEADER[4::2]
_DOCUMENT = ("document id", "doc id", "pmid", "pmcid", "document", "doc", "file", "filename")
_ITEM = ("item id", "item", "sentence id", "text id", "sample id", "subject id", "sample")
_TERM = (
    *("term id", "concept id", "class id", "ontology id", "entity id", "curie", "iri", "term"),
    *("terms", "ontology term", "concept", "class", "identifier", "annotation", "prediction"),
)
_OPTIONAL = {
    "start": ("start", "begin", "start offset", "offset start", "span start", "char start"),
    "end": ("end", "stop", "end offset", "offset end", "span end", "char end"),
    "spans": ("spans", "offsets", "span"),
    "text": ("text", "mention", "covered text"),
    "group": ("group",),
}


@dataclass(frozen=True)
class Columns:
    """Headings to use ahead of the usual ones. `term` also picks a Phenoscape table's column."""

    item: str | None = None
    term: str | None = None

    @property
    def plain(self) -> Layout:
        items = ((self.item,) if self.item else ()) + _ITEM + _DOCUMENT + ("id",)
        return Layout(
            {"item": items, "term": ((self.term,) if self.term else ()) + _TERM}, _OPTIONAL
        )

    @property
    def phenoscape(self) -> Layout:
        wanted = self.term or "Entity ID"
        return Layout({"character": ["Character"], "state": ["State Symbol"], "term": [wanted]})


def read_tabular(path: PathLike, columns: Columns) -> Iterator[Mention] | None:
    """The table's mentions, or None if the file is no annotation table."""
    phenoscape = Columns().phenoscape

    def is_first(cells: list[str]) -> bool:
        is_header = columns.plain.locate(cells) or phenoscape.locate(cells)
        return bool(is_header or columns.phenoscape.locate(cells) or _is_phenoscape_row(cells))

    rows = rows_from(path, is_first)
    if rows is None:
        return None
    line, header = next(rows)
    if _is_phenoscape_row(header):  # CharaParser writes no header
        rows, header = chain([(line, header)], rows), list(PHENOSCAPE_HEADER)
    if columns.phenoscape.locate(header):
        return _phenoscape(path, collect(path, rows, line, header, [columns.phenoscape]))
    if phenoscape.locate(header):
        advice = suggest(str(columns.term), _PHENOSCAPE_TERM_COLUMNS)
        raise InputError(f"{path}: a Phenoscape table has no column {columns.term!r}. {advice}")
    table = collect(path, rows, line, header, [columns.plain])
    named = [name for name in (columns.item, columns.term) if name]
    if absent := [name for name in named if heading_key(name) not in map(heading_key, header)]:
        log.warning("%s has no column %s; using the usual headings", path, absent[0])
    return _plain(path, table)


def _is_phenoscape_row(cells: list[str]) -> bool:
    if not 5 <= len(cells) <= len(PHENOSCAPE_HEADER):
        return False
    names_a_term = any(looks_like_id(cell.lstrip("(")) for cell in cells[4::2])
    return cells[0].isdigit() and cells[2].isalnum() and not cells[1] and names_a_term


def _phenoscape(path: PathLike, table: pd.DataFrame) -> Iterator[Mention]:
    require_filled(path, table, "character", "state")
    for character, state, cell in table.itertuples(index=False):
        for term, underscored in terms_in(cell) or [("", False)]:
            yield Mention(f"{character}_{state}", term, group=character, underscored=underscored)


def _plain(path: PathLike, table: pd.DataFrame) -> Iterator[Mention]:
    require_filled(path, table, "item")
    spans = _spans(path, table)
    items = table["item"].map(document_name) if spans else table["item"]
    blank = [""] * len(table)
    texts, groups = table.get("text", blank) if spans else blank, table.get("group", blank)
    rows = zip(items, table["term"], spans or blank, texts, groups, strict=True)
    for item, cell, offsets, text, group in rows:
        for term, _ in terms_in(cell) or [("", False)]:
            yield Mention(item, term, offsets, text, group)


def _spans(path: PathLike, table: pd.DataFrame) -> list[str] | None:
    if ("start" in table) != ("end" in table):
        raise InputError(f"{path}: offsets need both a 'start' and an 'end' column. Rename them.")
    annotated = table[table["term"] != ""]
    if "start" in table:
        starts, ends = (whole_column(path, annotated, name).tolist() for name in ("start", "end"))
        fragments = [[pair] for pair in zip(starts, ends, strict=True)]
    elif "spans" in table:
        fragments = [_fragments(path, line, cell) for line, cell in annotated["spans"].items()]
    else:
        return None
    formatted = {
        line: format_spans(f"{path}, line {line}", found)
        for line, found in zip(annotated.index, fragments, strict=True)
    }
    return [formatted.get(line, "") for line in table.index]


def _fragments(path: PathLike, line: int, cell: str) -> list[tuple[int, int]]:
    numbers = [int(digits) for digits in re.findall(r"\d{1,18}", cell)]
    if len(numbers) % 2 or re.search(r"[^\W\d]|^-", cell):
        raise InputError(f"{path}, line {line}: write the spans {cell!r} like 3-9 or 3-9;12-20.")
    return list(zip(numbers[::2], numbers[1::2], strict=True))
