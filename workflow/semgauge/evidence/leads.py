"""From a test's outcome to each metric's value, and its paired leads over the classical metrics."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from semgauge.evidence.contests import Outcome
from semgauge.robustness.bootstrap import interval
from semgauge.robustness.contest import with_interval
from semgauge.robustness.scorers import Scorer

LOWER_IS_BETTER = ("opposites", "general_terms", "padding")


def lead_table(outcome: Outcome, scorers: Sequence[Scorer]) -> pd.DataFrame:
    """A row per metric and classical rival. A positive lead is always the better one."""
    sign = -1 if outcome.test in LOWER_IS_BETTER else 1
    low, high = interval(outcome.draws)
    own = pd.DataFrame(
        {
            "test": outcome.test,
            "metric": [scorer.name for scorer in scorers],
            "value": outcome.values,
            "low": low,
            "high": high,
        }
    )
    rivals = [n for n, scorer in enumerate(scorers) if scorer.family == "classical"]
    best = rivals[int(np.argmax(sign * outcome.values[rivals]))]
    tables = []
    for rival in rivals:
        draws = sign * (outcome.draws - outcome.draws[:, [rival]])
        leads = with_interval("lead", sign * (outcome.values - outcome.values[rival]) + 0.0, draws)
        tables.append(
            own.assign(
                **leads,
                lead_se=draws.std(axis=0),
                rival=scorers[rival].name,
                is_best=rival == best,
                family=[scorer.family for scorer in scorers],
                size=outcome.size,
            )
        )
    return pd.concat(tables, ignore_index=True)
