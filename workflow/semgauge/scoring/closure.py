"""A step before matching: each side gains its terms' ancestors, and those inherit their scores."""

import numpy as np
import pandas as pd
from scipy import sparse

from semgauge.annotations.spans import NO_OFFSET
from semgauge.arrays import Floats, Ints
from semgauge.errors import InputError
from semgauge.io.columns import constant
from semgauge.jit import compiled
from semgauge.ontology.model import IS_A, PART_OF, Edge, Ontology
from semgauge.scoring.side import Side
from semgauge.similarity.ancestry import Ancestry

RELATIONS = (IS_A, PART_OF)


class Closure:
    """Over is_a and part_of, and never from one namespace into another."""

    def __init__(self, ontology: Ontology, *, fill: bool) -> None:
        """An ancestor takes the highest score below it or, to `fill`, only if it has none."""
        self._fill, size, spaces = fill, len(ontology.terms), ontology.namespaces
        self.namespace_of, self.namespaces = pd.factorize(
            np.array([spaces.get(term, "") for term in ontology.terms], object), sort=True
        )
        edges = tuple(
            Edge(child, IS_A, parent)
            for child, relation, parent in ontology.edges
            if relation in RELATIONS and spaces.get(child) == spaces.get(parent)
        )
        within = Ontology(ontology.terms, edges, (), {}, {}, {}, {}, {}, {}, {})
        ancestry = Ancestry.over(within, {IS_A: 1.0})
        children, parents = within.edge_indices([IS_A])
        self._depths = np.diff(ancestry.starts)  # a child has more ancestors than its parent
        if (looped := self._depths[children] == self._depths[parents]).any():
            raise InputError(
                f"{edges[int(looped.argmax())].child} is its own ancestor, so scores cannot be "
                "propagated."
            )
        self._parents = sparse.csr_array((np.ones(len(edges)), (children, parents)), (size, size))
        self.ancestors = sparse.csr_array(
            (np.ones(len(ancestry.members)), ancestry.members, ancestry.starts), (size, size)
        )

    def of(self, side: Side, least: float = 0.0) -> Side:
        """The terms and ancestors whose score reaches `least`. With no scores, all have 1."""
        units, terms, scores = _propagate(
            side.units,
            side.terms,
            np.ones(len(side)) if side.scores is None else side.scores,
            (self._parents.indptr, self._parents.indices, self._depths),
            self._fill,
            least,
        )
        absent, affirmed = (np.broadcast_to(value, len(units)) for value in (NO_OFFSET, False))
        return Side(
            absent, units, terms, affirmed, absent, absent, constant("", len(units)), scores
        )


@compiled
def _propagate(
    units: Ints,
    terms: Ints,
    given: Floats,
    graph: tuple[Ints, Ints, Ints],
    fill: bool,
    least: float,
) -> tuple[Ints, Ints, Floats]:
    """Sorted by unit and term, as the rows that it is given are."""
    first_parent, parents, depths = graph
    own, inherited, final = np.zeros(len(depths)), np.zeros(len(depths)), np.zeros(len(depths))
    seen_by, reached = np.full(len(depths), -1), np.empty(len(depths), dtype=np.int64)
    found, scores = np.empty((len(depths), 2), dtype=np.int64), np.empty(len(depths))
    row = size = 0
    while row < len(units):
        unit, count, done = units[row], 0, 0
        while row < len(units) and units[row] == unit:
            own[terms[row]], seen_by[terms[row]], reached[count] = given[row], unit, terms[row]
            count, row = count + 1, row + 1
        while done < count:
            for parent in parents[first_parent[reached[done]] : first_parent[reached[done] + 1]]:
                if seen_by[parent] != unit:
                    seen_by[parent], reached[count] = unit, parent
                    count += 1
            done += 1
        for term in reached[np.argsort(-depths[reached[:count]])]:
            final[term] = own[term] if fill and own[term] > 0 else max(own[term], inherited[term])
            own[term] = inherited[term] = 0
            for parent in parents[first_parent[term] : first_parent[term + 1]]:
                inherited[parent] = max(inherited[parent], final[term])
        if size + count > len(scores):
            found = np.concatenate((found, np.empty_like(found)))
            scores = np.concatenate((scores, np.empty_like(scores)))
        for term in np.sort(reached[:count]):
            if final[term] >= least:
                found[size, 0], found[size, 1], scores[size] = unit, term, final[term]
                size += 1
    return found[:size, 0].copy(), found[:size, 1].copy(), scores[:size].copy()
