"""Products of chosen rows of a sparse matrix, stored as plain arrays."""

from collections.abc import Callable
from typing import Any

import numpy as np

from semgauge.arrays import Floats, Ints
from semgauge.io.cache import Arrays
from semgauge.jit import compiled

_PARTS = ("indptr", "indices", "data")


def as_arrays(name: str, matrix: Any) -> Arrays:
    """From a scipy matrix in CSR form."""
    kinds = (np.int64, np.int32, np.float32)
    return {f"{name}_{p}": getattr(matrix, p).astype(k) for p, k in zip(_PARTS, kinds, strict=True)}


def row_products(name: str, arrays: Arrays) -> Callable[[Ints, Ints], Floats]:
    starts, columns, values = (arrays[f"{name}_{part}"] for part in _PARTS)
    width = int(columns.max(initial=0)) + 1
    return lambda a, b: _products(starts, columns, values, width, a, b)


@compiled
def _products(starts: Ints, columns: Ints, values: Floats, width: int, a: Ints, b: Ints) -> Floats:
    result, dense, current = np.zeros(len(a)), np.zeros(width), 0
    for pair in range(len(a)):
        if pair == 0 or a[pair] != current:
            for i in range(starts[current], starts[current + 1]):
                dense[columns[i]] = 0
            current = a[pair]
            for i in range(starts[current], starts[current + 1]):
                dense[columns[i]] = values[i]
        for j in range(starts[b[pair]], starts[b[pair] + 1]):
            result[pair] += dense[columns[j]] * values[j]
    return result
