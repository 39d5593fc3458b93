"""The contestants in the tests: each metric with each choice of relations or vectors."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from semgauge.arrays import Floats
from semgauge.ontology.model import IS_A, PART_OF, Ontology
from semgauge.similarity.context import Context
from semgauge.similarity.metric import Metric
from semgauge.similarity.registry import METRICS

PAPER, CONTROL = "paper", "control"


class Scorer(NamedTuple):
    name: str  # the metric's, with @ and its relations or vectors unless those are the default
    family: str
    metric: Metric


def scorers(
    ontology: Ontology,
    relations: Iterable[str],
    metrics: Iterable[str],
    embeddings: Mapping[str, Callable[[], Floats]],
) -> Iterator[Scorer]:
    """Built one by one, so that only one embedding need be in memory."""
    chosen = ontology.select_relations(relations)
    contexts = {"": Context(ontology, chosen)}
    if PART_OF in ontology.relations and chosen != (IS_A, PART_OF):
        contexts[f"@{IS_A}+{PART_OF}"] = Context(ontology, (IS_A, PART_OF))
    families = {name: METRICS[name].family for name in metrics}
    for suffix, context in contexts.items():
        for name, family in families.items():
            if family == "classical" or (family != "vector" and not suffix):
                yield Scorer(name + suffix, family, context.metric(name))
    for embedding, load in embeddings.items():
        context = Context(ontology, load_vectors=load)
        for name in (name for name, family in families.items() if family == "vector"):
            label = name if embedding == PAPER else f"{name}@{embedding}"
            yield Scorer(
                label, CONTROL if embedding == "random" else "vector", context.metric(name)
            )
