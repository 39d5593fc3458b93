"""Annotations in tables, with or without a header: plain ones, Phenoscape's, GAF and HPOA."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.annotations.headed import ColumnRoles, holds_ids, is_header
from semgauge.annotations.headless import has_id, infer_roles
from semgauge.annotations.polarity import polarity
from semgauge.annotations.raw import RawTable, document_name
from semgauge.annotations.roles import USUAL, Columns, position_of
from semgauge.arrays import Ints
from semgauge.errors import InputError, some, suggest
from semgauge.io.columns import coded, constant, each, parts, recode, where
from semgauge.io.files import Content, plain_name
from semgauge.io.grid import Batch, Found, columns_of, find_table
from semgauge.io.numbers import whole
from semgauge.io.tables import (
    body_of,
    has_row_names,
    is_filled_from,
    require_distinct,
    too_many_cells,
    without_first_column,
)
from semgauge.notices.notice import Notice
from semgauge.ontology.ids import looks_like_id

PHENOSCAPE = (
    *("Character", "Character Label", "State Symbol", "State Label", "Entity ID", "Entity Label"),
    *("Quality ID", "Quality Label", "Related Entity ID", "Related Entity Label"),
)
GAF = (
    *("db", "db_object_id", "db_object_symbol", "qualifier", "go_id", "db_reference", "evidence"),
    *("with_from", "aspect", "db_object_name", "db_object_synonym", "db_object_type", "taxon"),
    *("date", "assigned_by", "annotation_extension", "gene_product_form_id"),
)
_SLOTS = PHENOSCAPE[4::2]
_SUFFIX = re.compile(r"\.[A-Za-z]\w{0,7}$")
_FILE_STRIDE = 1 << 32  # rows are indexed by file * _FILE_STRIDE + line


class Table(NamedTuple):
    name: str
    header: tuple[str, ...]  # empty if there is none
    has_header_row: bool
    found: Found


def stem_of(name: str) -> str:
    """The document that a file is named after."""
    return document_name(_SUFFIX.sub("", plain_name(PurePosixPath(name).name)))


def open_table(content: Content, columns: Columns, *, per_document: bool) -> Table | None:
    """None if the file is no table of annotations."""

    def opens(cells: list[str]) -> bool:
        has_headings = _is_phenoscape(cells) or is_header(cells, columns, per_document=per_document)
        return (has_headings and not has_id(cells)) or bool(_implied_header(cells))

    may_be_prose = per_document and not content.name.lower().endswith((".csv", ".xlsx", ".gz"))
    if may_be_prose and b"\t" not in content.data and not find_table(content, has_id):
        return None
    if found := find_table(content, opens, columns.sheet):
        implied = _implied_header(found.first)
        return Table(content.name, implied or tuple(found.first), not implied, found)
    term = columns.number("term")
    found = find_table(content, has_id, columns.sheet)
    if term is not None and not found:
        found = find_table(content, lambda cells: len(cells) > max(term, 1), columns.sheet)
        if found and any(columns.has(role, found.first) for role in USUAL):
            return Table(content.name, tuple(found.first), True, found)
    if not found:
        return None
    if not 1 < len(found.first) <= len(above := found.above) <= len(found.first) + 3 or (
        above[0].startswith(("#", "!")) or above[0].isdigit() or "" in above[1:]
    ):
        return Table(content.name, (), False, found)
    if term is not None and (headed := find_table(content, above.__eq__, columns.sheet)):
        return Table(content.name, tuple(above), True, headed)
    raise unknown_headings(content.name, above)


def unknown_headings(source: str, header: Sequence[str]) -> InputError:
    return InputError(
        f"{source}: cannot tell the item and the term among the headings "
        f"{some(map(repr, header), 30)}. Name them with --item-column and --term-column, or with "
        "--column item=HEADING --column term=HEADING."
    )


def _is_phenoscape(header: Sequence[str]) -> bool:
    return all(position_of([name], header) is not None for name in ("Character", "State Symbol"))


def _implied_header(cells: list[str]) -> tuple[str, ...]:
    """Of a format that writes none, if this is one of its rows."""
    if 15 <= len(cells) <= len(GAF) and (
        re.fullmatch(r"GO:\d{7}", cells[4]) or cells[12].startswith(("taxon:", "NCBITaxon:"))
    ):
        return GAF
    if not 5 <= len(cells) <= len(PHENOSCAPE):
        return ()
    names_a_term = any(looks_like_id(cell.lstrip("(")) for cell in cells[4::2])
    is_row = cells[0].isdigit() and cells[2].isalnum() and not cells[1] and names_a_term
    return PHENOSCAPE if is_row else ()


def read_tables(
    source: str, tables: Sequence[Table], columns: Columns, *, per_document: bool
) -> RawTable:
    """Tables with one header are read as one, since a corpus may have thousands."""
    header, has_header_row = tables[0].header, tables[0].has_header_row
    grid = columns_of(_batches(tables), len(header or tables[0].found.first))
    place = f"{tables[0].name}, line {grid.index[0]}"
    body = body_of(source, grid, header if has_header_row else (), len(tables))
    if has_header_row and _has_row_names(body, header, columns):
        body = without_first_column(body)
    overlong = is_filled_from(body, len(header) or body.shape[1])
    faults = [
        f"{tables[body.index[row] // _FILE_STRIDE].name}, line {body.index[row] % _FILE_STRIDE}: "
        + too_many_cells(body, row, header)
        for row in np.flatnonzero(overlong).tolist()
    ]
    body = body[~overlong] if faults else body
    files, lines = np.divmod(body.index.to_numpy(), _FILE_STRIDE)
    raw = read_grid(source, header, body, columns, per_document=per_document, place=place)
    raw.lines, raw.faults = lines, faults
    raw.roles["file"] = coded(files, (table.name for table in tables))
    if "item" not in raw.roles:
        raw.items = [stem_of(table.name) for table in tables]
        raw.roles["item"], raw.taken["item"] = (
            coded(files, raw.items),
            "the file's name",
        )
    return raw


def _batches(tables: Sequence[Table]) -> Iterator[Batch]:
    lines: list[Ints] = []
    rows: list[Sequence[str]] = []
    for number, table in enumerate(tables):
        for batch in table.found.batches:
            lines.append(batch.lines + number * _FILE_STRIDE)
            rows.extend(batch.rows)
            if len(rows) > 10_000:
                yield Batch(np.concatenate(lines), rows)
                lines, rows = [], []
    if rows:
        yield Batch(np.concatenate(lines), rows)


def _has_row_names(body: pd.DataFrame, header: Sequence[str], columns: Columns) -> bool:
    named = columns.chosen("term", header, numbers=False)
    term = next(iter(columns.usual("term", header)), None) if named is None else named
    if term is None or not has_row_names(body, len(header)):
        return False
    return holds_ids(body[term + 1]) and not holds_ids(body[term])


def read_grid(
    source: str,
    header: Sequence[str],
    body: pd.DataFrame,
    columns: Columns,
    *,
    per_document: bool = False,
    place: str = "",
) -> RawTable:
    """The roles of a table's numbered columns, wherever it came from."""
    notices: list[Notice] = []
    if _is_phenoscape(header):
        kind, cast = "Phenoscape table", _phenoscape_roles(source, header, columns)
    elif header is GAF:
        kind, cast = "GAF", {"item": 1, "term": 4, "negated": 3}
        cast |= {r: n for r in columns.named if (n := columns.chosen(r, header)) is not None}
    elif header:
        found = ColumnRoles(source, header, body, columns)
        kind, cast, notices = "table", found.roles, found.notices
        if position_of(["database_id"], header) == 0 and position_of(["qualifier"], header) == 2:
            kind, cast = "HPOA", {"negated": 2} | cast
    else:
        kind, cast = "table with no header", infer_roles(body, columns, per_document=per_document)
        header = [str(number) for number in range(1, body.shape[1] + 1)]
    cast = {r: n for r, n in cast.items() if columns.named.get(r, ("",)) != ("none",)}
    if "term" not in cast and columns.needs_terms:
        raise unknown_headings(source, header)
    require_distinct(place or source, header, list(cast.values()))
    raw = RawTable(
        kind,
        {role: body[position].array for role, position in cast.items()},
        body.index.to_numpy(),
        {heading: body[n].array for n, heading in enumerate(header) if heading},
        {role: header[position] for role, position in cast.items()},
        notices=notices,
    )
    _derive_roles(raw)
    return raw


def _phenoscape_roles(source: str, header: Sequence[str], columns: Columns) -> dict[str, int]:
    wanted = columns.named.get("term", _SLOTS[:1])
    if (term := position_of(wanted, header)) is None:
        advice = suggest(wanted[0], _SLOTS)
        raise InputError(f"{source}: a Phenoscape table has no column {wanted[0]!r}. {advice}")
    names = {"character": "Character", "state": "State Symbol", "about": "Character Label"}
    found = {role: position_of([name], header) for role, name in names.items()}
    found |= {"context": position_of(["State Label"], header), "term": term}
    for role in ("score", "rank", "annotator"):
        found[role] = position_of([*columns.named.get(role, ()), role], header)
    return {role: position for role, position in found.items() if position is not None}


def _derive_roles(raw: RawTable) -> None:
    """Those that come from two columns, or from a column and its heading."""
    roles = raw.roles
    if "negated" in roles:
        roles["negated"] = recode(roles["negated"], lambda v: polarity(raw.taken["negated"], v))
    if "length" in roles:
        starts, lengths = (each(roles[name], whole, np.int64) for name in ("start", "length"))
        codes, ends = pd.factorize(np.where(np.minimum(starts, lengths) < 0, -1, starts + lengths))
        roles["end"] = coded(codes, (str(end) * (end >= 0) for end in ends.tolist()))
    if "character" in roles:
        roles["item"], roles["group"] = (
            _paired(roles["character"], "_", roles["state"]),
            roles["character"],
        )
        roles["underscored"] = constant("", len(raw.lines))
        if roles.keys() >= {"about", "context"}:
            roles["context"] = _paired(roles["about"], ": ", roles["context"])
        raw.slots = tuple(h for h in raw.columns if position_of(_SLOTS, [h]) is not None)
        raw.taken = {"item": "Character and State Symbol", "term": raw.taken["term"]}
    if "document" in roles:
        roles["document"], roles["part"] = recode(roles["document"], document_name), roles["item"]
        roles.setdefault("group", roles["document"])
        both = _paired(roles["document"], "/", roles["part"])
        if len(np.unique(both.codes)) > len(np.unique(roles["part"].codes)):
            roles["item"] = both


def _paired(first: pd.Categorical, joint: str, second: pd.Categorical) -> pd.Categorical:
    """Empty unless both are filled."""
    (codes, firsts), (other_codes, seconds) = parts(first), parts(second)
    filled = where(first) & where(second)
    keys = np.where(filled, codes.astype(np.int64) * len(seconds) + other_codes, -1)
    picked, distinct = pd.factorize(keys)
    pairs = (divmod(key, len(seconds)) for key in distinct.tolist())
    return coded(picked, (f"{firsts[a]}{joint}{seconds[b]}" if a >= 0 else "" for a, b in pairs))
