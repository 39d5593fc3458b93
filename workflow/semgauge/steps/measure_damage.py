"""The known-damage test, for every contestant."""

from pathlib import Path

from semgauge.annotations.store import load_annotations
from semgauge.io.results import write_table
from semgauge.metric_tests.damage import Damage, damage_tables
from semgauge.ontology.store import load_ontology
from semgauge.steps.lineup import Lineup, lined_up


def run(
    *,
    ontology: Path,
    built: list[Path],
    gold: Path,
    vectors: list[Path],
    table: Path,
    curves: Path,
    lineup: Lineup,
    replicates: int,
    resamples: int,
    seed: int,
) -> None:
    graph = load_ontology(ontology)
    damage = Damage(graph, load_annotations(gold), replicates, seed)
    summary, by_share = damage_tables(
        damage, lined_up(graph, vectors, lineup, built), resamples, seed
    )
    write_table(table, summary)
    write_table(curves, by_share)
