"""The stability test, for every metric on every embedding."""

import logging
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pandas as pd

from semgauge.annotations.store import load_annotations
from semgauge.io.results import write_table
from semgauge.metric_tests.stability import Stability
from semgauge.protocol.consumers import STABILITY
from semgauge.protocol.settled import GOLD
from semgauge.scoring.gold_standard import GoldStandard
from semgauge.scoring.setup import as_from
from semgauge.steps.lineup import Lineup, lined_up
from semgauge.steps.passed_protocol import Passed, report_notices, runs_by_name, setup_of

log = logging.getLogger(__name__)


def run(
    *,
    ontology: Path,
    built: list[Path],
    gold: Path,
    annotators: list[Path],
    given: list[Path],
    vectors: list[Path],  # every embedding under the first seed, then under the second, ...
    table: Path,
    notices: Path,
    names: list[str],
    protocol: Passed,
    lineup: Lineup,
    resamples: int,
) -> None:
    truth = load_annotations(gold)
    setup = setup_of(ontology, protocol, STABILITY, given, gold=truth)
    standard = GoldStandard(setup, truth)
    files = standard.read(runs_by_name(names, annotators))
    compared = standard.compared(files)
    read = [n for name, one in [(GOLD, truth), *files.items()] for n in as_from(str(name), one)]
    report_notices(notices, setup, read + compared.notices)
    test, count = Stability(compared), len(lineup["embeddings"])
    if test.pairs.shape[1] < 2:
        log.warning("The annotators hardly disagree with gold, so no score can move")
        write_table(table, pd.DataFrame(columns=["metric", "family", "pair_spearman"]))
        return
    field = partial(lined_up, compared.codebook.ontology, lineup=lineup, built=built, notices=[])
    with ExitStack() as stack:
        per_seed = [
            stack.enter_context(field(vectors[first : first + count]))
            for first in range(0, len(vectors), count)
        ]
        rows = [test.row(same, resamples) for same in zip(*per_seed, strict=True)]
    write_table(table, pd.DataFrame(rows))
