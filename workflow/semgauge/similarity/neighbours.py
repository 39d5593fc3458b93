"""Mixing a term's vector with those of its neighbours, over every relation."""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from semgauge.arrays import Floats
from semgauge.embedding.graph import adjacency
from semgauge.io.progress import progress
from semgauge.ontology.model import Ontology
from semgauge.similarity.fused_design import Design

_COLUMNS_AT_ONCE = 32  # of hundreds, so that the steps need little memory


def neighbour_means(ontology: Ontology, design: Design) -> sparse.csr_array:
    """The matrix that gives each term a weighted mean of its neighbours' rows."""
    links = adjacency(ontology, ontology.relations, directed=False)
    degrees = np.maximum(links.sum(axis=1), 1)
    return normalize(links @ sparse.diags_array(degrees**-design.hub_damping), norm="l1")


def mixed(ontology: Ontology, own: Floats, design: Design) -> Floats:
    """Unit rows."""
    step = neighbour_means(ontology, design)
    profiles = np.array(own, dtype=np.result_type(step.dtype, own), order="C")
    for start in progress("mixing with neighbours", range(0, own.shape[1], _COLUMNS_AT_ONCE)):
        columns = slice(start, start + _COLUMNS_AT_ONCE)
        reached = own[:, columns]
        for _ in range(design.steps):
            reached = design.decay * (step @ reached)
            profiles[:, columns] += reached
    return np.asarray(normalize(profiles, copy=False), dtype=np.float32)
