"""The contestants in the tests: each metric with each choice of relations or vectors."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import NamedTuple

from semgauge.arrays import Floats
from semgauge.ontology.model import ALL_RELATIONS, IS_A, PART_OF, Ontology
from semgauge.similarity.built import Built
from semgauge.similarity.context import Context
from semgauge.similarity.metric import Metric
from semgauge.similarity.registry import METRICS

PAPER, CONTROL = "paper", "control"


class Contestant(NamedTuple):
    name: str  # the metric's, with @ and its relations or vectors unless those are the default
    family: str
    metric: Metric


def contestants(
    ontology: Ontology,
    relations: Iterable[str],
    metrics: Iterable[str],
    embeddings: Mapping[str, Callable[[], Floats]],
    built: Built | None = None,
    *,
    on_every_ontology: bool = False,
) -> Iterator[Contestant]:
    """Built one by one, so that only one embedding need be in memory.

    The classical metrics also get every relation, as the fused ones do. `on_every_ontology` gives
    the same contestants whatever relations the ontology has, so that they can be pooled.
    """
    chosen = ontology.select_relations(relations)
    contexts = {"": Context(ontology, chosen, built=built or Built())}
    if PART_OF in ontology.relations and chosen != (IS_A, PART_OF) and not on_every_ontology:
        contexts[f"@{IS_A}+{PART_OF}"] = Context(ontology, (IS_A, PART_OF))
    every = ontology.select_relations(ALL_RELATIONS)
    if on_every_ontology or all(context.relations != every for context in contexts.values()):
        contexts[f"@{ALL_RELATIONS}"] = Context(ontology, every)
    families = {name: METRICS[name].family for name in metrics}
    for suffix, context in contexts.items():
        for name, family in families.items():
            if family == "classical" or (family != "vector" and not suffix):
                yield Contestant(name + suffix, family, context.metric(name))
    for embedding, load in embeddings.items():
        context = Context(ontology, load_vectors=load)
        for name in (name for name, family in families.items() if family == "vector"):
            label = name if embedding == PAPER else f"{name}@{embedding}"
            yield Contestant(
                label, CONTROL if embedding == "random" else "vector", context.metric(name)
            )
