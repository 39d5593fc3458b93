"""The contestants in the tests: each metric with each choice of relations or vectors."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import NamedTuple

from semgauge.arrays import Floats
from semgauge.embedding.settings import PAPER
from semgauge.ontology.model import ALL_RELATIONS, IS_A, PART_OF, Ontology
from semgauge.similarity.built import Built
from semgauge.similarity.context import Context
from semgauge.similarity.metric import Metric
from semgauge.similarity.own.metrics import OwnMetrics
from semgauge.similarity.registry import entry_of, metrics_of, parts_of, readers_of

RANDOM, CONTROL = "random", "control"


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
    own: OwnMetrics | None = None,
    *,
    on_every_ontology: bool = False,
) -> Iterator[Contestant]:
    """Built one by one, so that only one embedding need be in memory.

    The classical metrics also get every relation, as the fused ones do. `on_every_ontology` gives
    the same contestants whatever relations the ontology has, so that they can be pooled.
    """
    chosen = ontology.select_relations(relations)
    new_context = partial(Context, ontology, built=built or Built(), own=own or OwnMetrics())
    contexts = {"": new_context(chosen)}
    if PART_OF in ontology.relations and chosen != (IS_A, PART_OF) and not on_every_ontology:
        contexts[f"@{IS_A}+{PART_OF}"] = new_context((IS_A, PART_OF))
    every = ontology.select_relations(ALL_RELATIONS)
    if on_every_ontology or all(context.relations != every for context in contexts.values()):
        contexts[f"@{ALL_RELATIONS}"] = new_context(every)
    entries = {name: entry_of(name) for name in metrics}
    for suffix, context in contexts.items():
        for name, entry in entries.items():
            if "vectors" not in entry.reads and ("relations" in entry.reads or not suffix):
                yield Contestant(name + suffix, entry.family, context.metric(name))
    for embedding, load in embeddings.items():
        context = new_context(chosen, load)
        for name in readers_of("vectors", entries):
            label = name if embedding == PAPER else f"{name}@{embedding}"
            if embedding != RANDOM:
                yield Contestant(label, entries[name].family, context.metric(name))
            elif set(parts_of([name])) <= set(metrics_of("vector")):  # or it would be no control
                yield Contestant(label, CONTROL, context.metric(name))
