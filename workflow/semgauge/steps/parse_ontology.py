"""Parse an ontology, once."""

from pathlib import Path

from semgauge.arguments import Pairs
from semgauge.ontology.adapt import adapt
from semgauge.ontology.read import read_ontology
from semgauge.ontology.store import save_ontology


def run(*, sources: list[Path], ontology: Path, genus: bool = False, prefix: Pairs = None) -> None:
    save_ontology(ontology, adapt(read_ontology(sources), genus, prefix, hint=False))
