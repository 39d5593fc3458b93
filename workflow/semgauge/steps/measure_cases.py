"""Every metric on cases whose right target is known: retrieval, and usefulness."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from semgauge.annotations.names import CASES, TARGETS
from semgauge.io.results import write_table
from semgauge.metric_tests.leads import Named, lead_table
from semgauge.metric_tests.outcomes import Trial
from semgauge.metric_tests.uses.case_files import read_cases
from semgauge.metric_tests.uses.finding import informed_contestants, retrieval
from semgauge.metric_tests.uses.rankers import RANKERS
from semgauge.metric_tests.uses.simulation import mixtures, simulate
from semgauge.metric_tests.uses.usefulness import ANCESTORS, usefulness
from semgauge.notices.notice import Notice
from semgauge.retrieval.term_sets import TermSets
from semgauge.steps.lineup import Lineup, lined_up
from semgauge.steps.passed_protocol import explaining, report_notices, search_setup


def run(
    *,
    ontology: Path,
    built: list[Path],
    vectors: list[Path],
    data: Path,
    targets: Path,
    systems: Sequence[Path] = (),
    table: Path,
    notices: Path,
    annotators: Path,
    own: dict[str, Any],
    simulated: int | None,
    use: str,
    lineup: Lineup,
    resamples: int,
    seed: int,
) -> None:
    setup = search_setup(ontology, own)
    codebook, said = setup.codebook([]), list[Notice]()
    graph, paths = codebook.ontology, dict(zip(own["systems"], systems, strict=True))
    answers: Iterable[TermSets]
    with explaining(said):
        cases, answers = read_cases(setup, {CASES: data, TARGETS: targets, **paths}, own, use, said)
    about = pd.DataFrame(index=own["systems"])
    if simulated:
        rng = np.random.default_rng(seed)
        about = mixtures(simulated, rng)
        answers = simulate(codebook.context, cases, about, rng)

    with lined_up(graph, vectors, lineup, built, said, on_every_ontology=True) as field:
        scorers = list(field)
        searchers = [*scorers, *informed_contestants(graph, lineup["metrics"], cases.targets)]
        trial = Trial(codebook, [one.metric for one in searchers], resamples, seed, said)
        tables = [lead_table(retrieval(trial, cases), searchers, "baseline")]
        trial = trial._replace(metrics=[one.metric for one in scorers])
        outcomes, scores = usefulness(trial, cases, answers, are_drawn=bool(simulated))
    entrants: list[Named] = [*scorers, ANCESTORS]
    tables += [lead_table(one, entrants, "baseline", ANCESTORS.family) for one in outcomes]
    columns = {f"mrr_{name}": values for name, values in zip(RANKERS, scores.mrr.T, strict=True)}
    columns |= {f"f1_{one.name}": f1 for one, f1 in zip(entrants, scores.f1.T, strict=True)}
    report_notices(notices, setup, said)
    write_table(annotators, about.assign(**columns).reset_index(names="annotator"))
    write_table(table, pd.concat(tables))
