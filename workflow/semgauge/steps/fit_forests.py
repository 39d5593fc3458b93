"""Fit some folds' forests on one feature, and keep their predictions."""

from pathlib import Path

from semgauge.io.results import read_result, read_text_result, write_table
from semgauge.robustness.forest import ForestTest, best_alpha, blend


def run(
    *,
    observations: Path,
    scores: list[Path],  # none, one metric's, or the two of a super metric
    curve: list[Path],  # of a super metric
    predictions: Path,
    job: dict[str, str],
    folds: int,
    trees: int,
    seed: int,
) -> None:
    tables = list(map(read_result, scores))
    if curve:
        tables = [blend(tables[0], tables[1], best_alpha(read_result(curve[0])))]
    test = ForestTest(read_text_result(observations), trees, seed)
    wanted = range(int(job["first"]), int(job["last"]) + 1)
    table = test.predict_folds(tables[0] if tables else None, job["folds"], folds, wanted)
    write_table(
        predictions, table.assign(**{key: job[key] for key in ("vectors", "folds", "metric")})
    )
