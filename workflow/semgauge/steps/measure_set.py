"""Every metric on one set of evidence."""

from pathlib import Path

import pandas as pd

from semgauge.annotations.pairs import read_opposites, read_ratings
from semgauge.io.results import write_table
from semgauge.metric_tests import outcomes
from semgauge.metric_tests.leads import lead_table
from semgauge.metric_tests.turns import read_turns
from semgauge.ontology.store import load_ontology
from semgauge.steps.lineup import Lineup, lined_up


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
    lineup: Lineup,
    resamples: int,
    seed: int,
) -> None:
    graph = load_ontology(ontology)
    contestants = list(lined_up(graph, vectors, lineup, built, on_every_ontology=True))
    entered = outcomes.Trial(graph, [one.metric for one in contestants], resamples, seed)
    if kind == "annotations":
        turns = read_turns(data, gold)
        found = outcomes.near_misses(entered, turns) + outcomes.gaming(entered, turns)
    elif kind == "ratings":
        found = outcomes.ratings(entered, read_ratings(data))
    else:
        found = outcomes.opposites(entered, read_opposites(data, use))
    write_table(table, pd.concat([lead_table(outcome, contestants) for outcome in found]))
