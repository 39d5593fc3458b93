"""Walks to an Embedding, with whichever trainer the settings name."""

import importlib
import logging

import numpy as np

from semgauge.arrays import Ints
from semgauge.embedding.graph import adjacency
from semgauge.embedding.settings import TrainingSettings
from semgauge.embedding.trainers import TRAINERS
from semgauge.embedding.vectors import Embedding, unit_rows
from semgauge.errors import some
from semgauge.ontology.model import Ontology

log = logging.getLogger(__name__)


def train_embedding(
    ontology: Ontology,
    walks: Ints,
    relations: tuple[str, ...],
    settings: TrainingSettings,
    seed: int,
) -> Embedding:
    """Terms that the trainer never sees get a zero vector, not their random starting point."""
    degrees = np.diff(adjacency(ontology, relations, directed=False).indptr)
    trainer = importlib.import_module(TRAINERS[settings.trainer])
    log.info("Training %s on %s walks", settings.trainer, f"{len(walks):,}")
    vectors = trainer.train(walks, degrees, settings, seed)
    if isolated := [ontology.terms[row] for row in np.flatnonzero(~vectors.any(axis=1))]:
        log.warning(
            "%d isolated terms have no walk to learn from and get a zero vector: %s",
            len(isolated),
            some(isolated),
        )
    return Embedding(ontology.terms, unit_rows(vectors) if settings.unit_length else vectors)
