"""What a branch's results were made from."""

import hashlib
import platform
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

import semgauge
from semgauge.io.files import checksum, files_under
from semgauge.io.results import write_json


def run(
    *,
    sources: list[Path],
    results: list[Path],
    provenance: Path,
    keys: list[str],
    settings: dict[str, Any],
) -> None:
    packages = {package.name.lower(): package.version for package in distributions()}
    packages |= {"python": platform.python_version(), "semgauge": semgauge.__version__}
    inputs = [
        {"setting": key, "file": path.name, "sha256": _content_checksum(path)}
        for key, path in zip(keys, sources, strict=True)
    ]
    content = {"settings": settings, "inputs": inputs, "results": list(map(str, results))}
    write_json(provenance, content | {"packages": dict(sorted(packages.items()))})


def _content_checksum(path: Path) -> str:
    """For a folder, that of its files' names and checksums."""
    if not path.is_dir():
        return checksum(path)
    listing = "".join(f"{checksum(file)}  {file.relative_to(path)}\n" for file in files_under(path))
    return hashlib.sha256(listing.encode()).hexdigest()
