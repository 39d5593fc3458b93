"""The known-damage test, for every contestant."""

from pathlib import Path

from semgauge.annotations.store import load_annotations
from semgauge.io.results import write_table
from semgauge.robustness.damage import Damage, damage_tables
from semgauge.similarity.built import load_with_metrics
from semgauge.steps.contestants import Field, contestants


def run(
    *,
    ontology: Path,
    built: list[Path],
    gold: Path,
    vectors: list[Path],
    table: Path,
    curves: Path,
    field: Field,
    replicates: int,
    resamples: int,
    seed: int,
) -> None:
    graph = load_with_metrics(ontology, built)
    damage = Damage(graph, load_annotations(gold), replicates, seed)
    summary, by_share = damage_tables(damage, contestants(graph, vectors, field), resamples, seed)
    write_table(table, summary)
    write_table(curves, by_share)
