"""The test against human ratings, for every contestant."""

from pathlib import Path

from semgauge.annotations.pairs import read_ratings
from semgauge.io.results import write_table
from semgauge.metric_tests.ratings import ratings_table
from semgauge.similarity.built import load_with_metrics
from semgauge.steps.lineup import Lineup, lined_up


def run(
    *,
    ontology: Path,
    built: list[Path],
    ratings: Path,
    vectors: list[Path],
    table: Path,
    lineup: Lineup,
    resamples: int,
    seed: int,
) -> None:
    graph = load_with_metrics(ontology, built)
    contestants = lined_up(graph, vectors, lineup)
    write_table(table, ratings_table(graph, read_ratings(ratings), contestants, resamples, seed))
