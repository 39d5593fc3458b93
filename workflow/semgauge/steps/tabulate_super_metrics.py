"""The paper's Table 2 for one embedding."""

from pathlib import Path

from semgauge.io.results import read_result, read_results, write_table
from semgauge.paper_forests.tables import fold_scores, over_folds, table_2


def run(
    *,
    predictions: list[Path],
    curves: list[Path],
    published: list[Path],
    table: Path,
    all_curves: Path,
) -> None:
    summary = over_folds(fold_scores(read_results(predictions, text=["gold", "predicted"])))
    write_table(all_curves, joined := read_results(curves))
    write_table(table, table_2(summary, joined, read_result(published[0]) if published else None))
