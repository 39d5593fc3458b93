"""Walks and training on UBERON, with the paper's settings."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.harness import Row, measure, timed
from benchmarks.inputs import published
from semgauge.embedding.pecanpy_import import import_pecanpy
from semgauge.embedding.settings import TrainingSettings, WalkSettings
from semgauge.embedding.training import train_embedding
from semgauge.embedding.walks import simulate_walks
from semgauge.ontology.read import read_ontology


def ours(path: str, trainer: str, walks_per_term: int = 100) -> None:
    ontology = read_ontology(path)
    with timed():
        walks = simulate_walks(ontology, WalkSettings(walks_per_term=walks_per_term), 1)
        train_embedding(ontology, walks, ("is_a",), TrainingSettings(trainer), 1)


def as_documented(edge_list: Path, workers: int) -> Any:
    from gensim.models import Word2Vec

    graph = import_pecanpy().SparseOTF(p=0.5, q=2, workers=workers, random_state=1)
    graph.read_edg(str(edge_list), weighted=False, directed=False)
    walks = graph.simulate_walks(num_walks=100, walk_length=4)
    return Word2Vec(
        walks, vector_size=128, window=5, min_count=0, sg=1, workers=workers, epochs=2
    ).wv


def peer(path: str) -> None:
    edges = read_ontology(path).edges
    edge_list = Path(path).with_name("is_a.edg")
    edge_list.write_text("".join(f"{a}\t{b}\n" for a, relation, b in edges if relation == "is_a"))
    with timed():
        as_documented(edge_list, workers=1)


def rows(folder: Path) -> Iterator[Row]:
    path = published("ontology", folder)
    documented = measure(peer, path)
    for trainer in ("adam", "skipgram"):
        yield Row(
            f"Walks and training, {trainer}",
            measure(ours, path, trainer),
            "PecanPy and gensim",
            documented,
        )
