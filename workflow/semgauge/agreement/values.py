"""What annotators say at a site: a term, its polarity and, with spans, its extent in the site."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from semgauge.arrays import Bools, Floats, Ints, expand_ranges
from semgauge.protocol.settled import Protocol
from semgauge.scoring.ledger import boundary_credit
from semgauge.similarity.metric import Metric

# Its fragments' starts and ends, as shares of its site's length. So two spans of one site overlap
# as they do in the text, and those of two sites can be compared too, as chance would pair them.
Extent = tuple[tuple[float, float], ...]
WHOLE_SITE: Extent = ((0.0, 1.0),)


@dataclass(frozen=True, eq=False)
class Values:
    """The distinct ones, which answers refer to by number."""

    terms: Ints
    negated: Bools
    extent_of: Ints
    extents: Sequence[Extent]
    protocol: Protocol

    def credit(self, metric: Metric, a: Ints, b: Ints) -> Floats:
        credit = metric.credit(self.terms[a], self.terms[b])
        credit[self.negated[a] != self.negated[b]] = 0
        if len(self.extents) > 1:
            one, other = self.extent_of[a], self.extent_of[b]
            differ = np.flatnonzero((one != other) & (credit > 0))
            credit[differ] *= boundary_credit(
                self._overlap(one[differ], other[differ]), self.protocol
            )
        return credit

    @cached_property
    def _fragments(self) -> tuple[Ints, Floats, Floats, Floats]:
        """Where each extent's begin; their starts and ends; and each extent's length."""
        bounds = np.cumsum([0, *map(len, self.extents)])
        starts, ends = np.array([piece for extent in self.extents for piece in extent]).T
        return bounds, starts, ends, np.add.reduceat(ends - starts, bounds[:-1])

    def _overlap(self, one: Ints, other: Ints) -> Floats:
        bounds, starts, ends, lengths = self._fragments
        pairs, ours = expand_ranges(bounds[one], bounds[one + 1])
        rows, theirs = expand_ranges(bounds[other[pairs]], bounds[other[pairs] + 1])
        common = np.minimum(ends[ours[rows]], ends[theirs]) - np.maximum(
            starts[ours[rows]], starts[theirs]
        )
        shared = np.bincount(pairs[rows], np.maximum(common, 0), len(one))
        overlap: Floats = shared / (lengths[one] + lengths[other] - shared)
        return overlap
