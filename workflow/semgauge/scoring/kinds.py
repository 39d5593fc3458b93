"""The kinds of match."""

import numpy as np
from scipy import sparse

from semgauge.arrays import Ints
from semgauge.ontology.model import IS_A, PART_OF, Ontology
from semgauge.similarity.ancestry import Ancestry

KINDS = (
    *("exact", "wrong boundary", "too general", "too specific", "sibling", "part or whole"),
    *("unrelated", "spurious", "missed", "wrong polarity", "partly right"),
)
UNRELATED = KINDS.index("unrelated")


class Relatedness:
    """How two different live terms stand to each other, whichever metric gave the credit."""

    def __init__(self, ontology: Ontology) -> None:
        self.size = len(ontology.terms)
        self.kinds = Ancestry.over(ontology, {IS_A: 1.0})
        self.wholes = Ancestry.over(ontology, {IS_A: 1.0, PART_OF: 1.0})
        edges = ontology.edge_indices([IS_A])
        self.parents = sparse.csr_array((np.ones(len(edges[0])), edges), (self.size, self.size))

    def __call__(self, gold: Ints, predicted: Ints) -> Ints:
        """Positions in KINDS."""
        kinds = np.full(len(gold), UNRELATED)
        live = np.flatnonzero((gold < self.size) & (predicted < self.size))
        g, p = gold[live], predicted[live]
        tests = {
            "too general": self.kinds.subsumes(p, g),
            "too specific": self.kinds.subsumes(g, p),
            "sibling": self.parents[g].multiply(self.parents[p]).sum(axis=1) > 0,
            "part or whole": self.wholes.subsumes(p, g) | self.wholes.subsumes(g, p),
        }
        kinds[live] = np.select(list(tests.values()), list(map(KINDS.index, tests)), kinds[live])
        return kinds
