"""From a set's files to its cases, and to its systems' answers."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from scipy import sparse

from semgauge.annotations.model import Annotations
from semgauge.annotations.names import CASES, TARGETS
from semgauge.annotations.read import unmatched_headings
from semgauge.errors import InputError, some
from semgauge.metric_tests.uses.cases import Cases, without_doubts_of_facts
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.protocol.consumers import SEARCH, USEFULNESS
from semgauge.retrieval.collections import Collection, Collections
from semgauge.retrieval.term_sets import TermSets
from semgauge.scoring.selection import Rows
from semgauge.scoring.setup import Setup, as_from


def read_cases(
    setup: Setup,
    paths: Mapping[str, Path],
    own: Mapping[str, Any],
    use: str,
    notices: list[Notice],
) -> tuple[Cases, list[TermSets]]:
    """`paths` has the cases, the targets and the systems. The filters are for the targets."""
    setup.choices.require_names(paths)
    gold = without_doubts_of_facts(setup.load(paths[CASES], CASES))
    files = {CASES: gold, TARGETS: setup.load(paths[TARGETS], TARGETS)}
    evidence = setup.evidence.with_gold(gold)
    files |= {name: setup.load(paths[name], name, evidence) for name in own["systems"]}
    notices += [notice for name, one in files.items() for notice in as_from(name, one)]
    notices += unmatched_headings(list(files.values()))
    files = {name: replace(one, asked=()) for name, one in files.items()}

    targets = files.pop(TARGETS)
    searched = Collections(setup, {TARGETS: targets})
    scored = Collections(
        Setup(searched.context.ontology, {}, USEFULNESS if own["systems"] else SEARCH), files
    )
    notices += dict.fromkeys(searched.notices + scored.notices)  # the ontology's, once
    sought = searched[TARGETS].with_prefix(own["target_prefix"], notices).filled(notices)
    cases = Cases.of([gold, _filtered(targets, setup)], scored[CASES], sought, use, notices)
    everyone = scored[CASES].names
    return cases, [_answers(scored[name], cases, everyone, notices) for name in own["systems"]]


def _filtered(targets: Annotations, setup: Setup) -> Annotations:
    """A paper that only other rows cite gave no term that is searched."""
    rows = Rows(TARGETS, targets, setup.screen, is_gold=False)
    return replace(targets, rows=rows.table[rows.select(setup.asked)])


def _answers(
    system: Collection, cases: Cases, everyone: Iterable[str], notices: list[Notice]
) -> TermSets:
    """A row for each case, which is empty if the system leaves it out."""
    name, rows = system.source, system.rows_of(cases.names, system.source, notices)
    if (rows < 0).all():
        raise InputError(
            f"{name} has none of the cases ({some(cases.names, 3)}). Its items are "
            f"{some(system.names, 3)}."
        )
    if lacking := tuple(cases.names[rows < 0]):
        notices.append(Notice.of(Code.CASES_UNANSWERED, name, number=len(lacking), items=lacking))
    known = set(system.rows_of(everyone, name, []))
    if others := tuple(item for row, item in enumerate(system.names) if row not in known):
        notices.append(Notice.of(Code.ITEMS_NO_CASES, name, number=len(others), items=others))
    nothing = sparse.csr_array((1, system.sets.shape[1]))
    return sparse.vstack([system.sets, nothing], "csr")[rows]
