"""Exact nearest neighbours by cosine, one block of the vocabulary at a time."""

import numpy as np

from semgauge.arrays import Floats, Ints
from semgauge.conceptnet.vector_store import VectorStore
from semgauge.io.progress import progress
from semgauge.jit import compiled

# A tile of cosines this size is still in the processor's cache when it is scanned.
_QUERIES_AT_ONCE, _WORDS_AT_ONCE = 2048, 1024


def nearest(store: VectorStore, rows: Ints, count: int) -> Ints:
    """For each row, the rows of its `count` nearest other words, nearest first.

    Padded with -1, as is the whole answer for the row -1. Of equal words the earlier wins.
    """
    present = rows[rows >= 0]
    queries = store.take(present)
    cosines = np.full((len(present), count), -np.inf, dtype=np.float32)
    found = np.full((len(present), count), -1, dtype=np.int32)
    buffer = np.empty(_QUERIES_AT_ONCE * _WORDS_AT_ONCE, dtype=np.float32)
    for start, block in progress("searching blocks of vectors", store.blocks()):
        for first in range(0, len(present), _QUERIES_AT_ONCE):
            batch = slice(first, first + _QUERIES_AT_ONCE)
            for offset in range(0, len(block), _WORDS_AT_ONCE):
                some, words = queries[batch], block[offset : offset + _WORDS_AT_ONCE]
                tile = buffer[: len(some) * len(words)].reshape(len(some), len(words))
                np.matmul(some, words.T, out=tile)
                _keep_best(tile, start + offset, present[batch], cosines[batch], found[batch])
    neighbours = np.full((len(rows), count), -1, dtype=np.int32)
    neighbours[rows >= 0] = found
    return neighbours


@compiled
def _keep_best(tile: Floats, start: int, own: Ints, cosines: Floats, found: Ints) -> None:
    """Insert into each query's sorted list. After the first tiles, almost nothing qualifies."""
    last = cosines.shape[1] - 1
    for query in range(len(tile)):
        row, floor, better = tile[query], cosines[query, last], 0
        for column in range(len(row)):  # has no branch, and so vectorises
            better += row[column] > floor
        for column in range(len(row) if better else 0):
            if row[column] > floor and start + column != own[query]:
                place = last
                while place and cosines[query, place - 1] < row[column]:
                    cosines[query, place] = cosines[query, place - 1]
                    found[query, place] = found[query, place - 1]
                    place -= 1
                cosines[query, place], found[query, place] = row[column], start + column
                floor = cosines[query, last]
