"""Which differences between systems are real, and whether metrics agree on the order."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import pandas as pd

from semgauge.arrays import Ints
from semgauge.inference.estimate import Estimate
from semgauge.inference.permutation import differences
from semgauge.io.columns import objects
from semgauge.io.progress import stage
from semgauge.protocol.settled import Protocol

DIFFERENCES = ["system1", "system2", "difference", "low", "high", "p_adjusted", "significant"]
_AGREEMENT = ["metric1", "metric2", "spearman", "swapped_pairs", "reversed_pairs", "same_best"]


@stage("testing the differences")
def paired_differences(
    estimates: Mapping[str, Estimate], places: Sequence[Ints], protocol: Protocol
) -> pd.DataFrame:
    """Every pair of systems, with the higher value first."""
    found = differences(
        list(estimates.values()), places, protocol.asked.resamples, protocol.asked.seed
    )
    names = objects(estimates)
    columns = names[found.first], names[found.second], *found[2:]
    return pd.DataFrame(dict(zip(DIFFERENCES, columns, strict=True)))


def rank_agreement(scores: pd.DataFrame, differences: pd.DataFrame) -> pd.DataFrame:
    """Per pair of metrics. A swap is `reversed` when it is significant under both."""
    metrics, rows = scores["metric"].unique(), []
    ordered = differences[differences["difference"] > 1e-12]
    for one, other in combinations(metrics if scores["system"].nunique() > 1 else [], 2):
        f1 = scores.pivot(index="system", columns="metric", values="f1")[[one, other]].round(12)
        swapped = ordered[ordered["metric"] == one].merge(
            ordered[ordered["metric"] == other],
            left_on=["system1", "system2"],
            right_on=["system2", "system1"],
        )
        both = swapped["significant_x"] & swapped["significant_y"]
        same_best = bool((f1 == f1.max()).all(axis=1).any())  # alone or tied, under both
        spearman = f1.corr(method="spearman").iloc[0, 1]
        rows.append((one, other, spearman, len(swapped), int(both.sum()), same_best))
    return pd.DataFrame(rows, columns=_AGREEMENT)
