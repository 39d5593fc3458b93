"""Fit some folds' forests on one feature, and keep their predictions."""

from pathlib import Path

from semgauge.io.results import read_result, read_text_result, write_table
from semgauge.paper_forests.forest import ForestTest, blend
from semgauge.paper_forests.tables import best_alpha


def run(
    *,
    observations: Path,
    scores: list[Path],  # none, one metric's, or the two of a super metric
    job: dict[str, str],
    folds: int,
    trees: int,
    seed: int,
    curve: Path | None = None,  # of a super metric
    **predictions: Path,  # by kind of fold
) -> None:
    tables = list(map(read_result, scores))
    if curve:
        tables = [blend(tables[0], tables[1], best_alpha(read_result(curve)))]
    test = ForestTest(read_text_result(observations), trees, seed)
    wanted = range(int(job["first"]), int(job["last"]) + 1)
    for kind, path in predictions.items():
        table = test.predict_folds(tables[0] if tables else None, kind, folds, wanted)
        write_table(path, table.assign(vectors=job["vectors"], folds=kind, metric=job["metric"]))
