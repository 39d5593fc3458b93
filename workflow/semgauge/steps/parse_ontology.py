"""Parse an ontology, once."""

from pathlib import Path

from semgauge.arguments import Pairs
from semgauge.ontology.adapt import adapt
from semgauge.ontology.read import open_ontology
from semgauge.ontology.store import save_ontology


def run(
    *,
    sources: list[Path],
    ontology: Path,
    genus: bool = False,
    prefix: Pairs = None,
    columns: dict[str, list[str]] | None = None,
) -> None:
    parsed = open_ontology(sources, columns or {})
    save_ontology(ontology, adapt(parsed, genus, prefix, hint=False))
