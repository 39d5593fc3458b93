"""Every metric on one set of evidence."""

from pathlib import Path

import pandas as pd

from semgauge.annotations.pairs import read_opposites, read_ratings
from semgauge.io.results import write_table
from semgauge.metric_tests import outcomes
from semgauge.metric_tests.leads import lead_table
from semgauge.metric_tests.turns import read_turns
from semgauge.notices.notice import Notice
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
    graph, said = codebook.ontology, list[Notice]()
    with lined_up(graph, vectors, lineup, built, said, on_every_ontology=True) as field:
        contestants = list(field)
        trial = outcomes.Trial(codebook, [one.metric for one in contestants], resamples, seed, said)
        if kind == "annotations":
            turns = read_turns(setup, data, gold, said)
            found = outcomes.near_misses(trial, turns) + outcomes.gaming(trial, turns)
        elif kind == "ratings":
            found = outcomes.ratings(trial, read_ratings(data))
        else:
            found = outcomes.opposites(trial, read_opposites(data, use))
    report_notices(notices, setup, said)
    write_table(table, pd.concat([lead_table(outcome, contestants) for outcome in found]))
