"""Every embedding beside the controls, with both kinds of fold."""

from pathlib import Path

from semgauge.io.results import read_results, write_table
from semgauge.robustness.forest_tables import over_folds


def run(*, per_fold: list[Path], table: Path) -> None:
    write_table(table, over_folds(read_results(per_fold).drop_duplicates()))
