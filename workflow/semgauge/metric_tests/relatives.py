"""Draw a parent, child, sibling, part or random term in place of another."""

import numpy as np
from scipy import sparse

from semgauge.arrays import Ints
from semgauge.embedding.graph import adjacency
from semgauge.ontology.model import IS_A, PART_OF, Ontology

NEAR_KINDS = ("parent", "child", "sibling", "part")
KINDS = (*NEAR_KINDS, "random")


def draw_relatives(ontology: Ontology, terms: Ints, rng: np.random.Generator) -> dict[str, Ints]:
    """Per kind, one draw for each term. A term that has no such relative stands for itself."""
    size = len(ontology.terms)
    parents = adjacency(ontology, [IS_A], directed=True)
    children = parents.T.tocsr()
    parts = sparse.csr_array((size, size))
    if PART_OF in ontology.relations:
        parts = adjacency(ontology, [PART_OF], directed=True).T.tocsr()

    # A sibling is another child of a parent that has one.
    brood = np.diff(children.indptr)
    prolific = (parents @ sparse.diags_array((brood > 1).astype(float))).sorted_indices()
    prolific.eliminate_zeros()
    shared_parent, siblings = pick(prolific, terms, rng), terms.copy()
    while len(redraw := np.flatnonzero((siblings == terms) & (shared_parent != terms))):
        siblings[redraw] = pick(children, shared_parent[redraw], rng)
    return {
        "parent": pick(parents, terms, rng),
        "child": pick(children, terms, rng),
        "sibling": siblings,
        "part": pick(parts, terms, rng),
        "random": (terms + rng.integers(1, max(size, 2), len(terms))) % size,
    }


def pick(links: sparse.csr_array, terms: Ints, rng: np.random.Generator) -> Ints:
    """For each of these rows one of its columns, or else the row itself."""
    choices = np.diff(links.indptr)[terms]
    positions = links.indptr[terms] + (rng.random(len(terms)) * choices).astype(np.int64)
    picked = terms.copy()
    picked[choices > 0] = links.indices[positions[choices > 0]]
    return picked
