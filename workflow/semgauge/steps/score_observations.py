"""Score each observation's curator terms against its gold term, by one metric."""

from pathlib import Path

from semgauge.embedding.vectors import read_embedding
from semgauge.io.results import read_text_result, write_table
from semgauge.ontology.store import load_ontology
from semgauge.paper_forests.observations import score_observations
from semgauge.similarity.built import Built
from semgauge.similarity.context import Context


def run(
    *,
    ontology: Path,
    built: list[Path],
    observations: Path,
    vectors: list[Path],
    scores: Path,
    metric: str,
    relations: list[str],
) -> None:
    graph = load_ontology(ontology)
    context = Context(
        graph,
        graph.select_relations(relations),
        lambda: read_embedding(vectors[0]).vectors,
        built=Built(built),
    )
    write_table(
        scores, score_observations(graph, read_text_result(observations), context.metric(metric))
    )
