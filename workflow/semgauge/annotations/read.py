"""Annotations from a file, a folder or an archive, or from a DataFrame, a dict or records."""

import hashlib
import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import pandas as pd

from semgauge.annotations.check import check
from semgauge.annotations.folders import read_folder
from semgauge.annotations.formats import Gathering
from semgauge.annotations.in_memory import read_frame, read_mapping, read_records
from semgauge.annotations.model import Annotations
from semgauge.annotations.raw import RawTable
from semgauge.annotations.roles import OFF, USUAL, Columns, position_of
from semgauge.arguments import Pairs, Several
from semgauge.errors import InputError
from semgauge.io.bundles import Member, open_bundle
from semgauge.io.files import Content, PathLike
from semgauge.io.grid import is_workbook
from semgauge.io.memory import without_garbage_collection
from semgauge.io.provenance import Origin
from semgauge.notices.codes import Code
from semgauge.notices.notice import OPTIONS, Notice, announce, totalled

log = logging.getLogger(__name__)

Source: TypeAlias = PathLike | Annotations | pd.DataFrame | Mapping[Any, Any] | Iterable[Any]

_FORMATS = (
    "Expected a table with the columns 'item' and 'term' (name others with --item-column and "
    "--term-column, or --column), Phenoscape, GAF, HPOA, JSON records, phenopackets, standoff, "
    "Knowtator, PubTator or BioC."
)


def read_annotations(
    path: Source,
    *,
    item_column: str | None = None,
    term_column: str | None = None,
    column: Pairs = None,
    sheet: str | None = None,
    slot: Several = None,
) -> Annotations:
    """Read a file, folder or archive; or check a DataFrame, a dict or records in the same way."""
    annotations = load(path, Columns.given(column, item_column, term_column, sheet, slot))
    announce([*annotations.notices, *unmatched_headings([annotations])])
    return annotations


@without_garbage_collection()
def load(source: Source, columns: Columns, name: str = "the annotations") -> Annotations:
    """`name` stands in messages for a source that has no path. Notices are left to the caller."""
    if isinstance(source, Annotations):
        return source
    origin, may_have_sheets = None, False
    if isinstance(source, str | os.PathLike):
        name = str(source)
        bundle = open_bundle(source)
        may_have_sheets = not isinstance(bundle, Content) or is_workbook(bundle)
        raw, origin = _read_bundle(source, bundle, columns)
    elif isinstance(source, pd.DataFrame):
        raw = read_frame(name, source, columns)
    elif isinstance(source, Mapping | pd.Series):
        raw = read_mapping(
            name, source if isinstance(source, Mapping) else _by_index(source), columns
        )
    elif isinstance(source, Iterable):
        raw = read_records(name, source, columns)
    else:
        raise InputError(
            f"{name}: give a path, a DataFrame, a dict or records, not {source!r:.60}."
        )
    raw.notices = totalled(notice._replace(source=name) for notice in raw.notices)
    named = [
        role
        for role, names in columns.named.items()
        if raw.taken.get(role) and position_of(names, list(raw.columns)) is not None
    ]
    annotations = check(name, raw, named)
    if origin and log.isEnabledFor(logging.INFO):
        taken = ", ".join(
            f"{role}: {heading}" for role, heading in sorted(raw.taken.items(), key=_in_order)
        )
        log.info("%s: %s%s; %r", name, raw.format, f" ({taken})" * bool(taken), annotations)
    asked = (heading for names in columns.named.values() for heading in names)
    headings = tuple(heading for heading in asked if heading.lower() != OFF)
    return replace(annotations, asked=headings, origin=origin, may_have_sheets=may_have_sheets)


def _in_order(entry: tuple[str, str]) -> int:
    return [*USUAL, entry[0]].index(entry[0])


def _by_index(terms: pd.Series) -> dict[object, list[object]]:
    """An item may stand in the index more than once."""
    found: dict[object, list[object]] = {}
    for item, term in terms.items():
        found.setdefault(item, []).extend(term if isinstance(term, list) else [term])
    return found


def _read_bundle(
    path: PathLike, bundle: Content | list[Member], columns: Columns
) -> tuple[RawTable, Origin]:
    if isinstance(bundle, Content):
        gathering = Gathering(str(path), columns, per_document=False)
        raw = gathering.raw() if gathering.take(bundle) else None
    else:
        raw = read_folder(str(path), bundle, columns)
    if raw is None:
        raise InputError(f"{path}: found no annotations in a known format. {_FORMATS}")
    return raw, Origin.of(path, bundle.data if isinstance(bundle, Content) else b"")


def unmatched_headings(sources: Sequence[Annotations], also: Iterable[str] = ()) -> list[Notice]:
    """For each heading that an option names and none of these has."""
    headings = dict.fromkeys(heading for source in sources for heading in source.headings)
    return [
        Notice.of(Code.NO_SUCH_COLUMN, OPTIONS, named=name, headings=tuple(headings))
        for name in dict.fromkeys([*(name for source in sources for name in source.asked), *also])
        if all(position_of([name], source.headings) is None for source in sources)
    ]


def origin_of(annotations: Annotations) -> Origin:
    """For a source in memory, the checksum is that of its content."""
    if annotations.origin:
        return annotations.origin
    rows = annotations.rows.drop(columns=["file", "line"])
    hashes = (
        pd.util.hash_pandas_object(t, index=False).to_numpy() for t in (rows, annotations.units)
    )
    return Origin("(in memory)", hashlib.sha256(b"".join(h.tobytes() for h in hashes)).hexdigest())
