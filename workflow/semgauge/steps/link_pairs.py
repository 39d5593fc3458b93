"""The pairs of a root and a neighbour that ConceptNet links."""

from pathlib import Path

import numpy as np

from semgauge.conceptnet.pairs import link_pairs
from semgauge.conceptnet.vector_store import VectorStore
from semgauge.io.results import read_array, read_text_result, write_json, write_table


def run(
    *,
    roots: Path,
    edges: Path,
    stores: list[Path],  # words and vectors, source after source
    neighbours: list[Path],  # the shards, source after source
    linked: Path,
    relations: Path,
    stages: Path,
) -> None:
    sources = [VectorStore(*stores[i : i + 2]) for i in range(0, len(stores), 2)]
    shards = len(neighbours) // len(sources)
    searches = (
        (store, np.vstack(list(map(read_array, neighbours[i * shards : (i + 1) * shards]))))
        for i, store in enumerate(sources)
    )
    english = read_text_result(edges)
    table, kept = link_pairs(read_text_result(roots)["word"].tolist(), searches, english)
    write_table(linked, table)
    write_json(relations, sorted(english["relation"].unique()))
    write_json(stages, kept)
