"""Every embedding beside the controls, with both kinds of fold."""

from pathlib import Path

from semgauge.io.results import read_results, write_table
from semgauge.paper_forests.tables import fold_scores, over_folds


def run(*, predictions: list[Path], table: Path) -> None:
    write_table(
        table, over_folds(fold_scores(read_results(predictions, text=["gold", "predicted"])))
    )
