"""Which column of a table has which role, by its heading."""

import re
from collections.abc import Sequence
from itertools import islice

import numpy as np
import pandas as pd

from semgauge.annotations.cells import read_cell
from semgauge.annotations.polarity import states_polarity
from semgauge.annotations.roles import (
    DOCUMENT,
    SENTENCE,
    USUAL,
    WEAK,
    Columns,
    keys_of,
    position_of,
)
from semgauge.errors import InputError
from semgauge.io.columns import counted, texts
from semgauge.io.tables import heading_key
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.ontology.ids import is_bare_id, looks_like_id

_SAMPLE = 200
_MUST_PAIR = ("start", "end", "begin", "stop", "startoffset", "endoffset")


def is_header(cells: Sequence[str], columns: Columns, *, per_document: bool) -> bool:
    """Whether these headings say what is annotated, and with what."""
    has_spans = columns.has("spans", cells) or columns.has("start", cells)
    has_slots = position_of(columns.slots, cells, numbers=False) is not None
    has_terms = columns.has("term", cells) or columns.has("label", cells) or has_slots
    if not (has_terms or (has_spans and not columns.needs_terms)):
        return False
    if columns.has("item", cells) or columns.number("item") is not None:
        return len(cells) > 1
    return has_spans or (per_document and columns.has("term", cells))


def holds_ids(cells: pd.Series) -> bool:
    found = [read_cell(cell).terms for cell in islice(counted(cells), _SAMPLE)]
    terms = [terms[0] for terms in found if terms and terms[0]]
    ids = [term for term in terms if looks_like_id(term) or (is_bare_id(term) and len(term) > 4)]
    return 2 * len(ids) > len(terms)


class ColumnRoles:
    """`roles` gives each role's position. A sentence's document has the role `document`."""

    def __init__(
        self, source: str, header: Sequence[str], body: pd.DataFrame, columns: Columns
    ) -> None:
        self._source, self._header, self._body, self._columns = source, header, body, columns
        self.notices: list[Notice] = []
        chosen = {role: columns.chosen(role, header) for role in columns.named}
        self.roles = {role: position for role, position in chosen.items() if position is not None}
        self._cast_offsets()
        self._cast_term()
        self._cast_item()
        stating = [n for n in self._free("negated") if states_polarity(header[n], counted(body[n]))]
        self._cast("negated", stating)
        for role in USUAL:
            if role not in ("start", "end", "spans", "term", "item", "negated"):
                candidates = self._free(role)
                self._cast(role, candidates if role in ("score", "rank") else candidates[:1])

    def _free(self, role: str) -> list[int]:
        usual = [] if role in self.roles else self._columns.usual(role, self._header)
        return [position for position in usual if position not in self.roles.values()]

    def _is(self, position: int, headings: Sequence[str]) -> bool:
        return heading_key(self._header[position]) in keys_of(headings)

    def _cast(self, role: str, candidates: list[int]) -> None:
        if not candidates:
            return
        self.roles[role] = taken = candidates[0]
        for rival in candidates[1:]:
            if not np.array_equal(texts(self._body[rival]), texts(self._body[taken])):
                headings = {"usual": self._header[taken], "also_usual": self._header[rival]}
                notice = Notice.of(Code.RIVAL_HEADINGS, self._source, role=role, **headings)
                self.notices.append(notice._replace(serious=role not in ("score", "rank")))

    def _cast_offsets(self) -> None:
        if "spans" in self.roles:
            return
        for role in ("start", "end"):
            self._cast(role, self._free(role))
        if len(found := self.roles.keys() & {"start", "end"}) == 1:
            (role,) = found
            keys = list(map(heading_key, self._header))
            if role == "start" and "length" in keys:
                self.roles["length"] = keys.index("length")
            elif role in self._columns.named or self._is(self.roles[role], _MUST_PAIR):
                raise InputError(
                    f"{self._source}: offsets need both a 'start' and an 'end' column. "
                    "Name them with --column, or turn them off with --column start=none."
                )
            else:
                del self.roles[role]
        elif not found and (pair := self._offset_and_length()):
            self.roles["start"], self.roles["length"] = pair
        if "start" not in self.roles:
            self._cast("spans", self._free("spans"))
        if not self.roles.keys() & {"start", "spans"} and not self._columns.named.get("start"):
            self._report_unread_offsets()

    def _offset_and_length(self) -> tuple[int, int] | None:
        start, length = (position_of([name], self._header) for name in ("offset", "length"))
        return None if start is None or length is None else (start, length)

    def _report_unread_offsets(self) -> None:
        def like(pattern: str) -> list[str]:
            return [
                heading
                for position, heading in enumerate(self._header)
                if re.search(pattern, heading_key(heading))
                and not re.search("time|date|year", heading_key(heading))
                and all(map(str.isdigit, islice(counted(self._body[position]), _SAMPLE)))
            ]

        if (starts := like("start|begin|^from$")) and (ends := like("end|stop|^to$")):
            self.notices.append(
                Notice.of(Code.UNREAD_OFFSETS, self._source, start=starts[0], end=ends[0])
            )

    def _cast_term(self) -> None:
        """Of `term` and `term id`, one often holds the names."""
        candidates = self._free("term")
        with_ids = [n for n in candidates if holds_ids(self._body[n])]
        if with_ids and not self._free("label") and "label" not in self.roles:
            names = [n for n in candidates if n not in with_ids and not self._is(n, WEAK)]
            self._cast("label", [n for n in names[:1] if self._columns.named.get("label") is None])
        if with_ids or candidates:
            first, *others = with_ids or candidates
            self._cast("term", [first, *(n for n in others if with_ids or not self._is(n, WEAK))])
        elif "term" not in self.roles and self._columns.needs_terms:
            slot = position_of(self._columns.slots, self._header)
            self._cast("term", self._free("label")[:1] or [n for n in [slot] if n is not None])

    def _cast_item(self) -> None:
        candidates = self._free("item")
        strong = [n for n in candidates if not self._is(n, WEAK) or self._is(n, SENTENCE)]
        documents = [n for n in strong if self._is(n, DOCUMENT)]
        others = [n for n in strong if n not in documents]
        has_spans = bool(self.roles.keys() & {"start", "spans"})
        if documents and others:
            inner = others[0]
            if not self._is(inner, WEAK) if has_spans else self._is(inner, SENTENCE):
                self.roles["document"] = documents[0]
                strong = others
        self._cast("item", strong or candidates[:1])
