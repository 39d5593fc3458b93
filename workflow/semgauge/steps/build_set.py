"""Build a set of annotations from its publishers' files."""

from pathlib import Path

from semgauge.io.results import write_table
from semgauge.metric_tests.recipes import RECIPES


def run(*, sources: list[Path], annotations: Path, recipe: str) -> None:
    write_table(annotations, RECIPES[recipe](sources))
