"""`names` and `encoder`: what terms' names say of them, without the ontology's edges."""

import numpy as np

from semgauge.arrays import Floats, Ints
from semgauge.similarity.context import Context
from semgauge.similarity.geometry import cosine
from semgauge.similarity.metric import Metric
from semgauge.similarity.sparse_rows import row_products


def names(context: Context) -> Metric:
    """The cosine of character 4-grams of labels and synonyms, weighted by TF-IDF."""
    products = row_products("grams", context.arrays("names"))

    def score(a: Ints, b: Ints) -> Floats:
        return np.where(a == b, 1.0, np.minimum(products(a, b), 1))

    return Metric(context.size, score)


def encoder(context: Context) -> Metric:
    """The cosine of the labels' vectors from a sentence encoder."""
    vectors = context.arrays("encoder")["vectors"]
    return cosine(Context(context.ontology, load_vectors=lambda: vectors))
