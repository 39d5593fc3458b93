"""A test's outcome, and each metric's paired lead over the classical metrics."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.arrays import Floats
from semgauge.metric_tests.bootstrap import interval, with_interval
from semgauge.metric_tests.contestants import Contestant

LOWER_IS_BETTER = ("opposites", "general_terms", "padding")


class Entrant(NamedTuple):
    """In a test, what has a value and is no metric of ours."""

    name: str
    family: str


Named = Contestant | Entrant


class Outcome(NamedTuple):
    test: str
    values: Floats  # by metric
    draws: Floats  # by resample and metric
    size: int  # of near misses, pairs or groups

    @property
    def sign(self) -> int:
        return -1 if self.test in LOWER_IS_BETTER else 1

    def best_of(self, rivals: Sequence[int]) -> int:
        return rivals[int(np.argmax(self.sign * self.values[list(rivals)]))]

    def lead_over(self, rival: int) -> tuple[Floats, Floats]:
        """Each metric's lead, and its draws. A positive lead is always the better one."""
        leads = self.sign * (self.values - self.values[rival]) + 0.0
        return leads, self.sign * (self.draws - self.draws[:, [rival]])


def lead_table(outcome: Outcome, contestants: Sequence[Named], *also: str) -> pd.DataFrame:
    """A row per metric and rival. The rivals are classical, or of the families in `also`."""
    low, high = interval(outcome.draws)
    own = pd.DataFrame(
        {
            "test": outcome.test,
            "metric": [contestant.name for contestant in contestants],
            "value": outcome.values,
            "low": low,
            "high": high,
        }
    )
    families = [contestant.family for contestant in contestants]
    classical = [n for n, family in enumerate(families) if family == "classical"]
    rivals = [n for n, family in enumerate(families) if family in ("classical", *also)]
    tables = []
    for rival in rivals:
        leads, draws = outcome.lead_over(rival)
        tables.append(
            own.assign(
                **with_interval("lead", leads, draws),
                lead_se=draws.std(axis=0),
                rival=contestants[rival].name,
                is_best=rival == outcome.best_of(classical),
                family=families,
                size=outcome.size,
            )
        )
    return pd.concat(tables, ignore_index=True)
