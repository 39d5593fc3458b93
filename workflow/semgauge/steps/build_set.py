"""Build a set of annotations from its publishers' files."""

from pathlib import Path

from semgauge.evidence.recipes import RECIPES
from semgauge.io.results import write_table


def run(*, sources: list[Path], annotations: Path, recipe: str) -> None:
    write_table(annotations, RECIPES[recipe](sources))
