"""A folder or an archive: which of its files are annotations, and which the documents' text."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath

import numpy as np

from semgauge.annotations.formats import Gathering, suffix_of
from semgauge.annotations.raw import RawTable, document_name
from semgauge.annotations.roles import Columns
from semgauge.annotations.standoff import SUFFIXES
from semgauge.annotations.tabular import stem_of
from semgauge.errors import InputError
from semgauge.io.bundles import Member
from semgauge.io.columns import parts
from semgauge.io.text import decode
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice

_USUAL_SUFFIXES = {
    *(*SUFFIXES, ".bioc", ".xml", ".pubtator", ".json", ".jsonl", ".ndjson"),
    *(".csv", ".tab", ".tsv", ".txt", ".xlsx", ".gaf", ".hpoa"),
}
_LARGEST_UNNAMED = 100_000_000  # bytes; a larger file of no usual suffix is not looked into


def read_folder(source: str, members: Sequence[Member], columns: Columns) -> RawTable | None:
    gathering = Gathering(source, columns, per_document=True)
    usual = [member for member in members if suffix_of(member.name) in _USUAL_SUFFIXES]
    # A .txt is the document of the annotations that share its name, whatever it begins with.
    annotated = {_document_of(m.name) for m in usual if suffix_of(m.name) != ".txt"}
    taken = {
        member.name
        for member in usual
        if not (suffix_of(member.name) == ".txt" and stem_of(member.name) in annotated)
        and _take(gathering, member)
    }
    if not taken:  # otherwise these are copies like gold.tsv.bak, or logs
        others = (m for m in members if suffix_of(m.name) not in _USUAL_SUFFIXES)
        taken = {m.name for m in others if m.size < _LARGEST_UNNAMED and _take(gathering, m)}
    if (raw := gathering.raw()) is None:
        return None
    _require_one_annotator(source, raw)

    items = {document_name(item) for item in (*raw.role("item").categories, *raw.items)}
    per_document = {(PurePosixPath(n).parent, suffix_of(n)) for n in taken if stem_of(n) in items}
    rest = [member for member in members if member.name not in taken]
    for member in rest:
        if (
            not member.size
            and (PurePosixPath(member.name).parent, suffix_of(member.name)) in per_document
        ):
            raw.items.append(stem_of(member.name))  # a document in which nothing was found
            taken.add(member.name)
    items.update(raw.items)
    for member in rest:
        is_text = (
            suffix_of(member.name) == ".txt"
            or stem_of(member.name) == PurePosixPath(member.name).name
        )
        if is_text and member.name not in taken and stem_of(member.name) in items:
            raw.texts[stem_of(member.name)] = decode(member.read().data)
            taken.add(member.name)
    if skipped := [PurePosixPath(m.name).name for m in rest if m.name not in taken]:
        raw.notices.append(
            Notice.of(Code.FILES_SKIPPED, source, number=len(skipped), files=tuple(skipped))
        )
    return raw


def _document_of(name: str) -> str:
    return document_name(stem_of(name).removesuffix(".knowtator"))


def _take(gathering: Gathering, member: Member) -> bool:
    return (member.size > 0 or suffix_of(member.name) in SUFFIXES) and gathering.take(member.read())


def _require_one_annotator(source: str, raw: RawTable) -> None:
    (items, item_names), (files, file_names) = (parts(raw.role(r)) for r in ("item", "file"))
    homes: defaultdict[int, dict[PurePosixPath, str]] = defaultdict(dict)
    if len({PurePosixPath(name).parent for name in file_names}) < 2:
        return
    for item, file in np.unique(np.column_stack([items, files]), axis=0).tolist():
        homes[item][PurePosixPath(file_names[file]).parent] = file_names[file]
        if len(homes[item]) > 1:
            raise InputError(
                f"{source}: {item_names[item]!r} is in both {' and '.join(homes[item].values())}. "
                "Name the folder of one annotator."
            )
