"""How each near miss fares under one point of a sweep, or under its rivals."""

from pathlib import Path

import pandas as pd

from semgauge.io.results import write_table
from semgauge.metric_tests.sweep import require_halves
from semgauge.notices.notice import announce, totalled
from semgauge.steps.lineup import Lineup, lined_up, near_misses_of
from semgauge.steps.passed_protocol import Passed


def run(
    *,
    ontology: Path,
    built: list[Path],
    gold: Path,
    curators: list[Path],
    vectors: list[Path],
    wins: Path,
    names: list[str],
    protocol: Passed,
    lineup: Lineup,
) -> None:
    setup, graph, near_misses, found = near_misses_of(ontology, protocol, gold, names, curators)
    screen = setup.screen_for(setup.codebook([]))
    setup.refuse(screen.notices(totalled(found)))
    if vectors:  # the rivals' job says these, once for the whole sweep
        found.clear()
    with lined_up(graph, vectors, lineup, built, found) as contestants:
        table = pd.DataFrame({one.name: near_misses.wins(one.metric) for one in contestants})
    announce(screen.notices(totalled(found)))
    table = table.assign(group=near_misses.table["group"]).dropna()
    require_halves(table["group"])
    write_table(wins, table)
