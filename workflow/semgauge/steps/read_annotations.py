"""Bring one annotator's file or folder into the common form."""

from pathlib import Path
from typing import Any

from semgauge.annotations.read import load
from semgauge.annotations.roles import Columns
from semgauge.annotations.store import save_annotations


def run(*, source: Path, annotations: Path, **reading: Any) -> None:
    save_annotations(annotations, load(source, Columns.given(**reading)))
