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
    parts = zip(_PARTS, kinds, strict=True)
    arrays = {f"{name}_{p}": getattr(matrix, p).astype(k, copy=False) for p, k in parts}
    return arrays | {f"{name}_width": np.array(matrix.shape[1])}


def row_products(name: str, arrays: Arrays) -> Callable[[Ints, Ints], Floats]:
    starts, columns, values = (arrays[f"{name}_{part}"] for part in _PARTS)
    key = f"{name}_width"  # which release 0.2 did not store
    dense = np.zeros(int(arrays[key] if key in arrays else columns.max(initial=0) + 1))
    return lambda a, b: _products(starts, columns, values, dense, a, b)


@compiled
def _products(
    starts: Ints, columns: Ints, values: Floats, dense: Floats, a: Ints, b: Ints
) -> Floats:
    """`dense` holds the left row, and is all zeros before and after."""
    result = np.zeros(len(a))
    for pair in range(len(a)):
        first, last = starts[a[pair]], starts[a[pair] + 1]
        if pair == 0 or a[pair] != a[pair - 1]:
            for i in range(first, last):
                dense[columns[i]] = values[i]
        for j in range(starts[b[pair]], starts[b[pair] + 1]):
            result[pair] += dense[columns[j]] * values[j]
        if pair == len(a) - 1 or a[pair] != a[pair + 1]:
            for i in range(first, last):
                dense[columns[i]] = 0
    return result
