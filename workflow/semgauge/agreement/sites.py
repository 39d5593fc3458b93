"""Alpha's units, and each annotator's answer at each.

A site is an item or, with spans, a stretch of text that overlapping spans cover. Whoever saw a
document and marked nothing in a stretch gave an empty answer there.
"""

from collections.abc import Mapping
from itertools import pairwise

import numpy as np

from semgauge.agreement.alpha import Answers
from semgauge.agreement.seen import AGREEMENT
from semgauge.agreement.values import WHOLE_SITE, Extent, Values
from semgauge.annotations.spans import UNIT_STRIDE, end_to_end, fragments_of
from semgauge.arrays import Bools, Ints, run_starts
from semgauge.errors import InputError
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.scoring.panel import Panel
from semgauge.scoring.side import Side


class Sites:
    def __init__(self, panel: Panel, seen: Mapping[str, Bools], notices: list[Notice]) -> None:
        self._panel, self._sides = panel, list(panel.sides.values())
        sites, owners, self._bounds = self._find()
        seen_at = np.column_stack(list(seen.values()))[owners]
        self.values, numbers = self._values(sites)
        self.answers, given = _answers(sites, numbers, seen_at)
        if not len(kept := np.flatnonzero(seen_at.sum(axis=1) > 1)):
            raise InputError(
                "No item was seen by two annotators. Name the items alike in every file, and "
                "check any filters."
            )
        if alone := int((seen_at.sum(axis=1) == 1).sum()):
            notices.append(Notice.of(Code.SEEN_BY_ONE, AGREEMENT, number=alone))
        self.given, self._owners, self._bounds = given[kept], owners[kept], self._bounds[kept]
        self.groups: Ints = panel.units.groups[self._owners]

    def name(self, site: int) -> str:
        item, (start, end) = self._panel.units.names[self._owners[site]], self._bounds[site]
        return f"{item} {start}-{end}" if self._panel.protocol.by_span else str(item)

    def describe(self, site: int) -> str:
        """Who answered what."""
        said = []
        for name, answer in zip(self._panel.sides, self.given[site], strict=True):
            if answer >= 0:
                values = self.answers.members(np.array([answer]))[1].tolist()
                terms = ", ".join(self._in_words(value, site) for value in values)
                said.append(f"{name}: {terms or 'nothing'}")
        return "; ".join(said)

    def _in_words(self, value: int, site: int) -> str:
        resolver, code = self._panel.resolver, int(self.values.terms[value])
        term = resolver.codebook.name(code)
        shown = resolver.screen.term(term)
        words = ["not"] if self.values.negated[value] else []
        words.append((resolver.codebook.label(code) or term) if shown == term else shown)
        if (extent := self.values.extents[self.values.extent_of[value]]) != WHOLE_SITE:
            start, end = self._bounds[site]
            offsets = (start + np.array(extent) * (end - start)).round().astype(int)
            words.append("at " + " and ".join(f"{a}-{b}" for a, b in offsets))
        return " ".join(filter(None, words))

    def _find(self) -> tuple[list[Ints], Ints, Ints]:
        """Each annotation's site, side by side; and each site's item, start and end."""
        sides = self._sides
        if not self._panel.protocol.by_span:
            every = np.arange(len(self._panel.units.names))
            return [side.units for side in sides], every, np.zeros((len(every), 2), dtype=np.int64)
        starts = np.concatenate([end_to_end(side.units, side.starts) for side in sides])
        order = np.argsort(starts, kind="stable")
        reach = np.maximum.accumulate(
            np.concatenate([end_to_end(side.units, side.ends) for side in sides])[order]
        )
        is_new = starts[order] >= np.append(0, reach[:-1])
        sites = np.empty(len(order), dtype=np.int64)
        sites[order] = np.cumsum(is_new) - 1
        bounds = np.column_stack([starts[order][is_new], reach[np.roll(is_new, -1)]])
        by_side: list[Ints] = np.split(sites, np.cumsum(list(map(len, sides)))[:-1])
        return by_side, bounds[:, 0] // UNIT_STRIDE, bounds % UNIT_STRIDE

    def _values(self, sites: list[Ints]) -> tuple[Values, list[Ints]]:
        """The distinct values, and each annotation's, side by side."""
        extents = {WHOLE_SITE: 0}
        rows = [
            np.column_stack([side.terms, side.negated, self._extents(side, own, extents)])
            for side, own in zip(self._sides, sites, strict=True)
        ]
        distinct, numbers = np.unique(np.vstack(rows), axis=0, return_inverse=True)
        terms, negated, extent_of = distinct.T.copy()
        values = Values(terms, negated > 0, extent_of, list(extents), self._panel.protocol)
        return values, np.split(numbers.ravel(), np.cumsum(list(map(len, rows)))[:-1])

    def _extents(self, side: Side, sites: Ints, extents: dict[Extent, int]) -> Ints:
        numbers = np.zeros(len(side), dtype=np.int64)
        if self._panel.protocol.by_span:
            rows, *offsets = fragments_of(side.starts, side.ends, side.pieces)
            first, last = self._bounds[sites[rows]].T
            starts, ends = (((at - first) / (last - first)).tolist() for at in offsets)
            for row, (a, b) in enumerate(pairwise([*run_starts(rows).tolist(), len(rows)])):
                extent = tuple(zip(starts[a:b], ends[a:b], strict=True))
                numbers[row] = extents.setdefault(extent, len(extents))
        return numbers


def _answers(sites: list[Ints], values: list[Ints], seen: Bools) -> tuple[Answers, Ints]:
    """The distinct answers, and which one each annotator gave at each site, or -1."""
    numbers: dict[tuple[int, ...], int] = {(): 0}
    given = np.where(seen, 0, -1)
    for annotator, own in enumerate(zip(sites, values, strict=True)):
        pairs = np.unique(np.column_stack(own), axis=0)
        listed = pairs[:, 1].tolist()
        for start, stop in pairwise([*run_starts(pairs[:, 0]).tolist(), len(pairs)]):
            answer = tuple(listed[start:stop])
            given[pairs[start, 0], annotator] = numbers.setdefault(answer, len(numbers))
    members = np.array([value for answer in numbers for value in answer], dtype=np.int64)
    return Answers(np.cumsum([0, *map(len, numbers)]), members), given
