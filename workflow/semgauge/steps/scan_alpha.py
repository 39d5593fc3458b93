"""Out-of-bag accuracy of a super metric at each alpha."""

from pathlib import Path

import pandas as pd

from semgauge.io.results import read_result, read_text_result, write_table
from semgauge.paper_forests.forest import ForestTest, blend


def run(
    *,
    observations: Path,
    scores: list[Path],
    curve: Path,
    other: str,
    alphas: list[float],
    trees: int,
    seed: int,
) -> None:
    test = ForestTest(read_text_result(observations), trees, seed)
    dot, second = map(read_result, scores)
    accuracies = [test.out_of_bag_accuracy(blend(dot, second, alpha)) for alpha in alphas]
    write_table(
        curve, pd.DataFrame({"metric2": other, "alpha": alphas, "oob_accuracy": accuracies})
    )
