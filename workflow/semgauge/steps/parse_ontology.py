"""Parse the ontology, once."""

from pathlib import Path

from semgauge.ontology.read import read_ontology
from semgauge.ontology.store import save_ontology


def run(*, sources: list[Path], ontology: Path) -> None:
    save_ontology(ontology, read_ontology(sources))
