"""Lay an embedding out in two dimensions."""

from pathlib import Path

from semgauge.embedding.vectors import read_embedding
from semgauge.io.results import write_table
from semgauge.ontology.store import load_ontology
from semgauge.report.term_map import term_map


def run(*, ontology: Path, vectors: Path, coordinates: Path, seed: int) -> None:
    write_table(
        coordinates, term_map(load_ontology(ontology), read_embedding(vectors).vectors, seed)
    )
