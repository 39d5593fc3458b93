"""The test against human ratings, for every contestant."""

from pathlib import Path

from semgauge.annotations.pairs import read_ratings
from semgauge.io.results import write_table
from semgauge.metric_tests.ratings import ratings_table
from semgauge.ontology.store import load_ontology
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
    graph = load_ontology(ontology)
    contestants = lined_up(graph, vectors, lineup, built)
    write_table(table, ratings_table(graph, read_ratings(ratings), contestants, resamples, seed))
