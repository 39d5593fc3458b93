"""A mention with several ids of which any will do: one code, that earns what its best id earns."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from semgauge.arrays import Bools, Floats, Ints, expand_lists
from semgauge.scoring.pairing import best_per
from semgauge.similarity.metric import Metric

Credit = Callable[[Ints, Ints], Floats]


@dataclass(frozen=True)
class Alternatives:
    """The terms that each such code stands for. Any other code stands for itself."""

    of_code: dict[int, tuple[int, ...]] = field(default_factory=dict)

    def members(self, codes: Ints) -> tuple[Ints, Ints]:
        """Each pair of a position in `codes` and a term that it stands for."""
        if not self.of_code:
            return np.arange(len(codes)), codes
        distinct, own = np.unique(codes, return_inverse=True)
        lists = [self.of_code.get(code, (code,)) for code in distinct.tolist()]
        rows, at = expand_lists(map(len, lists), own)
        return rows, np.array([term for terms in lists for term in terms], dtype=np.int64)[at]

    def closest(self, credit: Credit, a: Ints, b: Ints) -> tuple[Ints, Ints]:
        """For each pair of codes, the two terms that earn most."""
        if not self.of_code:
            return a, b
        pairs, left = self.members(a)
        rows, right = self.members(b[pairs])
        pairs, left = pairs[rows], left[rows]
        best = best_per(pairs, credit(left, right) + 1e-12 * (left == right))
        return left[best], right[best]


@dataclass(frozen=True, kw_only=True)
class BestAlternative(Metric):
    """Only `credit` takes codes of alternatives. `score` is the credit of single terms."""

    alternatives: Alternatives

    def credit(self, a: Ints, b: Ints) -> Floats:
        return self.score(*self.alternatives.closest(self.score, a, b))


def share_a_term(metric: Metric, a: Ints, b: Ints) -> Bools:
    if isinstance(metric, BestAlternative):
        a, b = metric.alternatives.closest(lambda x, y: 1.0 * (x == y), a, b)
    same: Bools = a == b
    return same
