"""Several annotators' answers on common units."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pandas as pd

from semgauge.agreement.alpha import Answers
from semgauge.annotations.model import Annotations
from semgauge.annotations.spans import MAX_OFFSET
from semgauge.arrays import Bools, Ints, run_starts
from semgauge.errors import InputError
from semgauge.notices import Notice
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.protocol import Protocol
from semgauge.scoring.resolve import Resolver
from semgauge.scoring.scored import after_cuts
from semgauge.scoring.side import Side


class Panel:
    """Alpha's unit is an item or, with spans, each stretch of text that overlapping spans cover.

    Whoever saw a document and marked nothing in a stretch gave an empty answer there.
    """

    def __init__(
        self,
        codebook: Codebook,
        annotators: Mapping[str, Annotations],
        protocol: Protocol,
        texts: Mapping[str, str],
        notices: list[Notice],
    ) -> None:
        self._codebook, self.protocol = codebook, protocol
        units = pd.concat([one.units for one in annotators.values()], ignore_index=True)
        units = units.fillna({"group": units["item"]}).dropna(axis=1)
        units = units[
            ~units["item"].str.casefold().duplicated() | units["item"].isin(_cased(annotators))
        ].drop_duplicates("item")
        first = next(iter(annotators.values()))
        resolver = Resolver(
            codebook, replace(first, rows=first.rows[:0], units=units), protocol, texts
        )
        self._names, self.groups = resolver.units.names, resolver.units.groups
        self.sides: dict[str, Side] = {}
        self.seen: dict[str, Bools] = {}
        for name, own in annotators.items():
            found: list[Notice] = []
            self.sides[name] = after_cuts(resolver.comparison(name, own, found), protocol).system
            # An item that an annotator never saw is missing here, and costs nothing.
            notices += [notice for notice in found if not notice.problem.endswith(" left out")]
            self.seen[name] = np.isin(
                np.arange(len(self._names)), resolver.units.align(name, own, [])[0]
            )

        sites, owners, self._extents = self._sites()
        seen = np.column_stack(list(self.seen.values()))[owners]
        self.answers, given = _answers(list(self.sides.values()), sites, seen)
        if not len(kept := np.flatnonzero(seen.sum(axis=1) > 1)):
            raise InputError(
                "No item was seen by two annotators. Name the items alike in every file."
            )
        if alone := len(seen) - len(kept):
            notices.append(
                Notice("agreement", f"{alone} units were seen by one annotator", "", "left out", 0)
            )
        self.given, self._owners, self._extents = given[kept], owners[kept], self._extents[kept]
        self.answer_groups: Ints = self.groups[self._owners]

    def _sites(self) -> tuple[list[Ints], Ints, Ints]:
        """Each annotation's site, side by side; and each site's item, start and end."""
        sides = list(self.sides.values())
        if not self.protocol.by_span:
            every = np.arange(len(self._names))
            return [side.units for side in sides], every, np.zeros((len(every), 2), dtype=np.int64)
        stride = 2 * MAX_OFFSET
        starts = np.concatenate([side.units * stride + side.starts for side in sides])
        order = np.argsort(starts, kind="stable")
        reach = np.maximum.accumulate(
            np.concatenate([side.units * stride + side.ends for side in sides])[order]
        )
        is_new = starts[order] >= np.append(0, reach[:-1])
        sites = np.empty(len(order), dtype=np.int64)
        sites[order] = np.cumsum(is_new) - 1
        extents = np.column_stack([starts[order][is_new], reach[np.roll(is_new, -1)]])
        return (
            np.split(sites, np.cumsum(list(map(len, sides)))[:-1]),
            extents[:, 0] // stride,
            extents % stride,
        )

    def unit_name(self, unit: int) -> str:
        start, end = self._extents[unit]
        return str(self._names[self._owners[unit]]) + f" {start}-{end}" * self.protocol.by_span

    def describe(self, unit: int) -> str:
        """Who answered what."""
        said = []
        for name, answer in zip(self.sides, self.given[unit], strict=True):
            if answer >= 0:
                values = self.answers.members(np.array([answer]))[1].tolist()
                terms = (
                    "not " * (v % 2)
                    + (self._codebook.label(v // 2) or self._codebook.names[v // 2])
                    for v in values
                )
                said.append(f"{name}: {', '.join(terms) or 'nothing'}")
        return "; ".join(said)


def _cased(annotators: Mapping[str, Annotations]) -> set[str]:
    """Items that some annotator tells apart by their letter case alone."""
    items = (one.units["item"] for one in annotators.values())
    return {item for own in items for item in own[own.str.casefold().duplicated(keep=False)]}


def _answers(sides: list[Side], sites: list[Ints], seen: Bools) -> tuple[Answers, Ints]:
    """The distinct answers, and which one each annotator gave at each site, or -1."""
    numbers: dict[tuple[int, ...], int] = {(): 0}
    given = np.where(seen, 0, -1)
    for annotator, (side, own) in enumerate(zip(sides, sites, strict=True)):
        pairs = np.unique(np.column_stack([own, 2 * side.terms + side.negated]), axis=0)
        values = pairs[:, 1].tolist()
        for start, stop in pairwise([*run_starts(pairs[:, 0]).tolist(), len(pairs)]):
            given[pairs[start, 0], annotator] = numbers.setdefault(
                tuple(values[start:stop]), len(numbers)
            )
    starts = np.cumsum([0, *map(len, numbers)])
    return Answers(
        starts, np.array([value for answer in numbers for value in answer], dtype=np.int64)
    ), given
