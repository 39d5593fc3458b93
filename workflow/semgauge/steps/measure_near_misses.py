"""The near-miss test, for every contestant."""

from pathlib import Path

from semgauge.annotations.store import load_annotations
from semgauge.io.results import write_table
from semgauge.metric_tests.near_miss import NearMisses, near_miss_table
from semgauge.ontology.store import load_ontology
from semgauge.steps.lineup import Lineup, lined_up


def run(
    *,
    ontology: Path,
    built: list[Path],
    gold: Path,
    curators: list[Path],
    vectors: list[Path],
    table: Path,
    lineup: Lineup,
    resamples: int,
    seed: int,
) -> None:
    graph = load_ontology(ontology)
    found = NearMisses.find(graph, load_annotations(gold), map(load_annotations, curators))
    write_table(
        table, near_miss_table(found, lined_up(graph, vectors, lineup, built), resamples, seed)
    )
