"""Gather the sets' results, and pool each metric's leads."""

from pathlib import Path
from typing import Any

import pandas as pd

from semgauge.io.results import read_result, write_table
from semgauge.metric_tests.advice.grounds import grounds
from semgauge.metric_tests.pooling import pool, pool_subsets, with_rivals_errors


def run(
    *,
    measured: list[Path],
    sets: Path,
    leads: Path,
    pooled: Path,
    subsets: Path,
    advice: Path,
    about: dict[str, dict[str, Any]],
    tau_prior: str,
) -> None:
    everything = pd.concat(
        [read_result(path).assign(set=path.stem, **about[path.stem]) for path in measured],
        ignore_index=True,
    )
    everything.insert(0, "set", everything.pop("set"))
    over_best = everything[everything["is_best"]].drop(columns="is_best")
    write_table(sets, over_best.rename(columns={"rival": "best_classical"}))
    write_table(
        leads, everything[["set", "test", "metric", "rival", "lead", "lead_low", ("lead_high")]]
    )
    write_table(advice, grounds(everything, tau_prior))
    over_best = with_rivals_errors(over_best)
    write_table(pooled, pool(over_best, tau_prior))
    write_table(subsets, pool_subsets(over_best, tau_prior))
