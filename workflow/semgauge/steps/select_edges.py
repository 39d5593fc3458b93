"""ConceptNet's edges within one language."""

from pathlib import Path

from semgauge.conceptnet.edges import edges_in
from semgauge.io.results import write_json, write_table


def run(*, assertions: Path, edges: Path, stages: Path, language: str) -> None:
    table, kept = edges_in(assertions, language)
    write_table(edges, table)
    write_json(stages, kept)
