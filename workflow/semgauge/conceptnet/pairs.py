"""From roots and their neighbours to pairs that ConceptNet links, and the pairs' cosines."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

import numpy as np
import pandas as pd

from semgauge.arrays import Bools, Floats, Ints, run_starts
from semgauge.conceptnet.funnel import Stage
from semgauge.conceptnet.vector_store import VectorStore

_PAIRS_AT_ONCE = 100_000


def numberbatch_spelling(word: str) -> str:
    """Once a term has two digits in a row, Numberbatch writes all its digits as #."""
    return re.sub(r"\d", "#", word) if re.search(r"\d\d", word) else word


def reachable_roots(
    roots: pd.DataFrame, edges: pd.DataFrame, glove: VectorStore, numberbatch: VectorStore
) -> tuple[pd.DataFrame, list[Stage]]:
    """The roots that could end up in the counts; searching for the others would be wasted."""
    linked = roots[roots["word"].isin(edges["start"]) | roots["word"].isin(edges["end"])]
    with_glove = linked[glove.find(linked["word"].tolist()) >= 0]
    with_both = with_glove[numberbatch.find(with_glove["word"].tolist()) >= 0]
    return with_both, [
        Stage("words", "has an English ConceptNet edge", len(linked)),
        Stage("words", "has a GloVe vector", len(with_glove)),
        Stage("words", "has a Numberbatch vector: searched", len(with_both)),
    ]


def link_pairs(
    roots: Sequence[str], searches: Iterable[tuple[VectorStore, Ints]], edges: pd.DataFrame
) -> tuple[pd.DataFrame, list[Stage]]:
    """A row per root, neighbour and relation; `forward` if the edge runs from root to neighbour.

    Each search gives one row of neighbours per root. Neighbours are lower-cased, as ConceptNet is.
    """
    codes = {root: code for code, root in enumerate(roots)}
    keys, listed = np.empty(0, dtype=np.int64), 0  # a pair is root << 32 | neighbour
    for store, neighbours in searches:
        found = neighbours >= 0
        code_of_row = np.bincount(neighbours[found], minlength=1)  # at first, above 0 if needed
        for row, word in enumerate(islice(store.words(), len(code_of_row))):
            if code_of_row[row]:
                code_of_row[row] = codes.setdefault(word.lower().replace(" ", "_"), len(codes))
        listed += int(found.sum())
        owners, others = np.arange(len(roots))[:, None], code_of_row[neighbours]
        keys = np.append(keys, (owners << 32 | others)[found & (owners != others)])
        keys.sort()  # np.unique hashes, which is twenty times slower at this size
        keys = keys[run_starts(keys)]

    def is_candidate(pairs: Ints) -> Bools:
        present: Bools = np.searchsorted(keys, pairs, "right") > np.searchsorted(keys, pairs)
        return present

    words = pd.Index(list(codes))
    start, end = words.get_indexer(edges["start"]), words.get_indexer(edges["end"])
    known = (start >= 0) & (end >= 0)
    both_ways = pd.concat(
        edges[known & is_candidate(first << 32 | second)]
        .rename(columns=names)
        .assign(forward=is_forward, backward=not is_forward)
        for first, second, names, is_forward in (
            (start, end, {"start": "root", "end": "neighbour"}, True),
            (end, start, {"end": "root", "start": "neighbour"}, False),
        )
    )
    linked = both_ways.groupby(["root", "neighbour", "relation"], as_index=False).max()
    return linked, [
        Stage("pairs", "a root and one of its neighbours", listed),
        Stage("pairs", "two different words in lower case, and not a repeat", len(keys)),
        Stage("pairs", "linked in ConceptNet", len(linked.drop_duplicates(["root", "neighbour"]))),
        Stage("links", "a linked pair, once per relation", len(linked)),
    ]


def score_links(
    linked: pd.DataFrame, glove: VectorStore, numberbatch: VectorStore
) -> tuple[pd.DataFrame, list[Stage]]:
    """Adds the two cosines, and keeps the links that have both."""
    codes, words = pd.factorize(linked[["root", "neighbour"]].to_numpy().ravel())
    pairs = codes.reshape(-1, 2)
    scored = linked.assign(
        glove=_cosines(glove, list(words), pairs),
        numberbatch=_cosines(numberbatch, list(map(numberbatch_spelling, words)), pairs),
    )
    return scored.dropna(), [
        Stage("links", "the neighbour has a GloVe vector", int(scored["glove"].count())),
        Stage("links", "the neighbour has a Numberbatch vector: scored", len(scored.dropna())),
    ]


def _cosines(store: VectorStore, words: list[str], pairs: Ints) -> Floats:
    vectors = store.take(store.find(words))
    parts = np.array_split(pairs, 1 + len(pairs) // _PAIRS_AT_ONCE)
    cosines = [
        np.einsum("ij,ij->i", vectors[p[:, 0]], vectors[p[:, 1]], dtype=float) for p in parts
    ]
    return np.concatenate(cosines).round(6)  # float32 holds no more
