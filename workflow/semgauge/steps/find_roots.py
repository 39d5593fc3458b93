"""The corpus's root words."""

from pathlib import Path

from semgauge.conceptnet.roots import find_roots, read_texts
from semgauge.io.results import write_json, write_table


def run(*, text: Path, roots: Path, stages: Path) -> None:
    table, kept = find_roots(read_texts(text))
    write_table(roots, table)
    write_json(stages, kept)
