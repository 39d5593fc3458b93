"""The vectors behind `fused`: a term's names and ancestors, mixed with its neighbours'."""

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize
from threadpoolctl import threadpool_limits

from semgauge.arrays import Floats
from semgauge.io.cache import Arrays
from semgauge.ontology.model import IS_A, PART_OF
from semgauge.similarity.context import Context
from semgauge.similarity.contrasts import contrast_codes
from semgauge.similarity.fused_design import Design
from semgauge.similarity.name_features import grams
from semgauge.similarity.neighbours import mixed
from semgauge.similarity.reduction import reduced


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
        own = reduced(features, min(design.dimensions, *features.shape))
    del features
    own = normalize(own, copy=False)
    np.subtract(own, own.mean(axis=0), out=own, where=own.any(axis=1, keepdims=True))
    profiles = mixed(hierarchy.ontology, own, design)
    return normalize(own, copy=False), profiles


def _ancestor_features(context: Context) -> sparse.csr_array:
    ancestry = context.ancestry
    rows = (context.information[ancestry.members], ancestry.members, ancestry.starts)
    return normalize(sparse.csr_array(rows, shape=(context.size, context.size)))
