"""Each term's ancestors, itself included, as sorted rows, and sums over the shared ones."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from semgauge.arrays import Bools, Floats, Ints, expand_ranges
from semgauge.errors import InputError
from semgauge.io.cache import Arrays
from semgauge.jit import compiled
from semgauge.ontology.derived import derived_arrays
from semgauge.ontology.model import Edge, EdgeArrays, Ontology

MAX_ANCESTOR_PAIRS = 100_000_000


@dataclass(frozen=True, eq=False)
class Ancestry:
    """Term t's ancestors are members[starts[t]:starts[t + 1]].

    `strengths` runs beside `members`: the largest product of edge weights on a path up to each.
    """

    starts: Ints
    members: Ints
    strengths: Floats
    total_strengths: Floats  # per term

    @classmethod
    def over(
        cls,
        ontology: Ontology,
        weights: Mapping[str, float],
        extra_edges: tuple[Edge, ...] = (),
    ) -> "Ancestry":
        """Follow the relations in `weights`. Cycles and several roots are fine."""
        # So that relations which have no edges make no second entry in the cache.
        used = {*ontology.relations, *(edge.relation for edge in extra_edges)}
        key = sorted(item for item in weights.items() if item[0] in used), extra_edges
        return cls(
            **derived_arrays(ontology, __name__, key, lambda: _over(ontology, weights, extra_edges))
        )

    def of(self, term: int) -> Ints:
        return self.members[self.starts[term] : self.starts[term + 1]]

    def expand(self, terms: Ints) -> tuple[Ints, Ints]:
        """Each pair of a position in `terms` and an ancestor. Codes past the terms have none."""
        size = len(self.starts) - 1
        first, last = (self.starts[np.minimum(terms + step, size)] for step in (0, 1))
        rows, found = expand_ranges(first, last)
        return rows, self.members[found].astype(np.int64)

    def totals(self, values: Floats) -> Floats:
        """Per term, the sum of `values`, which run beside `members`."""
        return np.add.reduceat(values, self.starts[:-1])

    def shared_strength(self, a: Ints, b: Ints) -> Floats:
        """Over common ancestors, the sum of the two sides' strengths."""
        return _shared_strength(self.starts, self.members, self.strengths, self._places, a, b)

    def shared(self, weights: Floats, a: Ints, b: Ints, *, largest: bool = False) -> Floats:
        """Over common ancestors, the sum (or the largest) of `weights`, which go by term.

        If `a` is a column, that is for each of its terms with each of `b`.
        """
        if a.ndim == 2:
            return _shared_by_all(self.starts, self.members, weights, a.ravel(), b, largest).T
        return _shared(self.starts, self.members, weights, self._places, a, b, largest)

    def subsumes(self, upper: Ints, lower: Ints) -> Bools:
        return _subsumes(self.starts, self.members, upper.astype(np.int64), lower.astype(np.int64))

    @cached_property
    def _places(self) -> Ints:
        """Per term, a place in `members` that holds it, counted from 1; or 0.

        The kernels mark the left term's ancestors here, since a lookup beats merging two lists.
        An old mark lies in another term's row, and so never needs clearing.
        """
        return np.zeros(len(self.starts) - 1, dtype=np.int32)


def _over(ontology: Ontology, weights: Mapping[str, float], extra: tuple[Edge, ...]) -> Arrays:
    parts = ontology.edge_arrays, EdgeArrays.of(ontology, extra)
    children = np.concatenate([part.children for part in parts])
    parents = np.concatenate([part.parents for part in parts])
    of_edges = np.concatenate(
        [np.array([weights.get(r, np.nan) for r in part.relations])[part.kinds] for part in parts]
    )
    followed = np.flatnonzero(~np.isnan(of_edges))
    followed = followed[np.argsort(children[followed], kind="stable")]
    first_edge = np.searchsorted(children[followed], np.arange(len(ontology.terms) + 1))
    starts, members, strengths = _close(
        first_edge, parents[followed], of_edges[followed], MAX_ANCESTOR_PAIRS
    )
    if not len(starts):
        raise InputError(
            f"The terms have more than the limit of {MAX_ANCESTOR_PAIRS:,} ancestors in all. "
            "Use fewer relations, or a part of the ontology."
        )
    totals = np.add.reduceat(strengths, starts[:-1])
    return {"starts": starts, "members": members, "strengths": strengths, "total_strengths": totals}


@compiled
def _close(
    first_edge: Ints, parents: Ints, weights: Floats, limit: int
) -> tuple[Ints, Ints, Floats]:
    """Relax edges upward from each term in turn. Returns no starts past the limit."""
    size = len(first_edge) - 1
    starts = np.zeros(size + 1, dtype=np.int64)
    members = np.empty(4 * size, dtype=np.int32)
    strengths = np.empty(4 * size)
    best = np.full(size, -1.0)
    reached = np.empty(size, dtype=np.int32)
    queue = np.empty(size, dtype=np.int32)  # a ring: no term is in it twice
    queued = np.zeros(size, dtype=np.bool_)
    for term in range(size):
        best[term], reached[0], queue[0] = 1.0, term, term
        count, head, tail = 1, 0, 1
        while head < tail:
            child = queue[head % size]
            queued[child] = False
            head += 1
            for edge in range(first_edge[child], first_edge[child + 1]):
                parent, strength = parents[edge], best[child] * weights[edge]
                if best[parent] < 0:
                    reached[count] = parent
                    count += 1
                if strength > best[parent]:
                    best[parent] = strength
                    if not queued[parent]:
                        queue[tail % size], queued[parent] = parent, True
                        tail += 1
        start, stop = starts[term], starts[term] + count
        if stop > limit:
            return starts[:0], members, strengths
        if stop > len(members):
            members = np.concatenate((members, np.empty_like(members)))
            strengths = np.concatenate((strengths, np.empty_like(strengths)))
        starts[term + 1] = stop
        for position, ancestor in enumerate(np.sort(reached[:count])):
            members[start + position], strengths[start + position] = ancestor, best[ancestor]
            best[ancestor] = -1.0
    return starts, members[: starts[-1]].copy(), strengths[: starts[-1]].copy()


@compiled
def _shared(
    starts: Ints, members: Ints, weights: Floats, places: Ints, a: Ints, b: Ints, largest: bool
) -> Floats:
    result, current = np.zeros(len(a)), -1
    for pair in range(len(a)):
        if a[pair] != current:
            current = a[pair]
            for i in range(starts[current], starts[current + 1]):
                places[members[i]] = i + 1
        first, last, total = starts[current], starts[current + 1], 0.0
        for j in range(starts[b[pair]], starts[b[pair] + 1]):
            place = places[members[j]]
            # Multiplied in, since a branch here would be mispredicted half the time.
            value = ((first < place) & (place <= last)) * weights[members[j]]
            total = max(total, value) if largest else total + value
        result[pair] = total
    return result


@compiled
def _shared_by_all(
    starts: Ints, members: Ints, weights: Floats, a: Ints, b: Ints, largest: bool
) -> Floats:
    """By `b` and `a`. An ancestor is looked up once for all of `a`, which should be short."""
    rows, count = np.zeros(len(weights), dtype=np.int32), 0
    above = np.zeros((1 + np.sum(starts[a + 1] - starts[a]), len(a)))
    for column in range(len(a)):
        for ancestor in members[starts[a[column]] : starts[a[column] + 1]]:
            if not rows[ancestor]:
                count += 1
                rows[ancestor] = count
            above[rows[ancestor], column] = weights[ancestor]
    result = np.zeros((len(b), len(a)))
    for other in range(len(b)):
        for j in range(starts[b[other]], starts[b[other] + 1]):
            row = rows[members[j]]
            if row:
                for column in range(len(a)):
                    old, new = result[other, column], above[row, column]
                    result[other, column] = max(old, new) if largest else old + new
    return result


@compiled
def _shared_strength(
    starts: Ints, members: Ints, strengths: Floats, places: Ints, a: Ints, b: Ints
) -> Floats:
    result, current = np.zeros(len(a)), -1
    for pair in range(len(a)):
        if a[pair] != current:
            current = a[pair]
            for i in range(starts[current], starts[current + 1]):
                places[members[i]] = i + 1
        first, last, total = starts[current], starts[current + 1], 0.0
        for j in range(starts[b[pair]], starts[b[pair] + 1]):
            place = places[members[j]]
            total += ((first < place) & (place <= last)) * (strengths[place - 1] + strengths[j])
        result[pair] = total
    return result


@compiled
def _subsumes(starts: Ints, members: Ints, upper: Ints, lower: Ints) -> Bools:
    found = np.zeros(len(lower), dtype=np.bool_)
    for pair in range(len(lower)):
        for i in range(starts[lower[pair]], starts[lower[pair] + 1]):
            found[pair] |= members[i] == upper[pair]
    return found
