"""From roots and their neighbours to pairs that ConceptNet links, and the pairs' cosines."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import islice

import numpy as np
import pandas as pd

from semgauge.arrays import Bools, Floats, Ints, run_starts
from semgauge.conceptnet.funnel import Stage
from semgauge.conceptnet.spelling import LETTERS, Tokens, in_prose
from semgauge.conceptnet.vector_store import VectorStore

_PAIRS_AT_ONCE = 100_000


def reachable_roots(
    roots: pd.DataFrame,
    edges: pd.DataFrame,
    scoring: Mapping[str, VectorStore],
    language: str = "en",
    tokens: Tokens = LETTERS,
) -> tuple[pd.DataFrame, list[Stage]]:
    """The roots that could end up in the counts; searching for the others would be wasted."""
    terms = {tokens.key(term) for end in ("start", "end") for term in edges[end].unique()}
    roots = roots[roots["word"].map(tokens.key).isin(terms)]
    edge = "an English ConceptNet edge" if language == "en" else f"a ConceptNet edge in {language}"
    stages = [Stage("words", f"has {edge}", len(roots))]
    for (name, store), ending in zip(scoring.items(), ("", ": searched"), strict=True):
        roots = roots[store.find(roots["word"].tolist(), tokens) >= 0]
        stages.append(Stage("words", f"has a {in_prose(name)} vector{ending}", len(roots)))
    return roots, stages


def link_pairs(
    roots: Sequence[str],
    searches: Iterable[tuple[VectorStore, Ints]],
    edges: pd.DataFrame,
    tokens: Tokens = LETTERS,
) -> tuple[pd.DataFrame, list[Stage]]:
    """A row per root, neighbour and relation; `forward` if the edge runs from root to neighbour.

    Each search gives one row of neighbours per root. Neighbours are lower-cased, as ConceptNet is.
    """
    codes = {tokens.key(root): code for code, root in enumerate(roots)}
    spellings = list(roots)  # by code
    keys, listed = np.empty(0, dtype=np.int64), 0  # a pair is root << 32 | neighbour
    for store, neighbours in searches:
        found = neighbours >= 0
        code_of_row = np.bincount(neighbours[found], minlength=1)  # at first, above 0 if needed
        for row, word in enumerate(islice(store.words(), len(code_of_row))):
            if code_of_row[row]:
                spelling = word.lower().replace(" ", "_")
                code_of_row[row] = codes.setdefault(tokens.key(spelling), len(codes))
                if len(codes) > len(spellings):
                    spellings.append(spelling)
        listed += int(found.sum())
        owners, others = np.arange(len(roots))[:, None], code_of_row[neighbours]
        keys = np.append(keys, (owners << 32 | others)[found & (owners != others)])
        keys.sort()  # np.unique hashes, which is twenty times slower at this size
        keys = keys[run_starts(keys)]

    def is_candidate(pairs: Ints) -> Bools:
        present: Bools = np.searchsorted(keys, pairs, "right") > np.searchsorted(keys, pairs)
        return present

    def codes_of(terms: pd.Series) -> Ints:
        positions, distinct = pd.factorize(terms)
        found: Ints = np.array([codes.get(tokens.key(term), -1) for term in distinct])[positions]
        return found

    start, end = codes_of(edges["start"]), codes_of(edges["end"])
    known, words = (start >= 0) & (end >= 0), np.array(spellings, dtype=object)

    def links(root: Ints, neighbour: Ints, is_forward: bool) -> pd.DataFrame:
        chosen = known & is_candidate(root << 32 | neighbour)
        return edges.loc[chosen, ["relation"]].assign(
            root=words[root[chosen]],
            neighbour=words[neighbour[chosen]],
            forward=is_forward,
            backward=not is_forward,
        )

    both_ways = pd.concat([links(start, end, True), links(end, start, False)])
    linked = both_ways.groupby(["root", "neighbour", "relation"], as_index=False).max()
    return linked, [
        Stage("pairs", "a root and one of its neighbours", listed),
        Stage("pairs", "two different words in lower case, and not a repeat", len(keys)),
        Stage("pairs", "linked in ConceptNet", len(linked.drop_duplicates(["root", "neighbour"]))),
        Stage("links", "a linked pair, once per relation", len(linked)),
    ]


def score_links(
    linked: pd.DataFrame, scoring: Mapping[str, VectorStore], tokens: Tokens = LETTERS
) -> tuple[pd.DataFrame, list[Stage]]:
    """Adds each set's cosine under its name, and keeps the links that have both."""
    codes, words = pd.factorize(linked[["root", "neighbour"]].to_numpy().ravel())
    pairs, scored, stages = codes.reshape(-1, 2), linked.copy(), []
    kept, shared = np.ones(len(pairs), dtype=bool), np.zeros(len(pairs), dtype=bool)
    for (name, store), ending in zip(scoring.items(), ("", ": scored"), strict=True):
        rows = store.find(list(words), tokens)
        scored[name] = _cosines(store.take(rows), pairs)
        kept &= scored[name].notna().to_numpy()
        shared |= rows[pairs[:, 0]] == rows[pairs[:, 1]]
        condition = f"the neighbour has a {in_prose(name)} vector{ending}"
        stages.append(Stage("links", condition, int(kept.sum())))
    # p53 and p21 are both p## to Numberbatch, and their cosine of 1 would measure nothing.
    if (kept & shared).any():
        kept &= ~shared
        stages.append(Stage("links", "the two words do not share one vector", int(kept.sum())))
    return scored[kept], stages


def _cosines(vectors: Floats, pairs: Ints) -> Floats:
    parts = np.array_split(pairs, 1 + len(pairs) // _PAIRS_AT_ONCE)
    cosines = [
        np.einsum("ij,ij->i", vectors[p[:, 0]], vectors[p[:, 1]], dtype=float) for p in parts
    ]
    return np.concatenate(cosines).round(6)  # float32 holds no more
