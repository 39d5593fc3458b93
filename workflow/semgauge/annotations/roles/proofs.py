"""What shows that some numbers are offsets: a mention, its text, or the gold standard's spans."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from semgauge.annotations.model import Annotations
from semgauge.annotations.roles.assignment import BY_HEADING, Assignment
from semgauge.annotations.roles.column import Column
from semgauge.annotations.roles.extents import MOST, Extent
from semgauge.io.columns import texts

_MOST_TEXT_COLUMNS = 40


class Proof(IntEnum):
    NONE = 0
    GOLD_SPANS = 1
    WORDS = 2
    LENGTH = 3
    MENTION = 4


REASONS = {
    Proof.NONE: BY_HEADING,
    Proof.GOLD_SPANS: "no other numbers can be spans, and these count as the gold standard's do",
    Proof.WORDS: "the spans cut whole words from the text",
    Proof.LENGTH: "the spans have the mentions' lengths",
    Proof.MENTION: "the spans cut the mentions from the text",
}


class Proven(NamedTuple):
    extent: Extent
    proof: Proof = Proof.NONE
    mention: Column | None = None
    context: Column | None = None

    def preference(self) -> tuple[object, ...]:
        """The least first."""
        columns = self.extent.columns
        is_golds = any(column.hint("gold") for column in columns.values())
        return -self.proof, is_golds, -self.extent.hint, "length" in columns, "spans" in columns


class OwnTexts:
    """The table's own columns of text, as witnesses to its offsets."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment = assignment

    def prove(self, extent: Extent) -> Proven:
        fits = {column: self._length_fit(extent, column) for column in self._cells}
        mentions = sorted(
            (column for column, fit in fits.items() if fit >= MOST),
            key=lambda column: (-fits[column], -column.hint("text"), column.hint("label")),
        )
        contexts = [c for c in self._cells if c not in mentions and self._holds_spans(extent, c)]
        for mention in mentions:
            for context in contexts:
                if self._cut_mentions(extent, mention, context):
                    return Proven(extent, Proof.MENTION, mention, context)
        # Lengths that never vary may fit by chance; and a length fits any start.
        is_varied = len({spans[-1][1] - spans[0][0] for spans in extent.spans if spans}) > 1
        telling = [column for column in mentions if is_varied or column.hint("text")]
        if telling and ("length" not in extent.columns or extent.hint or self._is_only(extent)):
            return Proven(extent, Proof.LENGTH, telling[0])
        for context in contexts:
            if context.is_prose and cut_words(extent, self._cells[context]):
                return Proven(extent, Proof.WORDS, None, context)
        return Proven(extent)

    @cached_property
    def _cells(self) -> dict[Column, list[str]]:
        """Of the sample's rows, with their padding."""
        assignment, untrimmed = self._assignment, self._assignment.raw.untrimmed
        given = filter(None, map(assignment.of, ("text", "context")))
        worded = [
            column for column in assignment.free() if column.answers and not column.is_numeric
        ]
        return {
            one: texts(untrimmed[one.heading][assignment.sample]).tolist()
            if one.heading in untrimmed
            else one.at(assignment.sample)
            for one in (*given, *worded[:_MOST_TEXT_COLUMNS])
        }

    def _length_fit(self, extent: Extent, column: Column) -> float:
        """The share of its cells that are as long as their spans, or all one longer."""
        pairs = [
            (len(cell), sum(b - a for a, b in spans) + len(spans) - 1)
            for cell, spans in zip(self._cells[column], extent.spans, strict=True)
            if cell and spans
        ]
        if not pairs or 2 * len(pairs) < sum(map(bool, extent.spans)):
            return 0
        gaps = [found - length for found, length in pairs]
        is_varied = len({length for _, length in pairs}) > 2
        return max(gaps.count(0), gaps.count(1) if is_varied else 0) / len(pairs)

    def _holds_spans(self, extent: Extent, column: Column) -> bool:
        pairs = zip(self._cells[column], extent.spans, strict=True)
        return _mostly([len(cell) >= spans[-1][1] for cell, spans in pairs if cell and spans])

    def _cut_mentions(self, extent: Extent, mention: Column, context: Column) -> bool:
        rows = zip(extent.spans, self._cells[context], self._cells[mention], strict=True)
        return _mostly([t.startswith(said[:3], s[0][0]) for s, t, said in rows if s and t and said])

    def _is_only(self, extent: Extent) -> bool:
        others = [one for one in self._assignment.free() if one not in extent.columns.values()]
        return not any(one.is_numeric and all(map(str.isdigit, one.answers)) for one in others)


def cut_words(extent: Extent, documents: Sequence[str]) -> bool:
    def is_whole(text: str, start: int, end: int) -> bool:
        cut = text[start:end]
        is_bounded = not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())
        return is_bounded and end <= len(text) and bool(cut) and cut == cut.strip()

    rows = zip(extent.spans, documents, strict=False)
    cuts = [is_whole(text, spans[0][0], spans[-1][1]) for spans, text in rows if spans and text]
    return len(cuts) > 1 and _mostly(cuts)


def count_as_golds(extent: Extent, items: Sequence[str], gold: Annotations) -> bool:
    """Whether more of its spans are the gold standard's than chance would bring about."""
    rows = gold.rows[gold.rows["unit"].isin(np.flatnonzero(gold.units["item"].isin(set(items))))]
    names = gold.units["item"].to_numpy()[rows["unit"]]
    known = set(zip(names, rows["start"], rows["end"], strict=True))
    ours = [(i, s[0][0], s[-1][1]) for i, s in zip(items, extent.spans, strict=False) if s]
    return len(known.intersection(ours)) >= max(2, len(ours) / 5)


def _mostly(found: Sequence[bool]) -> bool:
    return bool(found) and sum(found) >= MOST * len(found)
