"""The near-miss test, for every contestant."""

from pathlib import Path

from semgauge.io.results import write_table
from semgauge.metric_tests.near_miss import near_miss_table
from semgauge.steps.lineup import Lineup, lined_up, near_misses_of
from semgauge.steps.passed_protocol import (
    Passed,
    report_notices,
)


def run(
    *,
    ontology: Path,
    built: list[Path],
    gold: Path,
    curators: list[Path],
    vectors: list[Path],
    table: Path,
    notices: Path,
    names: list[str],
    protocol: Passed,
    lineup: Lineup,
    resamples: int,
    seed: int,
) -> None:
    setup, graph, near_misses, found = near_misses_of(ontology, protocol, gold, names, curators)
    with lined_up(graph, vectors, lineup, built, found) as contestants:
        measured = near_miss_table(near_misses, contestants, resamples, seed, found)
    report_notices(notices, setup, found)
    write_table(table, measured)
