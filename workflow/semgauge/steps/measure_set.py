"""Every metric on one set of evidence."""

from pathlib import Path

import pandas as pd

from semgauge.annotations.pairs import read_opposites, read_ratings
from semgauge.evidence import contests
from semgauge.evidence.leads import lead_table
from semgauge.evidence.pairings import read_turns
from semgauge.io.results import write_table
from semgauge.similarity.built import load_with_metrics
from semgauge.steps.contestants import Field, contestants


def run(
    *,
    ontology: Path,
    built: list[Path],
    vectors: list[Path],
    data: Path,
    table: Path,
    kind: str,
    gold: str | None,
    use: str,
    field: Field,
    resamples: int,
    seed: int,
) -> None:
    graph = load_with_metrics(ontology, built)
    scorers = list(contestants(graph, vectors, field, on_every_ontology=True))
    entered = contests.Field(graph, [scorer.metric for scorer in scorers], resamples, seed)
    if kind == "annotations":
        turns = read_turns(data, gold)
        outcomes = contests.near_misses(entered, turns) + contests.gaming(entered, turns)
    elif kind == "ratings":
        outcomes = contests.ratings(entered, read_ratings(data))
    else:
        outcomes = contests.opposites(entered, read_opposites(data, use))
    write_table(table, pd.concat([lead_table(outcome, scorers) for outcome in outcomes]))
