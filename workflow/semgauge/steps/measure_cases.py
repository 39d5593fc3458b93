"""Every metric on cases whose right target is known: retrieval, and usefulness."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from semgauge.annotations.model import Annotations
from semgauge.annotations.names import TARGETS
from semgauge.io.results import write_table
from semgauge.metric_tests.leads import Named, lead_table
from semgauge.metric_tests.outcomes import Trial
from semgauge.metric_tests.uses.cases import CASES, Cases, without_doubts_of_facts
from semgauge.metric_tests.uses.finding import informed_contestants, retrieval
from semgauge.metric_tests.uses.rankers import RANKERS
from semgauge.metric_tests.uses.simulation import mixtures, simulate
from semgauge.metric_tests.uses.usefulness import ANCESTORS, answers_of, usefulness
from semgauge.notices.notice import Notice
from semgauge.protocol.consumers import SEARCH, USEFULNESS
from semgauge.retrieval.collections import Collections
from semgauge.retrieval.term_sets import TermSets
from semgauge.scoring.selection import Rows
from semgauge.scoring.setup import Setup, as_from
from semgauge.steps.lineup import Lineup, lined_up
from semgauge.steps.passed_protocol import explaining, report_notices, setup_of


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
    options = {"where": own["where"], "column": own["columns"]}
    setup = setup_of(ontology, {"options": options, "files": []}, SEARCH)
    setup.choices.require_names([CASES, TARGETS, *own["systems"]])
    files = {
        CASES: without_doubts_of_facts(setup.load(data, CASES)),
        TARGETS: setup.load(targets, TARGETS),
    }
    both = Collections(setup, files)
    codebook, graph = both.resolver.codebook, both.context.ontology
    said = [notice for name, one in files.items() for notice in as_from(name, one)] + both.notices
    with explaining(said):
        sought = both[TARGETS].with_prefix(own["target_prefix"], said).filled(said)
        # A paper that is cited only by rows which `where` removes gave no term that is searched.
        rows = Rows(TARGETS, files[TARGETS], setup.screen, is_gold=False)
        searched = replace(files[TARGETS], rows=rows.table[rows.select(setup.asked)])
        cases = Cases.of([files[CASES], searched], both[CASES], sought, use, said)
        if simulated:
            rng = np.random.default_rng(seed)
            about = mixtures(simulated, rng)
            answers = simulate(both.context, cases, about, rng)
        else:
            about, paths = (
                pd.DataFrame(index=own["systems"]),
                zip(own["systems"], systems, strict=True),
            )
            scoring = Setup(graph, {"column": own["columns"]}, USEFULNESS)
            answers = _answers_in(scoring, dict(paths), files[CASES], cases, said)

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


def _answers_in(
    setup: Setup, paths: dict[str, Path], gold: Annotations, cases: Cases, notices: list[Notice]
) -> TermSets:
    evidence = setup.evidence.with_gold(gold)
    files = {name: setup.load(path, name, evidence) for name, path in paths.items()}
    # A column that is named for every file need not be in these.
    systems = Collections(setup, {name: replace(one, asked=()) for name, one in files.items()})
    notices += [notice for name, one in files.items() for notice in as_from(name, one)]
    notices += systems.notices
    return answers_of(cases, [systems[name] for name in files], notices)
