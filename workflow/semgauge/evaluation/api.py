"""`evaluate`, as callers outside the workflow see it."""

from collections.abc import Mapping, Sequence

from semgauge.annotations.model import Annotations
from semgauge.embedding.vectors import Embedding
from semgauge.evaluation.evaluate import Evaluation, evaluate_in
from semgauge.evaluation.options import Options
from semgauge.ontology.model import Ontology
from semgauge.similarity.registry import check_metrics
from semgauge.similarity.request import make_context


def evaluate(
    ontology: Ontology,
    gold: Annotations,
    systems: Mapping[str, Annotations],
    metrics: str | Sequence[str] | None = None,
    *,
    relations: str | Sequence[str] = "is_a",
    embedding: Embedding | None = None,
    corpus: Sequence[str] | None = None,
    matching: str = "auto",
    average: str = "micro",
    preset: str | None = None,
    resamples: int = 2000,
    seed: int = 1,
    strict: bool = False,
) -> Evaluation:
    """Rank systems by F1 with partial credit, with bootstrap intervals and paired differences.

    `metrics` defaults to jaccard, or to wang under the craft preset. `corpus` lists one id per
    use, for corpus information content. The other arguments are as on the command line.
    """
    options = Options(matching, average, preset, resamples, seed, strict)
    names = check_metrics(("wang" if preset else "jaccard") if metrics is None else metrics)
    context = make_context(ontology, relations, embedding, corpus, seed)
    return evaluate_in(context, gold, systems, names, options)
