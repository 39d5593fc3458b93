"""Build the arrays behind one metric, such as fused's profiles of the terms."""

from pathlib import Path

from semgauge.ontology.store import load_ontology
from semgauge.similarity.built import save_built
from semgauge.similarity.context import Context


def run(
    *, ontology: Path, arrays: Path, model: list[Path], metric: str, encoder: str | None
) -> None:
    save_built(arrays, Context(load_ontology(ontology), encoder=next(iter(model), encoder)), metric)
