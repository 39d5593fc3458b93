"""The test against human ratings, for every contestant."""

from pathlib import Path

from semgauge.annotations.pairs import read_ratings
from semgauge.io.results import write_table
from semgauge.robustness.ratings import ratings_table
from semgauge.similarity.built import load_with_metrics
from semgauge.steps.contestants import Field, contestants


def run(
    *,
    ontology: Path,
    built: list[Path],
    ratings: Path,
    vectors: list[Path],
    table: Path,
    field: Field,
    resamples: int,
    seed: int,
) -> None:
    graph = load_with_metrics(ontology, built)
    scorers = contestants(graph, vectors, field)
    write_table(table, ratings_table(graph, read_ratings(ratings), scorers, resamples, seed))
