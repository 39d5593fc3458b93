"""From a caller's arguments to a Context."""

import os
from collections.abc import Iterable, Sequence
from functools import partial

from semgauge.arrays import Floats
from semgauge.embedding.vectors import Embedding, read_embedding
from semgauge.io.files import PathLike
from semgauge.ontology.model import Ontology
from semgauge.similarity.built import Built
from semgauge.similarity.context import Context
from semgauge.similarity.own.definition import OwnMetric
from semgauge.similarity.own.metrics import OwnMetrics


def make_context(
    ontology: Ontology,
    relations: str | Sequence[str],
    embedding: Embedding | PathLike | None,
    corpus: Sequence[str] | None,
    seed: int,
    built: Built,
    own: Iterable[OwnMetric],
) -> Context:
    """Without an embedding, vectors are learned if and when a metric asks for them."""
    selected = ontology.select_relations(relations)
    given = read_embedding(embedding) if isinstance(embedding, str | os.PathLike) else embedding
    vectors = partial(_vectors, ontology, given, selected, seed)
    return Context(ontology, selected, vectors, corpus, built, OwnMetrics(own))


def _vectors(
    ontology: Ontology, given: Embedding | None, relations: tuple[str, ...], seed: int
) -> Floats:
    from semgauge.embedding.learn import embed

    return (given or embed(ontology, relations=relations, seed=seed)).aligned_to(ontology)
