"""What a branch's results were made from."""

from collections.abc import Sequence
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import numpy as np

from semgauge.io.provenance import Origin, versions
from semgauge.io.results import read_json, write_json
from semgauge.similarity.encoder_files import origins_in


def run(
    *,
    sources: list[Path],
    results: list[Path],
    parsed: list[Path],  # the ontologies, if the branch has any
    provenance: Path,
    keys: list[str],
    settings: dict[str, Any],
    encoded: Sequence[Path] = (),  # the arrays of the metric `encoder`, if it was used
) -> None:
    packages = {package.name.lower(): package.version for package in distributions()} | versions(())
    inputs = [
        {"setting": key, **Origin.of(path)._asdict()}
        for key, path in zip(keys, sources, strict=True)
    ]
    inputs += [
        {"setting": "encoder", **origin._asdict()}
        for path in encoded[:1]
        for origin in origins_in(np.load(path))
    ]
    content = {"settings": settings, "inputs": inputs, "results": list(map(str, results))}
    content["ontology_releases"] = [
        r for path in parsed for r in read_json(path).get("releases", ())
    ]
    write_json(provenance, content | {"packages": dict(sorted(packages.items()))})
