"""Array types, and the index arithmetic that several stages share."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Ints = NDArray[np.integer[Any]]
Bools = NDArray[np.bool_]


def expand_ranges(starts: Ints, stops: Ints) -> tuple[Ints, Ints]:
    """Every (i, j) with starts[i] <= j < stops[i], ordered by i and then j."""
    lengths = np.maximum(stops - starts, 0)
    owners = np.repeat(np.arange(len(starts)), lengths)
    return owners, np.arange(len(owners)) + (starts - np.cumsum(lengths) + lengths)[owners]


def expand_lists(lengths: Iterable[int], codes: Ints) -> tuple[Ints, Ints]:
    """Every (i, j) where j is a place of list `codes[i]`, with the lists laid end to end."""
    bounds = np.cumsum([0, *lengths])
    return expand_ranges(bounds[:-1][codes], bounds[1:][codes])


def run_starts(ordered: Ints) -> Ints:
    """Where each run of equal values begins."""
    return np.flatnonzero(np.diff(ordered, prepend=ordered[:1] - 1))


def packed(*keys: Ints | Bools) -> list[Ints]:
    """Fewer keys that sort as these do: each takes as many as fit in 63 bits."""
    words: list[Ints] = []
    room = 0
    for key in keys:
        low, high = int(key.min(initial=0)), int(key.max(initial=0))
        if (bits := (high - low).bit_length()) > room or not words:
            words.append(np.zeros(len(key), dtype=np.int64))
            room = 63
        if bits:
            words[-1] = (words[-1] << bits) + (key.astype(np.int64) - low)
            room -= bits
    return words


def sorted_runs(keys: list[Ints], within: Floats | None = None) -> tuple[Ints, Bools]:
    """The stable order by the keys and then by `within`, and where in it the keys change."""
    order = np.lexsort([*([] if within is None else [within]), *keys[::-1]])
    changes = np.zeros(len(order), dtype=bool)
    changes[:1] = True
    for key in keys:
        ordered = key[order]
        changes[1:] |= ordered[1:] != ordered[:-1]
    return order, changes


def numbered(keys: list[Ints]) -> Ints:
    """Numbers from 0 that are equal where all the keys are, and sort as they do."""
    order, changes = sorted_runs(keys)
    numbers = np.empty(len(order), dtype=np.int64)
    numbers[order] = np.cumsum(changes) - 1
    return numbers


def first_of_run(changes: Bools) -> Ints:
    """For each position, where its run begins."""
    return np.take(np.flatnonzero(changes), np.cumsum(changes) - 1)
