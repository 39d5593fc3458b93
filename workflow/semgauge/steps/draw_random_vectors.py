"""The control: vectors that know nothing of the ontology."""

from pathlib import Path

from semgauge.embedding.vectors import random_embedding
from semgauge.ontology.store import load_ontology


def run(*, ontology: Path, vectors: Path, dimensions: int, seed: int) -> None:
    random_embedding(load_ontology(ontology), dimensions, seed).write(vectors)
