"""What is kept of one system under one metric, once its ledger has been let go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from semgauge.arrays import Ints
from semgauge.inference.estimate import Estimate
from semgauge.inference.measure import Measure
from semgauge.scoring.account import Account
from semgauge.scoring.baselines import Baseline
from semgauge.scoring.measure_list import columns, in_order, plain, values_of
from semgauge.scoring.side import Comparison

DOUBTS = "doubts"


def score_table(rows: Sequence[Mapping[str, object]]) -> pd.DataFrame:
    names = in_order(name for row in rows for name, value in row.items() if value is not None)
    names.sort(key=DOUBTS.__eq__)  # last
    return pd.DataFrame({name: [row.get(name, np.nan) for row in rows] for name in names})


@dataclass(frozen=True, eq=False)
class Entry:
    key: dict[str, str]  # system, metric and, if there are any, namespace
    row: dict[str, object]
    estimates: dict[str, Estimate]
    groups: Ints  # the gold standard's, among those of the estimates
    other_units: Any  # the names of the rest
    baselines: list[Baseline]
    breakdown: list[dict[str, object]]
    curve: pd.DataFrame | None

    @classmethod
    def of(
        cls,
        key: dict[str, str],
        account: Account,
        whole: Comparison,
        about: Mapping[str, object],
        baselines: list[Baseline],
        breakdown: list[dict[str, object]],
    ) -> "Entry":
        """`about` has the columns of its row that are neither measures nor counts."""
        values, declared = values_of(account), columns(account.protocol.asked.measure)
        used = np.bincount(account.comparison.groups) > 0
        groups = (np.cumsum(used) - 1)[account.comparison.groups]
        estimates = {
            name: Estimate.of(measure, groups)
            for name, column in declared.items()
            if column.limits and isinstance(measure := values.get(name), Measure)
        }
        if account.namespace is not None:
            key = key | {"namespace": account.namespace}
        row = {**key, "ser": np.nan, **plain(values), **account.counts, **about}
        row["baseline_f1"] = max(baseline.f1 for baseline in baselines)
        for name, estimate in estimates.items():
            if declared[name].limits == "beside":
                row[f"{name}_low"], row[f"{name}_high"] = estimate.limits
        known = np.flatnonzero(used[: whole.groups[whole.in_gold].max() + 1])
        curve = account.sweeps[""].curve if account.sweeps else None
        return cls(
            key, row, estimates, known, whole.units[~whole.in_gold], baselines, breakdown, curve
        )
