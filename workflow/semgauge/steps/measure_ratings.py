"""The test against human ratings, for every contestant."""

from pathlib import Path

from semgauge.annotations.pairs import read_ratings
from semgauge.io.results import write_table
from semgauge.ontology.store import load_ontology
from semgauge.robustness.ratings import ratings_table
from semgauge.steps.contestants import Field, contestants


def run(
    *,
    ontology: Path,
    ratings: Path,
    vectors: list[Path],
    table: Path,
    field: Field,
    resamples: int,
    seed: int,
) -> None:
    graph = load_ontology(ontology)
    scorers = contestants(graph, vectors, field)
    write_table(table, ratings_table(graph, read_ratings(ratings), scorers, resamples, seed))
