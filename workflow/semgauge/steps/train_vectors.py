"""Learn vectors from walks."""

from pathlib import Path
from typing import Any

from semgauge.embedding.settings import TrainingSettings
from semgauge.embedding.training import train_embedding
from semgauge.io.results import read_array
from semgauge.ontology.store import load_ontology


def run(
    *,
    ontology: Path,
    walks: Path,
    vectors: Path,
    relations: list[str],
    training: dict[str, Any],
    seed: int,
) -> None:
    settings = TrainingSettings(**training)
    train_embedding(
        load_ontology(ontology), read_array(walks), tuple(relations), settings, seed
    ).write(vectors)
