"""Score every system and curator against the gold standard, on terms or on whole statements."""

from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from semgauge.annotations.store import load_annotations
from semgauge.io.files import write_text
from semgauge.io.results import write_json, write_table
from semgauge.protocol.consumers import STATEMENTS, SYSTEMS
from semgauge.report.methods import methods_paragraph
from semgauge.scoring.differences import rank_agreement
from semgauge.scoring.entry import DOUBTS
from semgauge.scoring.evaluator import evaluation_against
from semgauge.scoring.gold_standard import GoldStandard
from semgauge.scoring.results import Evaluation
from semgauge.steps.passed_protocol import Passed, runs_by_name, setup_of


def run(
    *,
    ontology: Path,
    gold: Path,
    annotators: list[Path],
    given: list[Path],
    formatted: list[Path],
    provenance: Path,
    methods: Path,
    names: list[str],
    curators: list[str],
    protocol: Passed,
    of_statements: bool = False,
    built: Sequence[Path] = (),
    **tables: Path,  # each under the name of its table
) -> None:
    annotations = load_annotations(gold)
    if of_statements:
        setup = setup_of(ontology, protocol, STATEMENTS, given, built, annotations)
    else:
        setup = setup_of(ontology, protocol, SYSTEMS, given, built)
    truth = GoldStandard(setup, annotations)
    evaluation = evaluation_against(truth, runs_by_name(names, annotators))
    for name, path in tables.items():
        table = getattr(evaluation, name.removesuffix("_")).copy()
        if name == "systems":
            roles = table["system"].isin(curators).map({True: "curator", False: "system"})
            table.insert(table.columns.get_loc(DOUBTS), "role", roles)
        elif name == "agreement":  # curators are a yardstick, and take no place in a ranking
            table = _among_systems(evaluation, curators)
        write_table(path, table)
    for path in formatted:
        write_text(path, evaluation.format())
    write_json(provenance, evaluation.provenance)
    write_text(methods, methods_paragraph(evaluation.provenance) + "\n")


def _among_systems(evaluation: Evaluation, curators: list[str]) -> pd.DataFrame:
    scores, differences = evaluation.systems, evaluation.differences
    if scores["system"].isin(curators).all():
        return evaluation.agreement
    with_curator = differences[["system1", "system2"]].isin(curators).any(axis=1)
    return rank_agreement(scores[~scores["system"].isin(curators)], differences[~with_curator])
