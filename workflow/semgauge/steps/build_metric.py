"""Build the arrays behind one metric, such as fused's profiles of the terms."""

from pathlib import Path

from semgauge.similarity.built import load_with_metrics, save_built
from semgauge.similarity.context import Context


def run(
    *,
    ontology: Path,
    arrays: Path,
    parts: list[Path],
    model: list[Path],
    metric: str,
    encoder: str | None,
) -> None:
    save_built(
        arrays,
        Context(load_with_metrics(ontology, parts), encoder=next(iter(model), encoder)),
        metric,
    )
