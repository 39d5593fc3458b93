"""Ontology to Embedding in one call, outside the workflow."""

from collections.abc import Sequence
from typing import Any

from semgauge.arguments import Pairs
from semgauge.embedding.settings import TrainingSettings, settings_from
from semgauge.embedding.trainers import TRAINERS
from semgauge.embedding.training import train_embedding
from semgauge.embedding.vectors import Embedding
from semgauge.errors import InputError
from semgauge.io.cache import Arrays, cached_arrays
from semgauge.io.code import code_digest
from semgauge.ontology.adapt import adapt
from semgauge.ontology.model import Ontology

MAX_SEED = 2**32 - 1  # of NumPy's RandomState, which gensim and Numba seed


def embed(
    ontology: Ontology,
    *,
    relations: str | Sequence[str] = "is_a",
    trainer: str = TrainingSettings.trainer,
    seed: int = 1,
    genus: bool = False,
    prefix: Pairs = None,
    **keys: Any,
) -> Embedding:
    """Learn Node2Vec vectors, or take them from the cache.

    `keys` are the others of an embedding in config.yaml, such as `p` or `walk_length`. Any
    that is left out is the paper's.
    """
    if not 0 <= seed <= MAX_SEED:
        raise InputError(f"To learn vectors, give a --seed from 0 to {MAX_SEED}.")
    ontology = adapt(ontology, genus, prefix)
    named = {"relations": ontology.select_relations(relations), "trainer": trainer}
    walking, training = settings_from(keys | named)

    def learn() -> Arrays:
        from semgauge.embedding.walks import simulate_walks  # slow to import

        walks = simulate_walks(ontology, walking, seed)
        learned = train_embedding(ontology, walks, walking.relations, training, seed)
        return {"vectors": learned.vectors}

    code = code_digest(__name__, *TRAINERS.values())
    key = repr((ontology.digest, walking, training, seed, code))
    return Embedding(ontology.terms, cached_arrays("embeddings", key, learn)["vectors"])
