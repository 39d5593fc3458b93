"""Annotations as arrays of codes, ready to be scored."""

from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from semgauge.arrays import Bools, Floats, Ints, numbered, packed, sorted_runs

NO_TERM = -1


def lenient(threshold: float) -> float:
    """A threshold that was printed to 10 digits still keeps the score that it came from."""
    return threshold - 1e-9 * abs(threshold)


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
    types: Ints | None = None  # only where a pair's types must agree
    twins: Ints | None = None  # see `Written`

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
        order, changes = sorted_runs(packed(*self._keys()), preference)
        return self[order[changes]]

    def with_twins(self, written: "Side") -> tuple["Side", Ints]:
        """Number the annotations here, and in the same file's rows, so that equal ones agree."""
        pairs = zip(self._keys(), written._keys(), strict=True)
        numbers = numbered(packed(*(np.concatenate(pair, dtype=np.int64) for pair in pairs)))
        return replace(self, twins=numbers[: len(self)]), numbers[len(self) :]

    def _keys(self) -> list[Ints | Bools]:
        span = self.starts, self.ends - self.starts, self.pieces.codes
        types = [] if self.types is None else [self.types]
        return [self.units, *span, self.terms, self.negated, *types]

    def first_few(self, top: int | None) -> "Side":
        return self if top is None or self.ordinals is None else self[self.ordinals < top]

    def above(self, threshold: float | None) -> "Side":
        if threshold is None or self.scores is None:
            return self
        return self[self.scores >= lenient(threshold)]

    def answering(self, terms: Ints, negated: Bools) -> "Side":
        """The same items or spans, with other terms."""
        return replace(self, terms=terms, negated=negated).distinct()


class Written(NamedTuple):
    """The rows of a file behind a side. An annotation may have several, and so may a row."""

    rows: Ints
    twins: Ints  # beside `rows`: the annotation, as the side's `twins` numbers it
    terms: Ints  # for every row of the file, the code of its own id


@dataclass(frozen=True, eq=False)
class Comparison:
    """One system against the gold standard. Its units are gold's, and then the system's others."""

    gold: Side
    system: Side
    units: NDArray[Any]  # their names
    groups: Ints  # gold's groups, and then one for each other unit
    in_gold: Bools
    counted: Bools  # a protocol may pass over the units that the system left out
    listed: Bools | None = None  # per unit of gold's: whether the system's file has it
    written: tuple[Written, ...] = ()  # of gold and of the system, if anything will read them

    def after_cuts(self, top: int | None, threshold: float | None) -> "Comparison":
        """As if the other predictions were never made, so a unit that only they had is none."""
        if (system := self.system.first_few(top).above(threshold)) is self.system:
            return self
        exists = self.in_gold | (np.bincount(system.units, minlength=len(self.units)) > 0)
        return replace(self, system=system, counted=self.counted & exists)

    def part(self, gold: Ints, predicted: Ints, units: Ints) -> "Comparison":
        """These annotations of each side, in these units, which are numbered anew."""
        own_gold, own_system = (
            replace(side, units=np.searchsorted(units, side.units))
            for side in (self.gold[gold], self.system[predicted])
        )
        in_gold = np.bincount(own_gold.units, minlength=len(units)) > 0
        return Comparison(
            own_gold,
            own_system,
            self.units[units],
            self.groups[units],
            in_gold,
            self.counted[units],
        )
