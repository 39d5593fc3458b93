"""The English edges of ConceptNet's assertions dump, which is streamed."""

import io
from pathlib import Path

import pandas as pd
from tqdm import tqdm

from semgauge.conceptnet.funnel import Stage
from semgauge.errors import InputError
from semgauge.io.files import open_binary
from semgauge.io.memory import without_garbage_collection

_ENGLISH = b"/c/en/"
_BUFFER_BYTES = 1 << 22


@without_garbage_collection()
def english_edges(dump: Path) -> tuple[pd.DataFrame, list[Stage]]:
    """Distinct `relation`, `start`, `end`, sorted, with sense suffixes dropped."""
    edges: set[bytes] = set()  # joined, which takes a third of the memory of tuples
    lines = english = loops = 0
    with open_binary(dump) as raw:
        stream = io.BufferedReader(raw, _BUFFER_BYTES)  # type: ignore[type-var]
        for number, line in enumerate(tqdm(stream, desc="assertions", disable=None, delay=2), 1):
            cells = line.split(b"\t", 4)
            if len(cells) < 4 or not cells[1].startswith(b"/r/"):
                if line.isspace():
                    continue
                raise InputError(
                    f"{dump}, line {number}: expected an assertion, its /r/ relation, its start "
                    "and its end, separated by tabs. Give ConceptNet's dump as it is published."
                )
            lines += 1
            if cells[2].startswith(_ENGLISH) and cells[3].startswith(_ENGLISH):
                english += 1
                start, end = cells[2].split(b"/", 4)[3], cells[3].rstrip().split(b"/", 4)[3]
                if start == end:
                    loops += 1
                else:
                    edges.add(b"\t".join((cells[1][3:].rstrip(b"/"), start, end)))
    shared: dict[bytes, str] = {}
    rows = (
        [
            shared.get(cell) or shared.setdefault(cell, cell.decode(errors="replace"))
            for cell in edge.split(b"\t")
        ]
        for edge in sorted(edges)
    )
    return pd.DataFrame(rows, columns=["relation", "start", "end"], dtype=object), [
        Stage("edges", "in the assertions", lines),
        Stage("edges", "English at both ends", english),
        Stage("edges", "between two different terms", english - loops),
        Stage("edges", "distinct without sense suffixes", len(edges)),
    ]
