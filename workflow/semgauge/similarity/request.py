"""From a caller's arguments to a Context."""

from collections.abc import Sequence

from semgauge.arrays import Floats
from semgauge.embedding.vectors import Embedding
from semgauge.ontology.model import Ontology
from semgauge.similarity.context import Context


def make_context(
    ontology: Ontology,
    relations: str | Sequence[str],
    embedding: Embedding | None,
    corpus: Sequence[str] | None,
    seed: int,
) -> Context:
    """Without an embedding, vectors are learned if and when a metric asks for them."""
    selected = ontology.select_relations(relations)

    def load_vectors() -> Floats:
        from semgauge.embedding.learn import embed

        return (embedding or embed(ontology, relations=selected, seed=seed)).aligned_to(ontology)

    return Context(ontology, selected, load_vectors, corpus)
