"""What the steps that test metrics share."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import TypedDict

from semgauge.arrays import Floats
from semgauge.embedding.vectors import read_embedding
from semgauge.ontology.model import Ontology
from semgauge.robustness.scorers import Scorer, scorers


class Field(TypedDict):
    metrics: list[str]
    relations: list[str]
    embeddings: list[str]  # the names of the vector files, in order


def contestants(
    ontology: Ontology, vectors: list[Path], field: Field, *, on_every_ontology: bool = False
) -> Iterator[Scorer]:
    loaders = {
        name: partial(_load, path) for name, path in zip(field["embeddings"], vectors, strict=True)
    }
    return scorers(
        ontology, field["relations"], field["metrics"], loaders, on_every_ontology=on_every_ontology
    )


def _load(path: Path) -> Floats:
    return read_embedding(path).vectors
