"""The known-damage test, for every contestant."""

from pathlib import Path

from semgauge.annotations.store import load_annotations
from semgauge.io.results import write_table
from semgauge.metric_tests.damage import Damage, damage_tables
from semgauge.metric_tests.live_terms import live_terms
from semgauge.protocol.consumers import DAMAGE
from semgauge.protocol.settled import GOLD
from semgauge.steps.lineup import Lineup, lined_up
from semgauge.steps.passed_protocol import Passed, panel_of, report_notices, setup_of


def run(
    *,
    ontology: Path,
    built: list[Path],
    gold: Path,
    vectors: list[Path],
    table: Path,
    curves: Path,
    notices: Path,
    protocol: Passed,
    lineup: Lineup,
    replicates: int,
    resamples: int,
    seed: int,
) -> None:
    annotations = load_annotations(gold)
    setup = setup_of(ontology, protocol, DAMAGE, gold=annotations)
    panel, found = panel_of(setup, annotations, {})
    graph, truth = panel.resolver.codebook.ontology, live_terms(panel, GOLD)
    damage = Damage(graph, truth, replicates, seed, by_span=panel.protocol.by_span)
    found += damage.notices
    with lined_up(graph, vectors, lineup, built, found) as contestants:
        summary, by_share = damage_tables(damage, contestants, resamples, seed)
    report_notices(notices, setup, found)
    write_table(table, summary)
    write_table(curves, by_share)
