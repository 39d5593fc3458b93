"""The graph that walks follow."""

from collections.abc import Iterable

import numpy as np
from scipy import sparse

from semgauge.ontology.model import Ontology


def adjacency(ontology: Ontology, relations: Iterable[str], directed: bool) -> sparse.csr_array:
    """Unit weights; directed edges lead from child to parent."""
    children, parents = ontology.edge_indices(ontology.select_relations(relations))
    shape = (len(ontology.terms),) * 2
    linked = sparse.csr_array((np.ones(len(children), dtype=bool), (children, parents)), shape)
    return (linked if directed else linked + linked.T).astype(np.float32).sorted_indices()
