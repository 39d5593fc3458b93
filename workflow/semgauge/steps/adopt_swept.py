"""Put the vectors that a sweep chose where any embedding's are."""

import shutil
from pathlib import Path

from semgauge.io.files import atomic
from semgauge.io.results import read_json


def run(*, chosen: Path, candidates: list[Path], vectors: Path) -> None:
    """Each of `candidates` is in a folder that is named for its point."""
    by_point = {path.parent.name: path for path in candidates}
    with atomic(vectors) as partial:
        shutil.copyfile(by_point[read_json(chosen)["point"]], partial)
