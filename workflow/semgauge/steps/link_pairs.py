"""The pairs of a root and a neighbour that ConceptNet links."""

from pathlib import Path

import numpy as np

from semgauge.conceptnet.funnel import require_survivors
from semgauge.conceptnet.pairs import link_pairs
from semgauge.conceptnet.spelling import TOKENS
from semgauge.conceptnet.vector_store import stores_in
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
    tokens: str,
) -> None:
    sources = stores_in(stores)
    shards = len(neighbours) // len(sources)
    searches = (
        (store, np.vstack(list(map(read_array, neighbours[i * shards : (i + 1) * shards]))))
        for i, store in enumerate(sources)
    )
    words, graph = read_text_result(roots)["word"].tolist(), read_text_result(edges)
    table, kept = link_pairs(words, searches, graph, TOKENS[tokens])
    require_survivors(kept, "Raise conceptnet.neighbours, or check conceptnet.neighbours_from.")
    write_table(linked, table)
    write_json(relations, sorted(graph["relation"].unique()))
    write_json(stages, kept)
