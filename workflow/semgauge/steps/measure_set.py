"""Every metric on one set of evidence."""

from pathlib import Path

import pandas as pd

from semgauge.annotations.pairs import read_opposites, read_ratings
from semgauge.io.results import write_table
from semgauge.metric_tests import outcomes
from semgauge.metric_tests.leads import lead_table
from semgauge.metric_tests.turns import read_turns
from semgauge.protocol.consumers import NEAR_MISSES
from semgauge.steps.lineup import Lineup, lined_up
from semgauge.steps.passed_protocol import report_notices, setup_of


def run(
    *,
    ontology: Path,
    built: list[Path],
    vectors: list[Path],
    data: Path,
    table: Path,
    notices: Path,
    kind: str,
    gold: str | None,
    use: str,
    lineup: Lineup,
    resamples: int,
    seed: int,
) -> None:
    # The setting `evaluation` is about the study's own annotations, and not about these.
    setup = setup_of(ontology, {"options": {}, "files": []}, NEAR_MISSES)
    codebook = setup.codebook([])
    contestants = list(lined_up(codebook.ontology, vectors, lineup, built, on_every_ontology=True))
    trial = outcomes.Trial(codebook, [one.metric for one in contestants], resamples, seed, [])
    if kind == "annotations":
        turns = read_turns(setup, data, gold, trial.notices)
        found = outcomes.near_misses(trial, turns) + outcomes.gaming(trial, turns)
    elif kind == "ratings":
        found = outcomes.ratings(trial, read_ratings(data))
    else:
        found = outcomes.opposites(trial, read_opposites(data, use))
    report_notices(notices, setup, trial.notices)
    write_table(table, pd.concat([lead_table(outcome, contestants) for outcome in found]))
