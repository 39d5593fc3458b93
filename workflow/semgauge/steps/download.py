"""Fetch one published file."""

import os
from pathlib import Path

from semgauge.io.download import Remote, fetch


def run(*, file: Path, url: str, checksum: str | None) -> None:
    mirror = os.environ.get("SEMGAUGE_MIRROR")
    fetch(Remote(file.name, url, checksum), file, Path(mirror).expanduser() if mirror else None)
