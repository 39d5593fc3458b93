"""From a caller's arguments to a Context."""

import os
from collections.abc import Sequence

from semgauge.arrays import Floats
from semgauge.embedding.vectors import Embedding, read_embedding
from semgauge.io.files import PathLike
from semgauge.ontology.model import Ontology
from semgauge.similarity.context import Context


def make_context(
    ontology: Ontology,
    relations: str | Sequence[str],
    embedding: Embedding | PathLike | None,
    corpus: Sequence[str] | None,
    seed: int,
    encoder: PathLike | None = None,
) -> Context:
    """Without an embedding, vectors are learned if and when a metric asks for them."""
    selected = ontology.select_relations(relations)
    given = read_embedding(embedding) if isinstance(embedding, str | os.PathLike) else embedding

    def load_vectors() -> Floats:
        from semgauge.embedding.learn import embed

        return (given or embed(ontology, relations=selected, seed=seed)).aligned_to(ontology)

    return Context(ontology, selected, load_vectors, corpus, encoder)
