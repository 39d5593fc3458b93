"""Annotations of items or of text spans, whatever they came from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.annotations.names import SENTENCE_SIZE
from semgauge.annotations.raw import Entities
from semgauge.annotations.roles.choices import heading_for
from semgauge.annotations.spans import NO_OFFSET, span_texts
from semgauge.arrays import Floats
from semgauge.io.columns import parts, recode, texts, where
from semgauge.io.numbers import not_a_number, reals
from semgauge.io.provenance import Origin
from semgauge.notices.notice import Notice
from semgauge.ontology.ids import normalise

OWN = "@"  # in `rows`, before the heading of each of the user's own columns
_GAF_HEADINGS = {"evidence code": "evidence", "evidence_code": "evidence"}  # GAF has no header


class Mention(NamedTuple):
    """One annotation, for making Annotations by hand."""

    item: str  # or document
    term: str  # empty if the source lists the item but gives it no term
    spans: str = ""  # like 3-9;12-20
    text: str = ""
    group: str = ""
    underscored: bool = False  # a Phenoscape id written as UBERON_1


@dataclass(frozen=True, eq=False, repr=False)
class Annotations:
    """One annotator's annotations. `frame` has one row per distinct annotation, sorted."""

    # One row per term of each row of the source, which `source_row` numbers. Text is categorical.
    # Always: unit (a position in `units`), term (empty if no id was given), start, end, pieces,
    # file, line. If the source has them: text, label, type, annotator, run, score, rank,
    # negated, underscored, relation, missing and nan (the term's cell), and the user's own columns.
    rows: pd.DataFrame
    # Every item or document that the source covers, annotated or not: `item` and, if the source
    # has them, `group`, and `document` and `part`. Items of one group are not independent.
    units: pd.DataFrame
    texts: Mapping[str, str] = field(default_factory=dict)  # of items or documents
    notices: tuple[Notice, ...] = ()  # from reading
    slots: tuple[str, ...] = ()  # the headings that make up a statement
    headings: tuple[str, ...] = ()
    asked: tuple[str, ...] = ()  # the headings that the user named, whether or not they are here
    origin: Origin | None = None
    row_word: str = "line"
    may_have_sheets: bool = False  # its source was a workbook or a folder
    # What a task's .a1 files give to everyone, and so what a system's .a2 files may refer to.
    given_entities: Entities = field(default_factory=dict)

    def __repr__(self) -> str:
        if self.counts_tokens:
            return f"{len(self._distinct):,} tagged entities in {len(self.units):,} sentences"
        kind = "span annotations in" if self.has_spans else "item annotations of"
        units = "documents" if self.has_spans else "items"
        return f"{len(self._distinct):,} {kind} {len(self.units):,} {units}"

    @classmethod
    def from_mentions(cls, mentions: Iterable[Mention]) -> "Annotations":
        from semgauge.annotations.check import from_mentions

        return from_mentions(mentions)

    @cached_property
    def has_spans(self) -> bool:
        return bool((self.rows["start"].to_numpy() != NO_OFFSET).any())

    @property
    def counts_tokens(self) -> bool:
        """Whether it was read from token tags: its units are sentences, and its offsets tokens."""
        return SENTENCE_SIZE in self.units

    @property
    def has_polarity(self) -> bool:
        return "negated" in self.rows

    @cached_property
    def groups(self) -> Mapping[str, str]:
        items = self.units["item"]
        return dict(sorted(zip(items, self.units.get("group", items), strict=True)))

    @cached_property
    def _distinct(self) -> pd.DataFrame:
        rows = self.rows[where(self.rows["term"])]
        if "underscored" in rows:  # keep the colon spelling of a term that an item has in both
            rows = rows.sort_values("underscored", kind="stable")
        keys = rows.columns.intersection(["unit", "term", "start", "end", "pieces", "negated"])
        return rows.drop_duplicates(keys)

    @cached_property
    def frame(self) -> pd.DataFrame:
        rows = self._distinct
        columns = {
            "item": self.units["item"].to_numpy()[rows["unit"]],
            "term": texts(recode(rows["term"], str if self.counts_tokens else normalise)),
            "spans": span_texts(rows["start"].to_numpy(), rows["end"].to_numpy(), rows["pieces"]),
            "text": texts(rows["text"]) if "text" in rows else [""] * len(rows),
        }
        flags = {
            name: rows[name].to_numpy() if name in rows else False
            for name in ("underscored", "negated")
        }
        frame = pd.DataFrame(columns, dtype=object).assign(**flags)
        return frame.sort_values(["item", "term", "spans", "negated"], ignore_index=True)

    @property
    def affirmed(self) -> pd.DataFrame:
        return self.frame[~self.frame["negated"]]

    def column_for(self, heading: str) -> str | None:
        """The name in `rows` of the column that an option names, by its heading or its role."""
        role = heading.lower() if heading.lower() in ("type", "annotator") else ""
        found = self.column(heading) or self.column(_GAF_HEADINGS.get(heading.lower(), ""))
        return found or (role if role in self.rows else None)

    def has_role(self, column: str, role: str) -> bool:
        """Whether this column of `rows` is the one that was taken for the role."""
        rows = self.rows
        return role in rows and bool((texts(rows[column]) == texts(rows[role])).all())

    def column(self, heading: str) -> str | None:
        """The name in `rows` of one of the user's own columns."""
        found = heading_for(heading, self.headings)
        return OWN + found if found and OWN + found in self.rows else None

    def place(self, row: int) -> str:
        """Where the source has this row of `rows`, for a message."""
        file, line = self.rows["file"].iloc[row], self.rows["line"].iloc[row]
        item = self.units["item"].iloc[self.rows["unit"].iloc[row]]
        return f"{file}, {self.row_word} {line}" if line else f"{file}, document {item}"

    def numbers(self, role: str) -> Floats:
        """A score or a rank per row; NaN where the cell is no number."""
        codes, values = parts(self.rows[role])
        are_percent = np.array([role == "score" and v.endswith("%") for v in values], dtype=bool)
        if are_percent.any():
            plain = [value.removesuffix("%").rstrip() for value in values]
            return (reals(plain) / np.where(are_percent, 100, 1))[codes]
        return reals(values)[codes]

    def number_fault(self, role: str, row: int) -> str:
        cell = self.rows[role].iloc[row]
        problem = not_a_number(f"the {role}", cell) if cell else f"the {role} is missing."
        return f"{self.place(row)}: {problem}"
