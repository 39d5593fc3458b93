"""Annotations from a file, a folder or an archive, or from a DataFrame, a dict or records."""

import hashlib
import logging
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

import pandas as pd

from semgauge.annotations.check import check
from semgauge.annotations.model import Annotations
from semgauge.annotations.names import ROLES
from semgauge.annotations.reading import Reading, read_files, read_in_memory
from semgauge.annotations.roles.assignment import BY_USER
from semgauge.annotations.roles.choices import Choices, heading_for, parts_of
from semgauge.annotations.roles.evidence import Evidence
from semgauge.arguments import Pairs, Several
from semgauge.io.bundles import open_bundle
from semgauge.io.files import Content, PathLike
from semgauge.io.grid import is_workbook
from semgauge.io.memory import without_garbage_collection
from semgauge.io.progress import stage
from semgauge.io.provenance import Origin
from semgauge.notices.codes import OPTIONS, Code
from semgauge.notices.notice import Notice, announce, totalled

log = logging.getLogger(__name__)

Source: TypeAlias = PathLike | Annotations | pd.DataFrame | Mapping[Any, Any] | Iterable[Any]


def read_annotations(
    path: Source,
    *,
    item_column: str | None = None,
    term_column: str | None = None,
    column: Pairs = None,
    sheet: str | None = None,
    slot: Several = None,
    layout: PathLike | None = None,
) -> Annotations:
    """Read a file, folder or archive; or check a DataFrame, a dict or records in the same way."""
    given = None if layout is None else {"": os.fspath(layout)}
    choices = Choices.given(column, item_column, term_column, sheet, slot, layout=given)
    choices.require_names(())
    annotations = load(path, choices, Evidence())
    announce([*annotations.notices, *unmatched_headings([annotations])])
    return annotations


def load(
    source: Source, choices: Choices, evidence: Evidence, name: str = "the annotations"
) -> Annotations:
    """`name` stands in messages for a source that has no path. Notices are left to the caller."""
    if isinstance(source, Annotations):
        return source
    with stage(f"reading {name}"):
        return read(source, choices, evidence, name)[0]


@without_garbage_collection()
def read(
    source: Source, choices: Choices, evidence: Evidence, name: str
) -> tuple[Annotations, Reading]:
    origin, may_have_sheets = None, False
    if isinstance(source, str | os.PathLike):
        name, bundle = str(source), open_bundle(source)
        may_have_sheets = not isinstance(bundle, Content) or is_workbook(bundle)
        origin = Origin.of(source, bundle.data if isinstance(bundle, Content) else b"")
        reading = read_files(name, bundle, choices, evidence)
    else:
        reading = read_in_memory(name, source, choices, evidence)
    raw = reading.raw
    raw.notices = totalled(notice._replace(source=name) for notice in raw.notices)
    named = {r for one in reading.assignments for r, why in one.reasons.items() if why == BY_USER}
    annotations = check(name, raw, named)
    if origin and log.isEnabledFor(logging.INFO):
        taken = ", ".join(f"{role}: {raw.taken[role]}" for role in ROLES if role in raw.taken)
        log.info("%s: %s%s; %r", name, raw.format, f" ({taken})" * bool(taken), annotations)
    asked = tuple(heading for heading in choices.headings if "*" not in heading)
    return replace(
        annotations, asked=asked, origin=origin, may_have_sheets=may_have_sheets
    ), reading


def unmatched_headings(sources: Sequence[Annotations], also: Iterable[str] = ()) -> list[Notice]:
    """For each heading that an option names and none of these has."""
    headings = dict.fromkeys(heading for source in sources for heading in source.headings)
    return [
        Notice.of(Code.NO_SUCH_COLUMN, OPTIONS, named=name, headings=tuple(headings))
        for name in dict.fromkeys([*(name for source in sources for name in source.asked), *also])
        if not any(_has(source, name) for source in sources)
    ]


def _has(source: Annotations, name: str) -> bool:
    parts = parts_of(name, source.headings)
    is_readers_own = name.startswith("(") or (name.lower() in ROLES and name.lower() in source.rows)
    return is_readers_own or name == "item" or all(heading_for(p, source.headings) for p in parts)


def origin_of(annotations: Annotations) -> Origin:
    """For a source in memory, the checksum is that of its content."""
    if annotations.origin:
        return annotations.origin
    rows = annotations.rows.drop(columns=["file", "line"])
    hashes = (
        pd.util.hash_pandas_object(t, index=False).to_numpy() for t in (rows, annotations.units)
    )
    return Origin("(in memory)", hashlib.sha256(b"".join(h.tobytes() for h in hashes)).hexdigest())
