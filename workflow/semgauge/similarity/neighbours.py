"""Mixing a term's vector with those of its neighbours, over every relation."""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from semgauge.arrays import Floats
from semgauge.embedding.graph import adjacency
from semgauge.ontology.model import Ontology
from semgauge.similarity.fused_design import Design


def neighbour_means(ontology: Ontology, design: Design) -> sparse.csr_array:
    """The matrix that gives each term a weighted mean of its neighbours' rows."""
    links = adjacency(ontology, ontology.relations, directed=False)
    degrees = np.maximum(links.sum(axis=1), 1)
    return normalize(links @ sparse.diags_array(degrees**-design.hub_damping), norm="l1")


def mixed(ontology: Ontology, own: Floats, design: Design) -> Floats:
    """Unit rows."""
    step, profiles, reached = neighbour_means(ontology, design), own, own
    for _ in range(design.steps):
        reached = design.decay * (step @ reached)
        profiles = profiles + reached
    return np.asarray(normalize(profiles), dtype=np.float32)
