"""Learn vectors from walks."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from semgauge.embedding.settings import TrainingSettings, training_of
from semgauge.embedding.training import train_embedding
from semgauge.io.results import read_array, read_json
from semgauge.ontology.store import load_ontology


def run(
    *,
    ontology: Path,
    walks: Path,
    vectors: Path,
    training: dict[str, Any] | None,
    seed: int,
    chosen: Sequence[Path] = (),  # a sweep's keys, in place of `training`
) -> None:
    keys = training or read_json(chosen[0])
    settings = TrainingSettings(**training_of(keys))
    train_embedding(
        load_ontology(ontology), read_array(walks), tuple(keys["relations"]), settings, seed
    ).write(vectors)
