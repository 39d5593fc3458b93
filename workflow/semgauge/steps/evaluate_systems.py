"""Score every system and curator against the gold standard."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from semgauge.annotations.store import load_annotations
from semgauge.io.files import write_text
from semgauge.io.results import write_json, write_table
from semgauge.ontology.store import load_ontology
from semgauge.scoring.evaluator import evaluate


def run(
    *,
    ontology: Path,
    gold: Path,
    annotators: list[Path],
    provenance: Path,
    names: list[str],
    curators: list[str],
    options: dict[str, Any],
    information: str = "intrinsic",
    embedding: Sequence[Path] = (),
    built: Sequence[Path] = (),
    text: Sequence[Path] = (),
    weights: Sequence[Path] = (),
    formatted: Sequence[Path] = (),
    **tables: Path,  # each under the name of a table of Evaluation
) -> None:
    truth = load_annotations(gold)
    files = {"embedding": embedding, "text": text, "weights": weights}
    options = options | {name: paths[0] for name, paths in files.items() if paths}
    if information == "gold":
        options["corpus"] = truth.affirmed["term"].tolist()
    systems = dict(zip(names, map(load_annotations, annotators), strict=True))
    evaluation = evaluate(load_ontology(ontology), truth, systems, **options)
    for name, path in tables.items():
        table = getattr(evaluation, name)
        if name == "systems":
            table = table.assign(
                role=table["system"].isin(curators).map({True: "curator", False: "system"})
            )
        write_table(path, table)
    for path in formatted:
        write_text(path, evaluation.format())
    write_json(provenance, evaluation.provenance)
