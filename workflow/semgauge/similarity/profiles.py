"""The vectors behind `fused`: a term's names and ancestors, mixed with its neighbours'."""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd
from threadpoolctl import threadpool_limits

from semgauge.arrays import Floats
from semgauge.io.cache import Arrays
from semgauge.ontology.model import IS_A, PART_OF
from semgauge.similarity.context import Context
from semgauge.similarity.contrasts import contrast_codes
from semgauge.similarity.fused_design import Design
from semgauge.similarity.name_features import grams
from semgauge.similarity.neighbours import mixed


def fused(context: Context, design: Design | None = None) -> Arrays:
    ontology = context.ontology
    pattern, wording = contrast_codes([ontology.labels.get(term, "") for term in ontology.terms])
    own, profiles = term_profiles(Context(ontology, (IS_A, PART_OF)), design or Design())
    return {"own": own, "profiles": profiles, "pattern": pattern, "wording": wording}


def term_profiles(hierarchy: Context, design: Design) -> tuple[Floats, Floats]:
    """Unit rows: each term's own profile, and that mixed with its neighbours'."""
    features = sparse.hstack(
        [
            design.names * grams(hierarchy.ontology),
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

    return normalize(own).astype(np.float32), mixed(hierarchy.ontology, own, design)


def _ancestor_features(context: Context) -> sparse.csr_array:
    ancestry = context.ancestry
    rows = (context.information[ancestry.members], ancestry.members, ancestry.starts)
    return normalize(sparse.csr_array(rows, shape=(context.size, context.size)))
