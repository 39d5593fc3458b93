"""The roots that are worth a search."""

from pathlib import Path

from semgauge.conceptnet.pairs import reachable_roots
from semgauge.conceptnet.vector_store import VectorStore
from semgauge.io.results import read_text_result, write_json, write_table


def run(
    *,
    roots: Path,
    edges: Path,
    glove: list[Path],
    numberbatch: list[Path],
    selected: Path,
    stages: Path,
) -> None:
    stores = VectorStore(*glove), VectorStore(*numberbatch)
    table, kept = reachable_roots(read_text_result(roots), read_text_result(edges), *stores)
    write_table(selected, table)
    write_json(stages, kept)
