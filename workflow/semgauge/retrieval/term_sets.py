"""Sets of terms, as a sparse matrix of ones with a row per item and a column per term."""

from dataclasses import replace
from typing import Any, TypeAlias

import numpy as np
from scipy import sparse

from semgauge.arrays import Floats, Ints
from semgauge.similarity.ancestry import Ancestry
from semgauge.similarity.context import Context

TermSets: TypeAlias = Any  # scipy.sparse.csr_array, which has no types


def term_sets(items: Ints, terms: Ints, shape: tuple[int, int]) -> TermSets:
    """From pairs of an item and a term, which may repeat."""
    sets = sparse.csr_array((np.ones(len(terms)), (items, terms)), shape)
    sets.data[:] = 1
    return sets


def sizes_of(sets: TermSets) -> Ints:
    sizes: Ints = np.diff(sets.indptr).astype(np.int64)
    return sizes


def owners_of(sets: TermSets) -> Ints:
    """The item of each of `sets.indices`."""
    return np.repeat(np.arange(sets.shape[0]), sizes_of(sets))


def with_ancestors(sets: TermSets, ancestry: Ancestry) -> TermSets:
    """An id that is no term stays, and has none."""
    used = np.unique(sets.indices)
    below, ancestors = ancestry.expand(used)
    closed = sets + sets @ term_sets(used[below], ancestors, (sets.shape[1],) * 2)
    closed.data[:] = 1
    return closed


def information_in(sets: TermSets, ancestry: Ancestry) -> Floats:
    """Per term, -ln of the share of items at or below it. A term that none has counts as in one."""
    counts = with_ancestors(sets, ancestry).sum(axis=0)
    information: Floats = np.log(np.count_nonzero(sizes_of(sets)) / np.maximum(counts, 1))
    return information


def informed_by(sets: TermSets, context: Context) -> Context:
    return replace(context, counted=information_in(sets, context.ancestry))
