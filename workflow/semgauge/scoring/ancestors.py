"""For hierarchical precision and recall: each term with its ancestors, less the roots."""

from dataclasses import replace

import numpy as np

from semgauge.arrays import Bools, Ints
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.side import NO_TERM, Side


def with_ancestors(side: Side, codebook: Codebook) -> Side:
    """Row by row. To deny a term is not to deny its ancestors, so a negated one stays alone."""
    rising = np.flatnonzero((side.terms != NO_TERM) & ~side.negated)
    owners, ancestors = codebook.ancestors(side.terms[rising])
    alone = np.setdiff1d(np.arange(len(side)), rising[owners])  # unknown ids too
    kept = ~are_roots(ancestors, codebook)
    rows = np.append(rising[owners[kept]], alone)
    return replace(side[rows], terms=np.append(ancestors[kept], side.terms[alone]))


def closed(side: Side, codebook: Codebook, source: str, notices: list[Notice]) -> Side:
    """Distinct. An ancestor has the highest score below it, and the first place."""
    grown = with_ancestors(side, codebook)
    if count := int(np.count_nonzero(~np.isin(side.rows, grown.rows))):
        notices.append(Notice.of(Code.FILTERED_OUT, source, count, reason="the term is a root"))
    first = grown.distinct(None if grown.ordinals is None else grown.ordinals.astype(np.float64))
    if grown.scores is None:
        return first
    return replace(first, scores=grown.distinct(-grown.scores).scores)


def are_roots(terms: Ints, codebook: Codebook) -> Bools:
    """A term with neither parent nor child is the root of nothing."""
    distinct, own = np.unique(terms, return_inverse=True)
    below, ancestors = codebook.ancestors(distinct)
    is_top = np.bincount(below, minlength=len(distinct)) == 1
    is_parent = np.isin(distinct, ancestors[distinct[below] != ancestors])
    if (is_top & ~is_parent).any():  # only then must the other terms' edges be looked at
        is_parent = np.isin(distinct, codebook.ontology.edge_indices(codebook.context.relations)[1])
    return np.take(is_top & is_parent, own)
