"""The nearest neighbours of one shard of the roots."""

from pathlib import Path

import numpy as np

from semgauge.conceptnet.neighbours import nearest
from semgauge.conceptnet.spelling import TOKENS
from semgauge.conceptnet.vector_store import VectorStore
from semgauge.io.results import read_text_result, write_array


def run(
    *,
    roots: Path,
    store: list[Path],
    neighbours: Path,
    count: int,
    shard: int,
    shards: int,
    tokens: str,
) -> None:
    words = np.array_split(read_text_result(roots)["word"].to_numpy(), shards)[shard]
    vectors = VectorStore(*store)
    write_array(neighbours, nearest(vectors, vectors.find(list(words), TOKENS[tokens]), count))
