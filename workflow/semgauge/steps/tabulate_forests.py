"""The paper's Table 1 for one embedding."""

from pathlib import Path

from semgauge.io.results import read_result, read_results, write_table
from semgauge.paper_forests.tables import fold_scores, over_folds, table_1


def run(
    *,
    predictions: list[Path],
    published: list[Path],
    table: Path,
    per_fold: Path,
    embedding: str,
    metrics: list[str],
) -> None:
    scores = fold_scores(read_results(predictions, text=["gold", "predicted"]))
    write_table(per_fold, scores)
    paper = read_result(published[0]) if published else None
    write_table(table, table_1(over_folds(scores), embedding, metrics, paper))
