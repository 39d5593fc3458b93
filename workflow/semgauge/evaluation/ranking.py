"""Which differences between systems are real, and whether metrics agree on the order."""

from itertools import combinations

import numpy as np
import pandas as pd

from semgauge.arrays import Floats
from semgauge.evaluation.bootstrap import LEVEL, simultaneous

DIFFERENCE_COLUMNS = [
    "metric",
    "system1",
    "system2",
    "difference",
    "low",
    "high",
    "p_adjusted",
    "significant",
]
AGREEMENT_COLUMNS = [
    "metric1",
    "metric2",
    "spearman",
    "swapped_pairs",
    "reversed_pairs",
    "same_best",
]


def paired_differences(metric: str, systems: list[str], f1: Floats, draws: Floats) -> pd.DataFrame:
    """Every pair of systems, the better one first, corrected within this metric."""
    pairs = list(combinations(np.argsort(-f1, kind="stable"), 2))
    if not pairs:
        return pd.DataFrame(columns=DIFFERENCE_COLUMNS)
    first, second = np.array(pairs).T
    difference = f1[first] - f1[second]
    low, high, p_values = simultaneous(difference, draws[:, first] - draws[:, second])
    p_values = np.where(np.isnan(low), np.nan, p_values)
    names = np.array(systems, dtype=object)
    columns = metric, names[first], names[second], difference, low, high, p_values
    return pd.DataFrame(
        dict(zip(DIFFERENCE_COLUMNS, (*columns, p_values < 1 - LEVEL), strict=True))
    )


def rank_agreement(scores: pd.DataFrame, differences: pd.DataFrame) -> pd.DataFrame:
    """Per pair of metrics. A swap is `reversed` when it is significant under both."""
    f1 = scores.pivot(index="system", columns="metric", values="f1")
    ordered = differences[differences["difference"] > 0]
    rows = []
    for one, other in combinations(scores["metric"].unique() if len(f1) > 1 else [], 2):
        swapped = ordered[ordered["metric"] == one].merge(
            ordered[ordered["metric"] == other],
            left_on=["system1", "system2"],
            right_on=["system2", "system1"],
        )
        both = swapped["significant_x"] & swapped["significant_y"]
        spearman = f1[[one, other]].corr(method="spearman").iloc[0, 1]
        same_best = f1[one].idxmax() == f1[other].idxmax()
        rows.append((one, other, spearman, len(swapped), int(both.sum()), same_best))
    return pd.DataFrame(rows, columns=AGREEMENT_COLUMNS)
