"""Which files of a SNOMED CT release are needed, by the names that RF2 prescribes."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import PurePosixPath
from typing import NamedTuple

from semgauge.errors import InputError

REQUIRED = ("Concept", "Description", "Relationship")
_OPTIONAL = ("TextDefinition", "Association")
_VIEWS = ("Snapshot", "Full", "Delta")  # the first that a release has is read
# An x in front marks a preview. An extension puts its own name around `Association` or the view.
_NAME = re.compile(
    r"[xz]?(?:sct2_(?P<table>[A-Za-z]+)_|der2_cRefset_\w*?(?P<refset>Association))[A-Za-z\d]*?"
    rf"(?P<view>{'|'.join(_VIEWS)})[A-Za-z-]*(?:_(?P<edition>[^_.]+))??(?:_(?P<date>\d{{8}})\w*)?"
    r"\.txt(?:\.\w+)?"
)


class Name(NamedTuple):
    table: str
    view: str
    edition: str
    date: str


def parse_name(path: str) -> Name | None:
    if found := _NAME.fullmatch(PurePosixPath(path).name):
        table = found["table"] or found["refset"]
        return Name(table, found["view"], found["edition"] or "", found["date"] or "")
    return None


def needed_files(release: str, paths: Iterable[str]) -> list[str]:
    """One view of each edition among the paths, or nothing if they are no release."""
    editions = defaultdict[str, dict[str, Name]](dict)
    for path in paths:
        if name := parse_name(path):
            editions[name.edition][path] = name
    needed = []
    for names in editions.values():
        core = [name for name in names.values() if name.table in REQUIRED] or list(names.values())
        view = min((name.view for name in core), key=_VIEWS.index)
        own = {path: name.table for path, name in names.items() if name.view == view}
        # A translation has only descriptions, and a Delta only the files that changed.
        if view != "Delta" and {"Concept", "Relationship"}.intersection(own.values()):
            require_tables(release, view, own.values())
        needed += [path for path, table in own.items() if table in (*REQUIRED, *_OPTIONAL)]
    if editions and not needed:
        require_tables(release, view, ())
    return needed


def require_tables(release: str, view: str, tables: Iterable[str]) -> None:
    present = set(tables)
    if missing := [f"sct2_{table}_{view}*.txt" for table in REQUIRED if table not in present]:
        raise InputError(
            f"{release}: this SNOMED CT release lacks {' and '.join(missing)}. "
            "Give the whole folder or zip, as it was shipped."
        )
