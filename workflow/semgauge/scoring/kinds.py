"""The kinds of match."""

import numpy as np

from semgauge.arrays import Bools, Ints, expand_ranges
from semgauge.ontology.model import IS_A, PART_OF, Ontology
from semgauge.similarity.context import Context

KINDS = (
    *("exact", "wrong boundary", "too general", "too specific", "sibling", "part or whole"),
    *("unrelated", "spurious", "missed", "wrong polarity", "partly right", "wrong type"),
)
UNRELATED = KINDS.index("unrelated")


class Relatedness:
    """How two different live terms stand to each other, whichever metric gave the credit."""

    def __init__(self, ontology: Ontology) -> None:
        self.size = len(ontology.terms)
        self.kinds = self.wholes = Context(ontology, (IS_A,)).ancestry
        if PART_OF in ontology.relations:
            self.wholes = Context(ontology, (IS_A, PART_OF)).ancestry
        self.children, self.parents = ontology.edge_indices([IS_A])

    def __call__(self, gold: Ints, predicted: Ints) -> Ints:
        """Positions in KINDS."""
        kinds = np.full(len(gold), UNRELATED)
        live = np.flatnonzero((gold < self.size) & (predicted < self.size))
        g, p = gold[live], predicted[live]
        tests = {
            "too general": self.kinds.subsumes(p, g),
            "too specific": self.kinds.subsumes(g, p),
            "sibling": self._share_a_parent(g, p),
            "part or whole": self.wholes.subsumes(p, g) | self.wholes.subsumes(g, p),
        }
        kinds[live] = np.select(list(tests.values()), list(map(KINDS.index, tests)), kinds[live])
        return kinds

    def _share_a_parent(self, a: Ints, b: Ints) -> Bools:
        def keys(terms: Ints) -> Ints:
            """Of each pair of a position in `terms` and a parent."""
            first, last = (np.searchsorted(self.children, terms + step) for step in (0, 1))
            rows, edges = expand_ranges(first, last)
            return rows * self.size + self.parents[edges]

        return np.isin(np.arange(len(a)), np.intersect1d(keys(a), keys(b)) // self.size)
