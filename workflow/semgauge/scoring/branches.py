"""The branches of an ontology into which `--by branch` parts the annotations."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

import numpy as np

from semgauge.arrays import Ints
from semgauge.ontology.model import IS_A
from semgauge.protocol.options import Options
from semgauge.scoring.codebook import Codebook

NEARLY_ALL = 0.8  # of the gold annotations; a part with more only repeats the whole


class Branches(NamedTuple):
    depth: int
    heads: Ints  # the term at the top of each

    def of(self, codebook: Codebook, terms: Ints) -> tuple[Ints, Ints]:
        """Each pair of a position in `terms` and the head of a branch that the term lies in."""
        rows, ancestors = codebook.ancestors(terms)
        is_head = np.isin(ancestors, self.heads)
        return rows[is_head], ancestors[is_head]


def branches_for(codebook: Codebook, asked: Options, gold: Ints) -> Branches:
    """`gold` has the gold standard's terms, so that all systems are parted alike."""
    levels = _levels(codebook, asked)
    if asked.branch_depth != "auto":
        return list(islice(levels, asked.branch_depth))[-1]
    top = next(levels)
    placed = gold[np.unique(top.of(codebook, gold)[0])]
    best, least = top, _largest_share(top, codebook, placed)
    while least > NEARLY_ALL and (level := next(levels, None)):
        if (share := _largest_share(level, codebook, placed)) < least:
            best, least = level, share
    return best


def _levels(codebook: Codebook, asked: Options) -> Iterator[Branches]:
    """From the children of the roots, or of `under`, downward. A leaf stays a branch."""
    children, parents = codebook.ontology.edge_indices([IS_A])
    tops = codebook.live_codes("--under", asked.under) or np.setdiff1d(parents, children)
    passed = heads = np.unique(children[np.isin(parents, tops)])
    yield (level := Branches(1, heads))
    while len(below := np.setdiff1d(children[np.isin(parents, level.heads)], passed)):
        passed, leaves = np.union1d(passed, below), np.setdiff1d(level.heads, parents)
        yield (level := Branches(level.depth + 1, np.union1d(below, leaves)))


def _largest_share(branches: Branches, codebook: Codebook, terms: Ints) -> float:
    """The terms above the branches count as one more part, lest `auto` sink past them."""
    rows, heads = branches.of(codebook, terms)
    above = len(terms) - len(np.unique(rows))
    return int(np.bincount(heads).max(initial=above)) / max(len(terms), 1)
