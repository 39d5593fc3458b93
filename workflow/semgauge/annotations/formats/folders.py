"""A folder or an archive: which of its files are annotations, and which the documents' text."""

import re
from collections.abc import Collection, Sequence
from pathlib import PurePosixPath

from semgauge.annotations.formats.gathering import OPENING_BYTES, Gathering
from semgauge.annotations.formats.standoff import SUFFIXES
from semgauge.annotations.layout import Layout
from semgauge.annotations.raw import RawTable, document_name, stem_of, suffix_of
from semgauge.annotations.roles.evidence import Evidence, kind_of, spread
from semgauge.io.bundles import Member
from semgauge.io.columns import recode
from semgauge.io.text import decode, decode_opening
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice

USUAL_SUFFIXES = {
    *(*SUFFIXES, ".bioc", ".xml", ".pubtator", ".json", ".jsonl", ".ndjson", ".yaml", ".yml"),
    *(".csv", ".tab", ".tsv", ".psv", ".txt", ".xlsx", ".gaf", ".gpad", ".hpoa"),
}
_LARGEST_UNNAMED = 100_000_000  # bytes; a larger file of no usual suffix is not looked into
_FILES_LOOKED_INTO = 50


def layout_of_paths(members: Sequence[Member], layouts: Sequence[Layout]) -> Layout | None:
    """The layout, if there is one, under which the files' paths name their items."""
    for layout in (one for one in layouts if one.files):
        fitting = [member for member in members if re.search(layout.files, member.name)]
        openings = (
            decode_opening(member.read().data, OPENING_BYTES)
            for member in spread(fitting, _FILES_LOOKED_INTO)
        )
        if fitting and (
            len(layouts) == 1 or any(re.search(layout.recognise.opening, one) for one in openings)
        ):
            return layout
    return None


def name_by_paths(raw: RawTable, layout: Layout) -> RawTable:
    """Give it the roles that the layout finds in its files' paths."""
    pattern = re.compile(layout.files)
    for role in pattern.groupindex:

        def named(file: str, role: str = role) -> str:
            found = pattern.search(file)
            return document_name(found[role] if found else stem_of(file))

        raw.roles[role] = recode(raw.role("file"), named)
    return raw


def gather(members: Sequence[Member], gathering: Gathering) -> None:
    usual = [member for member in members if suffix_of(member.name) in USUAL_SUFFIXES]
    # A .txt is the document of the annotations that share its name, whatever it begins with.
    annotated = {_document_of(m.name) for m in usual if suffix_of(m.name) != ".txt"}
    for member in usual:
        if not (suffix_of(member.name) == ".txt" and stem_of(member.name) in annotated):
            _take(gathering, member)
    if not gathering.has_annotations:  # otherwise these are copies like gold.tsv.bak, or logs
        for member in members:
            if suffix_of(member.name) not in USUAL_SUFFIXES and member.size < _LARGEST_UNNAMED:
                _take(gathering, member)


def account_for_the_rest(
    members: Sequence[Member], taken: Collection[str], raw: RawTable, evidence: Evidence
) -> None:
    """Each is a document in which nothing was found, a document's text, or counted as skipped."""
    items = {document_name(item) for item in (*raw.role("item").categories, *raw.items)}
    per_document = {_place_of(name) for name in taken if stem_of(name) in items}
    skipped = []
    rest = [member for member in members if member.name not in taken]
    empty = {m.name for m in rest if not m.size and _place_of(m.name) in per_document}
    raw.items += map(stem_of, sorted(empty))
    items.update(raw.items)
    for member in (member for member in rest if member.name not in empty):
        stem = stem_of(member.name)
        is_text = suffix_of(member.name) == ".txt" or stem == PurePosixPath(member.name).name
        if is_text and stem in items:
            raw.texts[stem] = decode(member.read().data)
        else:
            skipped.append(member)
    if skipped:
        names = tuple(PurePosixPath(member.name).name for member in skipped)
        raw.notices.append(Notice.of(Code.FILES_SKIPPED, "", number=len(names), files=names))
    beside = [m for m in skipped if _place_of(m.name) in per_document and _is_item(m, evidence)]
    if doubted := beside or [m for m in skipped[:_FILES_LOOKED_INTO] if _holds_ids(m, raw)]:
        raw.notices.append(
            Notice.of(Code.UNREAD_FILES, "", number=len(doubted), place=doubted[0].name)
        )


def _is_item(member: Member, evidence: Evidence) -> bool:
    return evidence.is_item(stem_of(member.name)) and suffix_of(member.name) != ".txt"


def _holds_ids(member: Member, raw: RawTable) -> bool:
    """Of the annotations' own kind, on most of its lines. An ontology is another matter."""
    if suffix_of(member.name) not in USUAL_SUFFIXES or member.size > _LARGEST_UNNAMED:
        return False
    kinds = {kind_of(term) for term in spread(raw.role("term").categories.tolist(), 200)} - {""}
    lines = decode_opening(member.read().data, 20_000).splitlines()
    words = (re.findall(r"[\w:.]+", line) for line in lines)
    return 2 * sum(not kinds.isdisjoint(map(kind_of, one)) for one in words) > len(lines)


def _place_of(name: str) -> tuple[PurePosixPath, str]:
    return PurePosixPath(name).parent, suffix_of(name)


def _document_of(name: str) -> str:
    return document_name(stem_of(name).removesuffix(".knowtator"))


def _take(gathering: Gathering, member: Member) -> None:
    if member.size > 0 or suffix_of(member.name) in SUFFIXES:
        gathering.take(member.read())
