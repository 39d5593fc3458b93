"""One language's edges in ConceptNet's assertions dump, which is streamed."""

import io
from collections import Counter
from pathlib import Path

import pandas as pd

from semgauge.conceptnet.funnel import Stage
from semgauge.conceptnet.spelling import in_prose
from semgauge.errors import InputError, some
from semgauge.io.files import open_binary
from semgauge.io.memory import without_garbage_collection
from semgauge.io.progress import progress

_BUFFER_BYTES = 1 << 22


@without_garbage_collection()
def edges_in(dump: Path, language: str) -> tuple[pd.DataFrame, list[Stage]]:
    """Distinct `relation`, `start`, `end`, sorted, with sense suffixes dropped."""
    edges: set[bytes] = set()  # joined, which takes a third of the memory of tuples
    prefix = f"/c/{language}/".encode()
    others: Counter[bytes] = Counter()  # only to say why there is no edge
    lines = within = loops = 0
    with open_binary(dump) as raw:
        stream = io.BufferedReader(raw, _BUFFER_BYTES)  # type: ignore[type-var]
        for number, line in enumerate(progress("reading assertions", stream), 1):
            cells = line.split(b"\t", 4)
            if len(cells) < 4 or not cells[1].startswith(b"/r/"):
                if line.isspace():
                    continue
                raise InputError(
                    f"{dump}, line {number}: expected an assertion, its /r/ relation, its start "
                    "and its end, separated by tabs. Give ConceptNet's dump as it is published."
                )
            lines += 1
            if cells[2].startswith(prefix) and cells[3].startswith(prefix):
                within += 1
                start, end = cells[2].split(b"/", 4)[3], cells[3].rstrip().split(b"/", 4)[3]
                if start == end:
                    loops += 1
                else:
                    edges.add(b"\t".join((cells[1][3:].rstrip(b"/"), start, end)))
            elif not edges and cells[2].startswith(b"/c/"):
                code = cells[2].split(b"/", 3)[2]
                others[code] += cells[3].startswith(b"/c/%b/" % code)
    if not edges:
        languages = [f"{code.decode(errors='replace')} ({n:,})" for code, n in others.most_common()]
        raise InputError(
            f"{dump}: none of its {lines:,} edges joins two different terms in the language "
            f"{language!r}. Its other languages, with the edges within each: "
            f"{some(languages, 20) or 'none'}. Change conceptnet.language or conceptnet.assertions."
        )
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
        Stage("edges", f"{in_prose(language)} at both ends", within),
        Stage("edges", "between two different terms", within - loops),
        Stage("edges", "distinct without sense suffixes", len(edges)),
    ]
