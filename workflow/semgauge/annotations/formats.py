"""Recognise each file of annotations by its content, and gather them into one RawTable."""

import json
from collections import defaultdict
from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Any

from semgauge.annotations.bioc import documents_in, from_xml, read_bioc
from semgauge.annotations.in_memory import read_mapping, read_records
from semgauge.annotations.knowtator import read_knowtator, read_knowtator_2
from semgauge.annotations.phenopackets import phenopackets_in, read_phenopackets
from semgauge.annotations.pubtator import is_blocks, is_pubtator, read_blocks, read_pubtator
from semgauge.annotations.raw import Collector, RawTable, merged
from semgauge.annotations.roles import Columns
from semgauge.annotations.standoff import OPENING, SUFFIXES, numbered_lines, read_standoff
from semgauge.annotations.tabular import Table, open_table, read_tables, stem_of
from semgauge.errors import InputError
from semgauge.io.files import Content, plain_name
from semgauge.io.grid import is_workbook
from semgauge.io.text import decode, decode_opening
from semgauge.io.xml import parse_xml

_OPENING_BYTES = 1 << 18


def suffix_of(name: str) -> str:
    return PurePosixPath(plain_name(name)).suffix.lower()


class Gathering:
    """`per_document` says that the files lie in a folder, and so may be named after their items."""

    def __init__(self, source: str, columns: Columns, *, per_document: bool) -> None:
        self._source, self._columns, self._per_document = source, columns, per_document
        self._collector, self._raws = Collector(), list[RawTable]()
        self._tables: defaultdict[tuple[str, ...], list[Table]] = defaultdict(list)
        self._standoff: defaultdict[str, list[Content]] = defaultdict(list)

    def take(self, content: Content) -> bool:
        """Whether the file holds annotations."""
        suffix, collector = suffix_of(content.name), self._collector
        opening = (
            "" if is_workbook(content) else decode_opening(content.data, _OPENING_BYTES).lstrip()
        )
        if suffix in SUFFIXES or OPENING.match(opening):
            pair = content.name.removesuffix(suffix) if suffix in (".a1", ".a2") else content.name
            self._standoff[pair].append(content)
        elif suffix in (".xml", ".bioc") or opening.startswith(
            ("<?xml", "<coll", "<anno", "<know")
        ):
            return self._take_xml(content) if opening[:1] == "<" else self._take_json(content)
        elif opening.startswith(("{", "[")) and (
            suffix.startswith(".json") or opening[1:].lstrip()[:1] in '{["]'
        ):
            return self._take_json(content)
        elif suffix == ".pubtator" or is_pubtator(opening):
            read_pubtator(content, collector)
        elif is_blocks(opening):
            read_blocks(content, collector)
        elif table := open_table(content, self._columns, per_document=self._per_document):
            self._tables[table.header].append(table)
        else:
            return False
        return True

    def raw(self) -> RawTable | None:
        for contents in self._standoff.values():
            read_standoff(contents, self._collector)
        raws = self._raws + [
            read_tables(self._source, tables, self._columns, per_document=self._per_document)
            for tables in self._tables.values()
        ]
        if self._collector.formats:
            raws.append(self._collector.raw())
        return merged(raws) if raws else None

    def _take_xml(self, content: Content) -> bool:
        root = parse_xml(content.name, content.data)
        if root.tag == "annotations":
            read_knowtator(content.name, root, self._collector)
        elif root.tag == "knowtator-project":
            read_knowtator_2(content.name, root, self._collector)
        elif root.tag == "collection":
            read_bioc(content.name, from_xml(root)["documents"], self._collector)
        else:
            return False
        return True

    def _take_json(self, content: Content) -> bool:
        try:
            value, faults = _parse_json(content)
            if documents := documents_in(value):
                read_bioc(content.name, documents, self._collector)
            elif packets := phenopackets_in(value):
                read_phenopackets(content.name, packets, self._collector)
            elif raw := self._read_plain_json(content.name, value):
                self._raws.append(raw)
            else:
                return False
        except RecursionError as error:
            raise InputError(f"{content.name}: nested far deeper than annotations are.") from error
        (self._collector if documents or packets else self._raws[-1]).faults += faults
        return True

    def _read_plain_json(self, name: str, value: Any) -> RawTable | None:
        """In a folder, JSON that is not annotations is somebody's settings or metrics."""
        columns, item = self._columns, stem_of(name) if self._per_document else None
        only = min(value.values()) if isinstance(value, dict) and len(value) == 1 else None
        if only and _are_records(only) and all(columns.has("item", list(one)) for one in only):
            value = only  # {"data": [...]}
        try:
            if isinstance(value, dict) and not columns.has("item", list(value)):
                is_document = item and (columns.has("term", list(value)) or "entities" in value)
                raw = None if is_document else read_mapping(name, value, columns)
                if raw:
                    return raw if not item or _has_ids(raw) else None
            raw = read_records(name, value if isinstance(value, list) else [value], columns, item)
        except InputError:
            if self._per_document:
                return None
            raise
        raw.format = "JSON"
        raw.items += [item] if item and not len(raw.lines) else []
        return raw


def _has_ids(raw: RawTable) -> bool:
    return any(":" in cell for cell in raw.role("term").categories[:100])


def _are_records(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(v, dict) for v in value)


def _parse_json(content: Content) -> tuple[Any, Sequence[str]]:
    """One value or, from JSON Lines, a list of them and the lines that are malformed."""
    try:
        return json.loads(decode(content.data)), []
    except ValueError as error:
        whole_error = error
    values, faults = [], []
    for number, line in numbered_lines(content):
        try:
            values.append(json.loads(line))
        except ValueError as error:
            faults.append(f"{content.name}, line {number}: not valid JSON ({error}).")
    if len(faults) > len(values) or not _are_records(values):
        raise InputError(f"{content.name}: not valid JSON, {whole_error}. Export it again.")
    return values, faults
