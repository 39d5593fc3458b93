"""Every metric on rated pairs of items, with and without the rows that make that circular."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from semgauge.annotations.item_pairs import read_rated_items
from semgauge.annotations.model import Annotations
from semgauge.annotations.names import TARGETS
from semgauge.errors import InputError, some, suggest
from semgauge.io.results import write_table
from semgauge.metric_tests.leads import Entrant, Named, lead_table
from semgauge.metric_tests.outcomes import Trial
from semgauge.metric_tests.uses.finding import informed_contestants
from semgauge.metric_tests.uses.set_ratings import set_ratings
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.retrieval.collections import Collections
from semgauge.scoring.selection import has_value
from semgauge.scoring.setup import as_from
from semgauge.steps.lineup import Lineup, lined_up
from semgauge.steps.passed_protocol import explaining, report_notices, search_setup

WHOLE, FILTERED = "set_ratings", "set_ratings_filtered"


def run(
    *,
    ontology: Path,
    built: list[Path],
    vectors: list[Path],
    data: Path,
    targets: Path,
    table: Path,
    notices: Path,
    own: dict[str, Any],
    lineup: Lineup,
    resamples: int,
    seed: int,
) -> None:
    rated = read_rated_items(data, own["rating"], own["published"])
    setup = search_setup(ontology, own)
    setup.choices.require_names([TARGETS])
    files = {WHOLE: setup.load(targets, TARGETS)}
    said = as_from(TARGETS, files[WHOLE])
    if own["circular"]:
        files[FILTERED] = _without(files[WHOLE], own["circular"], said)
    both = Collections(setup, files)
    codebook, graph, tables = both.resolver.codebook, both.context.ontology, []
    said += both.notices
    with (
        explaining(said),
        lined_up(graph, vectors, lineup, built, said, on_every_ontology=True) as field,
    ):
        common = list(field)
        for test in files:
            items = both[test].with_prefix(own["target_prefix"], said).filled(said)
            contestants = [*common, *informed_contestants(graph, lineup["metrics"], items.sets)]
            trial = Trial(codebook, [one.metric for one in contestants], resamples, seed, said)
            # The published measures were computed from every row.
            columns = rated if test == WHOLE else rated[["query", "target", "rating"]]
            published: list[Named] = [Entrant(name, "published") for name in columns.columns[3:]]
            outcome = set_ratings(trial, test, items, columns)
            tables.append(lead_table(outcome, [*contestants, *published], "baseline", "published"))
    report_notices(notices, setup, said)
    write_table(table, pd.concat(tables))


def _without(
    annotations: Annotations, circular: dict[str, list[str]], notices: list[Notice]
) -> Annotations:
    kept = np.ones(len(annotations.rows), dtype=bool)
    for heading, values in circular.items():
        if (column := annotations.column_for(heading)) is None:
            advice = suggest(heading, annotations.headings)
            raise InputError(f"circular: the targets have no column {heading!r}. {advice}")
        if not (found := has_value(annotations.rows[column], values)).any():
            raise InputError(f"circular: no row of the targets has the {heading} {some(values)}.")
        count, reason = int(np.sum(kept & found)), f"{heading} is {some(values)}"
        notices.append(Notice.of(Code.FILTERED_OUT, FILTERED, count, reason=reason))
        kept &= ~found
    return replace(annotations, rows=annotations.rows[kept].reset_index(drop=True))
