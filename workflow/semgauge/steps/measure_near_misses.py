"""The near-miss test, for every contestant."""

from pathlib import Path

from semgauge.annotations.store import load_annotations
from semgauge.io.results import write_table
from semgauge.metric_tests.live_terms import live_terms
from semgauge.metric_tests.near_miss import NearMisses, near_miss_table
from semgauge.protocol.consumers import NEAR_MISSES
from semgauge.steps.lineup import Lineup, lined_up
from semgauge.steps.passed_protocol import (
    Passed,
    annotations_by_name,
    panel_of,
    report_notices,
    setup_of,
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
    annotations = load_annotations(gold)
    setup = setup_of(ontology, protocol, NEAR_MISSES, gold=annotations)
    panel, found = panel_of(setup, annotations, annotations_by_name(names, curators))
    truth, *others = (live_terms(panel, name) for name in panel.annotators)
    contestants = lined_up(panel.resolver.codebook.ontology, vectors, lineup, built)
    near_misses = NearMisses.find(truth, others, found)
    measured = near_miss_table(near_misses, contestants, resamples, seed, found)
    report_notices(notices, setup, found)
    write_table(table, measured)
