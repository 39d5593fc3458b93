"""The similarity of the 2019 CRAFT shared task."""

from semgauge.ontology.model import IS_A, Ontology
from semgauge.similarity.ancestry import Ancestry
from semgauge.similarity.context import Context
from semgauge.similarity.hierarchy import wang_over
from semgauge.similarity.metric import Metric

EDGE_WEIGHT = 0.65


def craft_wang(ontology: Ontology) -> Metric:
    """Wang's measure, where the genus of a logical definition counts as a parent too."""
    ancestry = Ancestry.over(ontology, {IS_A: EDGE_WEIGHT}, ontology.logical_edges)
    return wang_over(Context(ontology), ancestry)
