"""Score each observation's curator terms against its gold term, by one metric."""

from pathlib import Path

from semgauge.embedding.vectors import read_vectors
from semgauge.io.results import read_text_result, write_table
from semgauge.notices.notice import Notice, announce
from semgauge.ontology.store import load_ontology
from semgauge.paper_forests.observations import score_observations
from semgauge.similarity.built import Built
from semgauge.similarity.context import Context
from semgauge.similarity.own.definition import own_metrics
from semgauge.similarity.own.metrics import OwnMetrics


def run(
    *,
    ontology: Path,
    built: list[Path],
    observations: Path,
    vectors: list[Path],
    scores: Path,
    metric: str,
    own: dict[str, str],
    relations: list[str],
) -> None:
    graph = load_ontology(ontology)
    context = Context(
        graph,
        graph.select_relations(relations),
        lambda: read_vectors(vectors[0]).aligned_to(graph),
        built=Built(built),
        own=OwnMetrics(own_metrics(own)),
    )
    found: list[Notice] = []
    with context.counting([metric], found):
        table = score_observations(graph, read_text_result(observations), context.metric(metric))
    announce(found)
    write_table(scores, table)
