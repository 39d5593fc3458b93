"""What a branch's results were made from."""

from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from semgauge.io.provenance import Origin, versions
from semgauge.io.results import read_json, write_json


def run(
    *,
    sources: list[Path],
    results: list[Path],
    parsed: list[Path],  # the ontology, if the branch has one
    provenance: Path,
    keys: list[str],
    settings: dict[str, Any],
) -> None:
    packages = {package.name.lower(): package.version for package in distributions()} | versions(())
    inputs = [
        {"setting": key, **Origin.of(path)._asdict()}
        for key, path in zip(keys, sources, strict=True)
    ]
    content = {"settings": settings, "inputs": inputs, "results": list(map(str, results))}
    content["ontology_releases"] = [
        r for path in parsed for r in read_json(path).get("releases", ())
    ]
    write_json(provenance, content | {"packages": dict(sorted(packages.items()))})
