"""Character offsets, from 0 and without the end.

A span is its `start`, its `end` and, if it is discontinuous, its `pieces`: '0-4;10-13', counted
from its start. So equal spans have equal rows, and moving one is an addition.
"""

import re
from collections.abc import Iterable

import numpy as np
import pandas as pd

from semgauge.arrays import Ints, expand_lists
from semgauge.io.columns import Column, parts, texts

MAX_OFFSET = 2**31
UNIT_STRIDE = 2 * MAX_OFFSET
NO_OFFSET = -1
PASSAGE_START = "passage_start"  # the role of what a reader added to a row's offsets

Fragment = tuple[int, int]


def parse_spans(cell: str) -> list[Fragment]:
    """'3-9;12-20', '[3:9]' or the like, sorted and with touching fragments joined."""
    numbers = [int(digits) for digits in re.findall(r"\d{1,18}", cell)]
    if not numbers:
        raise ValueError("an annotation has no offsets. Add them or delete it.")
    if len(numbers) % 2 or re.search(r"[^\W\d]|^-", cell):
        raise ValueError(f"write the spans {cell!r} like 3-9 or 3-9;12-20.")
    fragments = sorted(zip(numbers[::2], numbers[1::2], strict=True))
    for start, end in fragments:
        if not start < end <= MAX_OFFSET:
            raise ValueError(impossible(start, end))
    return touching_joined(fragments)


def touching_joined(ordered: Iterable[Fragment]) -> list[Fragment]:
    joined: list[Fragment] = []
    for start, end in ordered:
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((start, end))
    return joined


def impossible(start: int, end: int) -> str:
    return (
        f"the span {start} to {end} is empty, backwards or past the limit of {MAX_OFFSET:,}. "
        "Offsets count characters from 0 and exclude the end."
    )


def format_spans(fragments: Iterable[tuple[object, object]]) -> str:
    return ";".join(f"{start}-{end}" for start, end in fragments)


def pieces_of(fragments: list[Fragment]) -> str:
    first = fragments[0][0]
    return format_spans((a - first, b - first) for a, b in fragments) if fragments[1:] else ""


def span_texts(starts: Ints, ends: Ints, pieces: Column) -> list[str]:
    """As users see them: '3-9;12-20', or empty."""
    return [
        format_spans((start + a, start + b) for a, b in parse_spans(piece))
        if piece
        else f"{start}-{end}" * (start != NO_OFFSET)
        for start, end, piece in zip(starts.tolist(), ends.tolist(), texts(pieces), strict=True)
    ]


def end_to_end(units: Ints, offsets: Ints) -> Ints:
    """Offsets on one line for all documents, so far apart that spans of two never meet."""
    return units.astype(np.int64, copy=False) * UNIT_STRIDE + offsets


def fragments_of(starts: Ints, ends: Ints, pieces: pd.Categorical) -> tuple[Ints, Ints, Ints]:
    """Each contiguous fragment's row, start and end."""
    codes, distinct = parts(pieces)
    if not any(distinct):
        return np.arange(len(starts)), starts, ends
    parsed = [parse_spans(piece) if piece else [(0, -1)] for piece in distinct]
    rows, picked = expand_lists(map(len, parsed), codes)
    first, last = np.array([fragment for found in parsed for fragment in found])[picked].T
    return rows, starts[rows] + first, np.where(last < 0, ends[rows], starts[rows] + last)
