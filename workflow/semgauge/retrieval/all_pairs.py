"""The best-match average of every query with every target, a block of queries at a time."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from scipy import sparse

from semgauge.arrays import Floats, Ints
from semgauge.io.progress import stage
from semgauge.jit import compiled
from semgauge.retrieval.term_sets import TermSets, sizes_of
from semgauge.similarity.metric import Metric

SCORES_AT_ONCE = 8_000_000
_TERMS_AT_ONCE = 16  # so that their values with all the targets' terms stay in the cache


def score_rows(
    queries: TermSets, targets: TermSets, metric: Metric, name: str = "search"
) -> Iterator[Floats]:
    """For each query in turn, its score with each target. An empty set scores 0 with all.

    Two terms are compared once in a block, however many queries and targets have them.
    """
    columns, used = pd.factorize(targets.indices, sort=True)
    starts, sizes = targets.indptr.astype(np.int64), sizes_of(targets)
    shares = (1 / sizes.repeat(sizes), columns, starts)
    means = sparse.csr_array(shares, (len(sizes), len(used)))
    step = max(1, SCORES_AT_ONCE // max(*means.shape, 1))
    with stage(f"searching by {name}", total=queries.nnz) as bar:
        for first in range(0, queries.shape[0], step):
            block = queries[first : first + step]
            by_term, terms = block.tocsc(), np.unique(block.indices).astype(np.int64)
            sums, nearest = (np.zeros((block.shape[0], width)) for width in means.shape)
            for chunk in np.split(terms, range(_TERMS_AT_ONCE, len(terms), _TERMS_AT_ONCE)):
                values = np.ascontiguousarray(metric.likeness_of_all(chunk, used))
                best = _best_in_each(values, starts, columns)
                _add(chunk, by_term.indptr, by_term.indices, best, values, sums, nearest)
                bar.update(int(np.sum(by_term.indptr[chunk + 1] - by_term.indptr[chunk])))
            for total, size, own in zip(sums, sizes_of(block), nearest, strict=True):
                yield averaged(total / max(size, 1), means @ own)


def averaged(forth: Floats, back: Floats) -> Floats:
    """Neither direction weighs more, which would favour targets with many terms or with few.

    Rounded, so that scores equal on paper tie whatever order they were summed in.
    """
    return ((forth + back) / 2).round(12)


@compiled
def _best_in_each(values: Floats, starts: Ints, columns: Ints) -> Floats:
    """From values by query term and targets' term, the best by query term and target.

    Four terms go together, since one maximum must wait for the last and four need not.
    """
    best, last = np.empty((len(values), len(starts) - 1)), len(values) - 1
    for a in range(0, len(values), 4):
        b, c, d = min(a + 1, last), min(a + 2, last), min(a + 3, last)
        for target in range(len(starts) - 1):
            of_a = of_b = of_c = of_d = 0.0
            for place in range(starts[target], starts[target + 1]):
                term = np.uint64(columns[place])  # which spares a check for negative indices
                of_a, of_b = max(of_a, values[a, term]), max(of_b, values[b, term])
                of_c, of_d = max(of_c, values[c, term]), max(of_d, values[d, term])
            best[a, target], best[b, target] = of_a, of_b
            best[c, target], best[d, target] = of_c, of_d
    return best


@compiled
def _add(
    terms: Ints,
    starts: Ints,
    queries: Ints,
    best: Floats,
    values: Floats,
    sums: Floats,
    nearest: Floats,
) -> None:
    """To each query that has a term: its best in each target, and its value with their terms."""
    for row, term in enumerate(terms):
        for query in queries[starts[term] : starts[term + 1]]:
            for target in range(sums.shape[1]):
                sums[query, target] += best[row, target]
            for other in range(nearest.shape[1]):
                nearest[query, other] = max(nearest[query, other], values[row, other])
