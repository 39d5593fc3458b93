"""Bring one annotator's file or folder into the common form."""

from pathlib import Path

from semgauge.annotations.read import read_annotations
from semgauge.annotations.store import save_annotations


def run(*, source: Path, annotations: Path, item: str | None, term: str | None) -> None:
    save_annotations(annotations, read_annotations(source, item_column=item, term_column=term))
