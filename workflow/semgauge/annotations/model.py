"""Annotations of items or of text spans, whatever file they came from."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from semgauge.errors import InputError

MAX_OFFSET = 2**31


class Mention(NamedTuple):
    """One annotation as a reader found it."""

    item: str  # or document
    term: str  # empty if the source lists the item but gives it no term
    spans: str = ""  # see `format_spans`
    text: str = ""
    group: str = ""  # items of one group are not independent, like a character's states
    underscored: bool = False  # a Phenoscape id written as UBERON_1


@dataclass(frozen=True, eq=False, repr=False)
class Annotations:
    """`frame` has Mention's columns, one row per distinct annotation, sorted.

    `groups` maps every item or document that the source covers, annotated or not, to its group.
    """

    frame: pd.DataFrame
    groups: Mapping[str, str]

    def __repr__(self) -> str:
        kind = "span annotations in" if self.has_spans else "item annotations of"
        units = "documents" if self.has_spans else "items"
        return f"{len(self.frame):,} {kind} {len(self.groups):,} {units}"

    @property
    def has_spans(self) -> bool:
        return bool(len(self.frame)) and bool(self.frame["spans"].iloc[0])

    @classmethod
    def from_mentions(cls, mentions: Iterable[Mention]) -> "Annotations":
        ordered = sorted(mentions)
        groups = {mention.item: mention.group or mention.item for mention in ordered}
        frame = pd.DataFrame([m for m in ordered if m.term], columns=Mention._fields, dtype=object)
        frame = frame.astype({"underscored": bool})
        # Keep the colon spelling of a term that an item has in both.
        frame = frame.drop_duplicates(["item", "term", "spans"], ignore_index=True)
        return cls(frame.drop(columns="group"), groups)


def format_spans(place: str, fragments: Iterable[tuple[int, int]]) -> str:
    """'3-9;12-20': sorted character offsets, end exclusive, with touching fragments joined."""
    joined: list[list[int]] = []
    for start, end in sorted(fragments):
        if not 0 <= start < end <= MAX_OFFSET:
            raise InputError(
                f"{place}: the span {start} to {end} is empty, backwards or past the limit of "
                f"{MAX_OFFSET:,}. Offsets count characters from 0 and exclude the end."
            )
        if joined and start <= joined[-1][1]:
            joined[-1][1] = max(end, joined[-1][1])
        else:
            joined.append([start, end])
    if not joined:
        raise InputError(f"{place}: an annotation has no offsets. Add them or delete it.")
    return ";".join(f"{start}-{end}" for start, end in joined)


def offset(place: str, text: object) -> int:
    digits = str(text).strip()
    if not (digits.isascii() and digits.isdigit() and len(digits) < 20):
        raise InputError(f"{place}: the offset {text!r} must be a whole number, 0 or more.")
    return int(digits)


def document_name(name: str) -> str:
    """Tools disagree on whether a document's name keeps its .txt."""
    return name.strip().removesuffix(".txt")
