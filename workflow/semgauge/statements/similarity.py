"""The credit of one statement for another, and of each of its slots."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache

import numpy as np

from semgauge.arrays import Floats, Ints
from semgauge.statements.expressions import COMPLEMENT, Expression, Some, classes_in
from semgauge.statements.subsumers import Subsumers

ONE_SIDED = 0.5  # what a slot earns that only one of the two statements fills

Pairs = Sequence[tuple[Expression, Expression]]


class SimJ:
    """Dahdul et al.'s: shared subsumers over all subsumers, counted and never listed.

    A statement is subsumed by each slot's subsumers alone, by each pair of one from its first
    slot and one from its second, and by those pairs with one from any of its further slots.
    """

    def __init__(self, subsumers: Subsumers) -> None:
        numbers: dict[object, int] = {}

        @cache
        def bits(expression: Expression) -> int:
            return sum(
                1 << numbers.setdefault(found, len(numbers)) for found in subsumers(expression)
            )

        self._bits = bits

    def counts(self, pairs: Pairs) -> Floats:
        """Per pair of slots: the subsumers of the one, of the other, and of both."""
        sets = ((self._bits(a), self._bits(b)) for a, b in pairs)
        sizes = [(a.bit_count(), b.bit_count(), (a & b).bit_count()) for a, b in sets]
        return np.array(sizes, dtype=np.float64).reshape(-1, 3)

    @staticmethod
    def of_statements(counts: Floats) -> Floats:
        """From `counts` by pair of statements and by slot."""
        combined = counts[:, :2].prod(axis=1) * (counts[:, 2:] + 1).prod(axis=1)
        return SimJ.of_slots(counts.sum(axis=1) + combined * (counts.shape[1] > 1))

    @staticmethod
    def of_slots(counts: Floats) -> Floats:
        one, other, both = np.moveaxis(counts, -1, 0)
        shares: Floats = np.divide(
            both, one + other - both, out=np.ones_like(both), where=one + other > 0
        )
        return shares


def slot_credits(
    pairs: Pairs,
    credit: Callable[[Ints, Ints], Floats],
    code: Callable[[str], int],
    ancestors: Callable[[str], frozenset[str]],
) -> Floats:
    """Under a metric of terms: the best-match F1 of two expressions' parts."""
    classes = cache(classes_in)
    needed = list({(a, b) for one, other in pairs for a in classes(one) for b in classes(other)})
    codes = np.array([(code(a), code(b)) for a, b in needed], dtype=np.int64).reshape(-1, 2)
    known = dict(zip(needed, credit(codes[:, 0], codes[:, 1]).tolist(), strict=True))

    def denies(one: Expression, other: Expression) -> bool:
        denied = (p.filler for p in one if isinstance(p, Some) and p.relation == COMPLEMENT)
        asserted = set(other).union(*(ancestors(p) for p in other if isinstance(p, str)))
        return any(filler <= asserted for filler in denied)

    return np.array(
        [
            1.0
            if a == b
            else ONE_SIDED
            if not (a and b)
            else 0.0
            if denies(a, b) or denies(b, a)
            else _matched(a, b, known)
            for a, b in pairs
        ]
    )


def _matched(one: Expression, other: Expression, known: Mapping[tuple[str, str], float]) -> float:
    def earned(a: str | Some, b: str | Some) -> float:
        if isinstance(a, str) and isinstance(b, str):
            return known[a, b]
        if isinstance(a, Some) and isinstance(b, Some) and a.relation == b.relation:
            return _matched(a.filler, b.filler, known)
        return 0.0

    grid = [[earned(a, b) for b in other] for a in one]
    recall, precision = (
        sum(sorted(map(max, g))) / len(g) for g in (grid, list(zip(*grid, strict=True)))
    )
    return 2 * precision * recall / (precision + recall) if precision else 0.0
