"""What the steps that test metrics share."""

from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TypedDict

from semgauge.arrays import Floats
from semgauge.embedding.vectors import read_embedding
from semgauge.metric_tests.contestants import Contestant, contestants
from semgauge.ontology.model import Ontology
from semgauge.similarity.built import Built


class Lineup(TypedDict):
    metrics: list[str]
    relations: list[str]
    embeddings: list[str]  # the names of the vector files, in order


def lined_up(
    ontology: Ontology,
    vectors: list[Path],
    lineup: Lineup,
    built: Sequence[Path] = (),
    *,
    on_every_ontology: bool = False,
) -> Iterator[Contestant]:
    loaders = {
        name: partial(_load, path) for name, path in zip(lineup["embeddings"], vectors, strict=True)
    }
    return contestants(
        ontology,
        lineup["relations"],
        lineup["metrics"],
        loaders,
        Built(built),
        on_every_ontology=on_every_ontology,
    )


def _load(path: Path) -> Floats:
    return read_embedding(path).vectors
