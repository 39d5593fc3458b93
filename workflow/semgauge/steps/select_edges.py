"""ConceptNet's English edges."""

from pathlib import Path

from semgauge.conceptnet.edges import english_edges
from semgauge.io.results import write_json, write_table


def run(*, assertions: Path, edges: Path, stages: Path) -> None:
    table, kept = english_edges(assertions)
    write_table(edges, table)
    write_json(stages, kept)
