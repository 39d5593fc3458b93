"""Recognise each file by its content, and gather those of one shape into one flat table."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice
from typing import Any

from semgauge.annotations.formats.bioc.read import documents_in, from_xml, read_bioc
from semgauge.annotations.formats.flatten import keys_in
from semgauge.annotations.formats.header import Beginning, HeaderSearch
from semgauge.annotations.formats.knowtator import read_knowtator, read_knowtator_2
from semgauge.annotations.formats.nested import Document, read_nested, recognised
from semgauge.annotations.formats.pubtator import (
    is_blocks,
    is_pubtator,
    read_blocks,
    read_pubtator,
)
from semgauge.annotations.formats.standoff import OPENING, SUFFIXES, read_standoff
from semgauge.annotations.formats.survey import scalars_in
from semgauge.annotations.formats.tables import Table, read_tables
from semgauge.annotations.layout import Layout, layouts_for
from semgauge.annotations.raw import Collector, RawTable, document_name, merged, suffix_of
from semgauge.annotations.roles.choices import Choices
from semgauge.annotations.roles.evidence import Evidence
from semgauge.annotations.roles.hints import Hint, hint
from semgauge.annotations.tags.conll import read_conll
from semgauge.annotations.tags.lists import read_lists
from semgauge.annotations.tags.signs import are_tags
from semgauge.errors import InputError
from semgauge.io.columns import as_text
from semgauge.io.files import Content
from semgauge.io.grid import Sheet, is_workbook, require_one_sheet, sheet_of_rows, sheets_of
from semgauge.io.nested import Parsed, parse_json, parse_yaml, without_wrapping
from semgauge.io.text import decode_opening, split_lines
from semgauge.io.xml import parse_xml
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice

OPENING_BYTES = 1 << 18
_TABLE_SUFFIXES = (".csv", ".tsv", ".tab", ".psv", ".xlsx")
_YAML_LINE = re.compile(r" *(- |-$|#|['\"]?[\w%@.][^:\t,;|]*(:\S[^:\t]*)?:( |$))| {2}|---|$")


class Gathering:
    """`in_folder` says that the files may be named after their items, and may be other things."""

    def __init__(self, choices: Choices, evidence: Evidence, *, in_folder: bool) -> None:
        self._choices, self._evidence, self._in_folder = choices, evidence, in_folder
        self.layouts = layouts_for(choices.layout)
        self.collector = Collector()
        self.own_files: set[str] = set()  # those that a format's own reader took
        self.name_documents: re.Pattern[str] | None = None  # finds the item in a file's path
        self.faults: list[str] = []
        self.notices: list[Notice] = []
        self._headers = HeaderSearch(choices, evidence, in_folder=in_folder)
        self._tables: defaultdict[tuple[tuple[str, ...], str, bool], list[Table]] = defaultdict(
            list
        )
        self._standoff: defaultdict[str, list[Content]] = defaultdict(list)
        self._nested: list[tuple[str, Layout, list[Document]]] = []
        self._without_ids: list[tuple[str, Document]] = []
        # What may be token tags, and how to take it if not. One file may be too short to tell.
        self._maybe_tags: list[tuple[RawTable, Callable[[], object]]] = []

    def take(self, content: Content) -> bool:
        """Whether the file may hold annotations."""
        suffix, collector = suffix_of(content.name), self.collector
        is_book = is_workbook(content)
        opening = "" if is_book else decode_opening(content.data, OPENING_BYTES).lstrip()
        is_table = self._choices.layout and (self.layouts[0].header is not None)
        if is_table or is_book:
            return self._take_table(content)
        if suffix in SUFFIXES or OPENING.match(opening):
            pair = content.name.removesuffix(suffix) if suffix in (".a1", ".a2") else content.name
            self._standoff[pair].append(content)
        elif opening.startswith(("<?xml", "<coll", "<anno", "<know")) or (
            suffix in (".xml", ".bioc") and opening[:1] == "<"
        ):
            return self._take_xml(content)
        elif _is_json(suffix, without_wrapping(opening).lstrip()):
            return self._take_parsed("JSON", content, parse_json(content))
        elif suffix in (".yaml", ".yml") or (not self._in_folder and _is_yaml(suffix, opening)):
            return self._take_parsed("YAML", content, parse_yaml(content))
        elif suffix == ".pubtator" or (is_pubtator(opening) and not self._choices.layout):
            read_pubtator(content, collector)
        elif is_blocks(opening):
            read_blocks(content, collector)
        elif self._in_folder and suffix not in _TABLE_SUFFIXES and _is_prose(opening):
            return False
        else:
            return self._take_table(content)
        self.own_files.add(content.name)
        return True

    @property
    def has_annotations(self) -> bool:
        """Whether some file that was taken is more than settings or metrics."""
        found = self._nested, self._tables, self._standoff, self._maybe_tags
        return any(found) or bool(self.collector.formats)

    def _defer(self, tokens: RawTable | None, otherwise: Callable[[], object]) -> bool:
        if tokens is None or self._own_layout.title:
            return False
        self._maybe_tags.append((tokens, otherwise))
        return True

    @property
    def _own_layout(self) -> Layout:
        return self.layouts[0] if self._choices.layout else Layout()

    def _settled_tags(self) -> RawTable | None:
        if not self._maybe_tags:
            return None
        tokens = merged([table for table, _ in self._maybe_tags])
        tokens.layout = self._own_layout
        if are_tags(tokens, self._choices, self._evidence):
            return tokens
        for _, otherwise in self._maybe_tags:
            otherwise()
        return None

    def take_value(self, kind: str, document: Document) -> bool:
        """Of JSON or YAML, or the same from Python."""
        layout = recognised(document, self.layouts)
        if layout is None and self._choices.layout:
            layout = self.layouts[0]
        roots = document.roots
        if layout is None and self._in_folder and roots and not self._names_terms(roots):
            self._without_ids.append((kind, document))
            return True
        for _, known, documents in self._nested:
            if known == (layout or Layout()) and (layout or _are_alike(documents[0], document)):
                documents.append(document)
                return True
        self._nested.append((kind, layout or Layout(), [document]))
        return True

    def raws(self) -> Iterator[RawTable]:
        choices, evidence = self._choices, self._evidence
        if tokens := self._settled_tags():
            yield tokens
        for _, document in self._without_ids:  # such as a document in which nothing was found
            own = set(keys_in(document.roots))
            for _, _, documents in self._nested:
                if 2 * len(own.intersection(keys_in(documents[0].roots))) > len(own):
                    documents.append(document)
                    break
        for kind, layout, documents in self._nested:
            documents.sort(key=lambda document: document.name)
            yield read_nested(kind, documents, layout, choices, evidence)
        self._join_empty_tables()
        for tables in self._tables.values():
            yield read_tables(tables, evidence)
        for contents in self._standoff.values():
            read_standoff(contents, self.collector, evidence)
        if self.collector.formats:
            raw = self.collector.raw()
            raw.layout = (
                self.layouts[0] if choices.layout and not self.layouts[0].title else Layout()
            )
            yield raw

    def _join_empty_tables(self) -> None:
        """A header with no row under it is known only by the same in other files."""
        headed = {key[0]: tables for key, tables in self._tables.items() if key[0]}
        others = self._tables.pop(((), "", False), [])
        for name, beginning in others:
            if (header := tuple(beginning.sheet.opening[0][1])) in headed:
                headed[header].append(Table(name, beginning._replace(header=header)))
            else:
                self._add_table(name, beginning)

    def _names_terms(self, roots: list[Any]) -> bool:
        """In a folder, JSON that does not is somebody's settings or metrics."""
        named = self._choices.named.get("term", ())
        texts = [as_text(one) for one in islice(scalars_in(roots), 5_000)]
        is_key = any(text in named or hint("term", text[:40]) == Hint.CLEAR for text in texts)
        has_spans = not self._choices.needs_terms and "start" in texts
        return is_key or has_spans or self._headers.has_id(texts)

    def _take_table(self, content: Content) -> bool:
        sheets = sheets_of(content, self._choices.sheet or self._own_layout.sheet)
        tokens = read_conll(content, sheets, expects_tags=self._evidence.expects_tags)
        as_table = partial(self._take_sheets, content, sheets)
        return self._defer(tokens, as_table) or as_table()

    def _take_sheets(self, content: Content, sheets: list[Sheet]) -> bool:
        found = self._headers.candidates(sheets, self.layouts)
        if is_workbook(content):
            require_one_sheet(content.name, [one.sheet.name for one in found])
            self._audit_sheets(content.name, sheets, found)
        is_meant = not self._in_folder or suffix_of(content.name) in _TABLE_SUFFIXES
        if not found or not (is_meant or self._headers.is_table(found[0])):
            return False
        self._add_table(content.name, found[0])
        return True

    def _add_table(self, name: str, beginning: Beginning) -> None:
        _, _, header, layout, is_plain, _ = beginning
        self._tables[header, layout.title, is_plain or bool(header)].append(Table(name, beginning))

    def _audit_sheets(self, name: str, sheets: list[Sheet], found: list[Beginning]) -> None:
        for sheet in sheets if found else ():
            has_ids = any(self._headers.has_id(cells) for _, cells in sheet.opening)
            if sheet.name != found[0].sheet.name and has_ids:
                self.notices.append(
                    Notice.of(Code.UNREAD_SHEET, "", heading=sheet.name, place=name)
                )

    def _take_xml(self, content: Content) -> bool:
        root = parse_xml(content.name, content.data)
        if root.tag == "annotations":
            read_knowtator(content.name, root, self.collector)
        elif root.tag == "knowtator-project":
            read_knowtator_2(content.name, root, self.collector)
        elif root.tag == "collection":
            self._read_bioc(content.name, from_xml(root)["documents"])
        else:
            return False
        self.own_files.add(content.name)
        return True

    def _read_bioc(self, name: str, documents: list[Any]) -> None:
        found = self.name_documents.search(name) if self.name_documents else None
        item = found and document_name(found["item"])
        read_bioc(name, documents, self.collector, item=item)
        if item:  # a file with no annotation still shows who saw the document
            self.collector.add(name, 0, item=item)
        self.own_files.add(name)

    def _take_parsed(self, kind: str, content: Content, parsed: Parsed) -> bool:
        name, value = content.name, parsed.value
        self.faults += parsed.faults
        self.notices += [
            Notice.of(Code.REPEATED_KEY, "", heading=key, place=name) for key in parsed.repeated
        ]
        if documents := documents_in(value):
            self._read_bioc(name, documents)
            return True
        as_records = partial(self._take_records, kind, name, value)
        tokens = read_lists(name, value, expects_tags=self._evidence.expects_tags)
        if tokens:  # with a line left out, every later sentence would be in another's place
            tokens.faults += parsed.faults
        return self._defer(tokens, as_records) or as_records()

    def _take_records(self, kind: str, name: str, value: Any) -> bool:
        if _is_grid(value):
            sheet = sheet_of_rows("\t", [list(map(as_text, row)) for row in value])
            for beginning in self._headers.candidates([sheet], self.layouts)[:1]:
                self._add_table(name, beginning)
                return True
        if not isinstance(value, dict | list):
            if self._in_folder:
                return False
            raise InputError(f"{name}: expected records or a mapping, not {str(value)[:60]!r}.")
        return self.take_value(kind, Document(name, value))


def _is_json(suffix: str, opening: str) -> bool:
    is_named = suffix.startswith(".json") or suffix in (".bioc", ".ndjson")
    is_shaped = opening[1:].lstrip()[:1] in '{["]' and suffix not in (".yaml", ".yml")
    return opening.startswith(("{", "[")) and (is_named or is_shaped)


def _is_yaml(suffix: str, opening: str) -> bool:
    lines = split_lines(opening[:4_000])[:-1]
    is_keyed = bool(re.search(r"^[- ]*[\w'\"]\S*:(\s|$)", opening[:4_000], re.MULTILINE))
    is_yaml = is_keyed and len(lines) > 1 and all(map(_YAML_LINE.match, lines))
    return is_yaml and suffix not in _TABLE_SUFFIXES and "\t" not in opening[:4_000]


def _is_prose(opening: str) -> bool:
    """At a glance, since a corpus may have thousands of documents."""
    text = opening[:4_000]
    marks = sum(map(text.count, ",;|\n"))
    return "\t" not in text and text.count(" ") > 5 * (marks + 1)


def _is_grid(value: Any) -> bool:
    rows = value if isinstance(value, list) else []
    is_listed = bool(rows) and set(map(type, rows)) == {list}
    return is_listed and not any(isinstance(cell, dict) for row in rows[:200] for cell in row)


def _are_alike(one: Document, other: Document) -> bool:
    return type(one.value) is type(other.value) or not (one.value and other.value)
