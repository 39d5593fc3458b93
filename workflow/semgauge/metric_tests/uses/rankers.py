"""Ways to rank targets from a case's terms. They stand for whatever uses annotations."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy import sparse

from semgauge.arrays import Floats
from semgauge.embedding.graph import adjacency
from semgauge.inference.measure import ratio
from semgauge.ontology.model import IS_A
from semgauge.retrieval.all_pairs import SCORES_AT_ONCE, score_rows
from semgauge.retrieval.term_sets import (
    TermSets,
    informed_by,
    sizes_of,
    term_sets,
    with_ancestors,
)
from semgauge.similarity.context import Context

Ranker = Callable[[Context, TermSets, TermSets], Iterator[Floats]]  # as `score_rows`


def exact(context: Context, queries: TermSets, targets: TermSets) -> Iterator[Floats]:
    """The best-match average of equal ids. It knows no hierarchy."""
    return score_rows(queries, targets, context.metric("exact"))


def resnik(context: Context, queries: TermSets, targets: TermSets) -> Iterator[Floats]:
    return score_rows(queries, targets, informed_by(targets, context).metric("resnik"))


def shared(context: Context, queries: TermSets, targets: TermSets) -> Iterator[Floats]:
    """Over the ancestors that two sets share, the information that each adds to its parents'."""
    closed = with_ancestors(targets, context.ancestry)
    parents = adjacency(context.ontology, [IS_A], directed=True)
    present = (closed @ parents.T).tocoo()  # by target and term, how many of its parents
    has_all = present.data == sizes_of(parents)[present.col]
    with_parents = np.bincount(present.col[has_all], minlength=context.size)
    added = np.log(np.maximum(ratio(with_parents, closed.sum(axis=0)), 1))
    return _sums(with_ancestors(queries, context.ancestry), closed @ sparse.diags_array(added))


def likelihood(context: Context, queries: TermSets, targets: TermSets) -> Iterator[Floats]:
    """The log likelihood ratio of a query, against that under the average target.

    Half of a query's terms are taken to be one of the target's or an ancestor, and half noise.
    """
    used = np.unique(targets.indices)
    above = with_ancestors(term_sets(used, used, (context.size,) * 2), context.ancestry)
    chances = _shares(targets) @ _shares(above)
    chances.data = np.log1p(chances.data / chances.mean(axis=0)[chances.indices])
    return _sums(queries, chances)


HIERARCHICAL: dict[str, Ranker] = {"resnik": resnik, "shared": shared, "likelihood": likelihood}
RANKERS = HIERARCHICAL | {"exact": exact}


def _shares(sets: TermSets) -> sparse.csr_array:
    return sparse.diags_array(1 / np.maximum(sizes_of(sets), 1)) @ sets


def _sums(queries: TermSets, weights: sparse.csr_array) -> Iterator[Floats]:
    """`weights` go by target and term."""
    by_term, step = weights.T.tocsr(), max(1, SCORES_AT_ONCE // weights.shape[0])
    for first in range(0, queries.shape[0], step):
        yield from (queries[first : first + step] @ by_term).toarray().round(9)
