"""Score every system and curator against the gold standard."""

from pathlib import Path
from typing import Any

from semgauge.annotations.store import load_annotations
from semgauge.embedding.vectors import read_embedding
from semgauge.evaluation.evaluate import evaluate_in
from semgauge.evaluation.options import Options
from semgauge.io.results import write_table
from semgauge.ontology.store import load_ontology
from semgauge.similarity.context import Context


def run(
    *,
    ontology: Path,
    gold: Path,
    annotators: list[Path],
    vectors: list[Path],
    tables: list[Path],  # each named after a table of Evaluation
    names: list[str],
    metrics: list[str],
    relations: list[str],
    information: str,
    options: dict[str, Any],
) -> None:
    graph, truth = load_ontology(ontology), load_annotations(gold)
    corpus = truth.frame["term"].tolist() if information == "gold" else None
    context = Context(
        graph, graph.select_relations(relations), lambda: read_embedding(vectors[0]).vectors, corpus
    )
    systems = dict(zip(names, map(load_annotations, annotators), strict=True))
    evaluation = evaluate_in(context, truth, systems, metrics, Options(**options))
    for path in tables:
        write_table(path, getattr(evaluation, path.stem))
