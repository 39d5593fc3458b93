"""Each term's ancestors, itself included, as sorted rows, and sums over the shared ones."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from semgauge.arrays import Bools, Floats, Ints, expand_ranges
from semgauge.errors import InputError
from semgauge.jit import compiled
from semgauge.ontology.model import Edge, Ontology

MAX_ANCESTOR_PAIRS = 100_000_000


@dataclass(frozen=True, eq=False)
class Ancestry:
    """Term t's ancestors are members[starts[t]:starts[t + 1]].

    `strengths` runs beside `members`: the largest product of edge weights on a path up to each.
    """

    starts: Ints
    members: Ints
    strengths: Floats

    @classmethod
    def over(
        cls,
        ontology: Ontology,
        weights: Mapping[str, float],
        extra_edges: tuple[Edge, ...] = (),
    ) -> "Ancestry":
        """Follow the relations in `weights`. Cycles and several roots are fine."""
        edges = sorted(e for e in ontology.edges + extra_edges if e.relation in weights)
        children = ontology.indices(edge.child for edge in edges)
        starts, members, strengths = _close(
            np.searchsorted(children, np.arange(len(ontology.terms) + 1)),
            ontology.indices(edge.parent for edge in edges),
            np.array([weights[edge.relation] for edge in edges], dtype=np.float64),
            MAX_ANCESTOR_PAIRS,
        )
        if not len(starts):
            raise InputError(
                f"The terms have more than the limit of {MAX_ANCESTOR_PAIRS:,} ancestors in all. "
                "Use fewer relations, or a part of the ontology."
            )
        return cls(starts, members, strengths)

    def of(self, term: int) -> Ints:
        return self.members[self.starts[term] : self.starts[term + 1]]

    def expand(self, terms: Ints) -> tuple[Ints, Ints]:
        """Each pair of a position in `terms` and an ancestor. Codes past the terms have none."""
        starts = np.append(self.starts, self.starts[-1])
        live = np.minimum(terms, len(self.starts) - 1)
        rows, found = expand_ranges(starts[live], starts[live + 1])
        return rows, self.members[found].astype(np.int64)

    def totals(self, values: Floats) -> Floats:
        """Per term, the sum of `values`, which run beside `members`."""
        return np.add.reduceat(values, self.starts[:-1])

    def shared(self, values: Floats, a: Ints, b: Ints, *, largest: bool = False) -> Floats:
        """Over common ancestors, the sum (or the largest) of the two sides' mean value."""
        return _shared(self.starts, self.members, values, a, b, largest)

    @cached_property
    def _keys(self) -> Ints:
        size = len(self.starts) - 1
        return np.repeat(np.arange(size), np.diff(self.starts)) * size + self.members

    def subsumes(self, upper: Ints, lower: Ints) -> Bools:
        keys, wanted = self._keys, lower.astype(np.int64) * (len(self.starts) - 1) + upper
        found: Bools = keys[np.minimum(np.searchsorted(keys, wanted), len(keys) - 1)] == wanted
        return found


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
def _shared(starts: Ints, members: Ints, values: Floats, a: Ints, b: Ints, largest: bool) -> Floats:
    result = np.zeros(len(a))
    # Where each ancestor of the current left term stands; a lookup beats merging two lists.
    position = np.full(len(starts) - 1, -1, dtype=np.int32)
    current = -1
    for pair in range(len(a)):
        if a[pair] != current:
            current = a[pair]
            for i in range(starts[current], starts[current + 1]):
                position[members[i]] = i
        first, last, total = starts[current], starts[current + 1], 0.0
        for j in range(starts[b[pair]], starts[b[pair] + 1]):
            i = position[members[j]]
            # Multiplied in, since a branch here would be mispredicted half the time.
            value = ((first <= i) & (i < last)) * (values[i] + values[j])
            total = max(total, value) if largest else total + value
        result[pair] = total / 2
    return result
