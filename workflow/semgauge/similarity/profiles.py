"""The vectors behind `fused`: a term's names and ancestors, mixed with its neighbours'."""

import re

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, TfidfVectorizer
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

from semgauge.arrays import Floats
from semgauge.embedding.graph import adjacency
from semgauge.io.cache import Arrays
from semgauge.ontology.model import IS_A, PART_OF
from semgauge.similarity.context import Context
from semgauge.similarity.contrasts import contrast_codes
from semgauge.similarity.fused_design import Design


def fused(context: Context, design: Design | None = None) -> Arrays:
    ontology = context.ontology
    pattern, wording = contrast_codes([ontology.labels.get(term, "") for term in ontology.terms])
    own, profiles = term_profiles(Context(ontology, (IS_A, PART_OF)), design or Design())
    return {"own": own, "profiles": profiles, "pattern": pattern, "wording": wording}


def term_profiles(hierarchy: Context, design: Design) -> tuple[Floats, Floats]:
    """Unit rows: each term's own profile, and that mixed with its neighbours'."""
    features = sparse.hstack(
        [
            design.names * _name_features(hierarchy),
            design.ancestors * _ancestor_features(hierarchy),
        ],
        format="csr",
        dtype=np.float32,
    )
    # One thread and a fixed sketch: the metric is a function of the ontology alone.
    with threadpool_limits(1):
        rank = min(design.dimensions, *features.shape)
        left, singular, _ = randomized_svd(features, rank, n_iter=4, random_state=0)
    own = normalize(left * singular)
    own -= own.mean(axis=0) * own.any(axis=1, keepdims=True)

    links = adjacency(hierarchy.ontology, hierarchy.ontology.relations, directed=False)
    degrees = np.maximum(links.sum(axis=1), 1)
    step = normalize(links @ sparse.diags_array(degrees**-design.hub_damping), norm="l1")
    profiles = reached = own
    for _ in range(design.steps):
        reached = design.decay * (step @ reached)
        profiles = profiles + reached
    return normalize(own).astype(np.float32), normalize(profiles).astype(np.float32)


def _name_features(context: Context) -> sparse.csr_array:
    """TF-IDF of the character 4-grams of the label and of every synonym."""
    ontology = context.ontology
    documents = []
    for term in ontology.terms:
        synonyms = (*ontology.synonyms.get(term, ()), *ontology.related_synonyms.get(term, ()))
        names = " ".join((ontology.labels.get(term, ""), *synonyms)).casefold()
        words = re.findall(r"[^\W_]+", names)
        documents.append(" ".join(word for word in words if word not in ENGLISH_STOP_WORDS))
    if not any(documents):
        return sparse.csr_array((context.size, 1))
    vectorizer = TfidfVectorizer(analyzer="char_wb", ngram_range=(4, 4), sublinear_tf=True)
    return sparse.csr_array(vectorizer.fit_transform(documents))


def _ancestor_features(context: Context) -> sparse.csr_array:
    ancestry = context.ancestry
    rows = (context.information[ancestry.members], ancestry.members, ancestry.starts)
    return normalize(sparse.csr_array(rows, shape=(context.size, context.size)))
