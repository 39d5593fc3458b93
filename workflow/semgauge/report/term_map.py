"""A sample of an embedding in two dimensions, each term named by its is_a branch."""

import numpy as np
import pandas as pd
from sklearn.manifold import TSNE
from threadpoolctl import threadpool_limits

from semgauge.arrays import Floats, Ints
from semgauge.embedding.vectors import unit_rows
from semgauge.ontology.model import IS_A, Ontology
from semgauge.similarity.ancestry import Ancestry

SAMPLE = 2000
BRANCHES = 7
_LARGEST_SHARE = 0.2  # of the sample: a branch that holds more says little


def term_map(ontology: Ontology, vectors: Floats, seed: int) -> pd.DataFrame:
    learned = np.flatnonzero(vectors.any(axis=1))
    terms = np.sort(np.random.default_rng(seed).permutation(learned)[:SAMPLE])
    layout = TSNE(
        perplexity=min(30, len(terms) / 4), max_iter=500, init="random", random_state=seed
    )
    with threadpool_limits(1):
        x, y = layout.fit_transform(unit_rows(vectors[terms])).T if len(terms) > 1 else ([0], [0])
    ids = [ontology.terms[term] for term in terms]
    return pd.DataFrame({"term": ids, "x": x, "y": y, "branch": _branches(ontology, terms)})


def _branches(ontology: Ontology, terms: Ints) -> list[str]:
    """Again and again, the class that covers most of the terms still unnamed."""
    ancestry = Ancestry.over(ontology, {IS_A: 1.0})
    above = [ancestry.of(term) for term in terms]
    owners, classes = np.repeat(np.arange(len(terms)), list(map(len, above))), np.concatenate(above)
    eligible = np.bincount(classes)[classes] <= _LARGEST_SHARE * len(terms)
    names = np.full(len(terms), "", dtype=object)
    for _ in range(BRANCHES):
        if (still_open := eligible & (names[owners] == "")).any():
            best = int(np.bincount(classes[still_open]).argmax())
            term = ontology.terms[best]
            names[owners[still_open & (classes == best)]] = ontology.labels.get(term, term)
    return list(names)
