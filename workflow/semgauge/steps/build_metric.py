"""Build the arrays behind one metric, such as fused's profiles of the terms."""

from pathlib import Path

import numpy as np

from semgauge.io.files import atomic
from semgauge.ontology.store import load_ontology
from semgauge.similarity.built import Built, build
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
    context = Context(load_ontology(ontology), built=Built(parts, next(iter(model), encoder)))
    with atomic(arrays) as temporary:
        np.savez(temporary, allow_pickle=False, **build(context, metric))
