"""What `fused2` and `fused2_encoder` need beyond the arrays of the metrics that they draw on."""

import numpy as np
from sklearn.preprocessing import normalize

from semgauge.io.cache import Arrays
from semgauge.similarity.context import Context
from semgauge.similarity.fused_design import Design
from semgauge.similarity.name_features import words
from semgauge.similarity.neighbours import mixed, neighbour_means
from semgauge.similarity.opposites import opposite_pairs
from semgauge.similarity.sparse_rows import as_arrays


def fused2(context: Context) -> Arrays:
    ontology = context.ontology
    own = words(ontology)
    around = normalize(neighbour_means(ontology, Design()) @ own)
    return {"opposites": opposite_pairs(ontology), **as_arrays("words", normalize(own + around))}


def fused2_encoder(context: Context) -> Arrays:
    vectors = context.arrays("encoder")["vectors"]
    centred = normalize(vectors - vectors.mean(axis=0) * np.any(vectors, axis=1, keepdims=True))
    return {"profiles": mixed(context.ontology, centred, Design())}
