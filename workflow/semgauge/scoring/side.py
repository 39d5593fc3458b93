"""Annotations as arrays of codes, ready to be scored."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import pandas as pd
from numpy.typing import NDArray

from semgauge.arrays import Bools, Floats, Ints, packed, sorted_runs

GOLD = "gold standard"
NO_TERM = -1


@dataclass(frozen=True, eq=False)
class Side:
    """One annotator's annotations. Once `distinct`, they are sorted by unit and then by span."""

    rows: Ints  # of its Annotations
    units: Ints
    terms: Ints  # codes of a Codebook
    negated: Bools
    starts: Ints
    ends: Ints
    pieces: pd.Categorical
    scores: Floats | None = None
    places: Ints | None = None  # among the candidates for its item or span, from 0
    ties: Ints | None = None  # how many share that place
    ordinals: Ints | None = None  # the place, with ties in the order of the file

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, chosen: Ints | Bools | slice) -> "Side":
        values = (getattr(self, field.name) for field in fields(self))
        return Side(*(None if value is None else value[chosen] for value in values))  # type: ignore[arg-type]

    @cached_property
    def site(self) -> list[Ints]:
        """Keys that are equal for one item or span."""
        return packed(self.units, self.starts, self.ends - self.starts, self.pieces.codes)

    def distinct(self, preference: Floats | None = None) -> "Side":
        """Of equal annotations, the one with the lowest `preference` stays, or else the first."""
        lengths = self.ends - self.starts
        keys = packed(self.units, self.starts, lengths, self.pieces.codes, self.terms, self.negated)
        order, changes = sorted_runs(keys, preference)
        return self[order[changes]]

    def answering(self, terms: Ints, negated: Bools) -> "Side":
        """The same items or spans, with other terms."""
        return replace(self, terms=terms, negated=negated).distinct()


@dataclass(frozen=True, eq=False)
class Comparison:
    """One system against the gold standard. Its units are gold's, and then the system's others."""

    gold: Side
    system: Side
    units: NDArray[Any]  # their names
    groups: Ints  # gold's groups, and then one for each other unit
    in_gold: Bools
    counted: Bools  # a protocol may pass over the units that the system left out
