"""A grid of embeddings on near misses: choose on the design half, and report on the other."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.embedding.settings import PAPER
from semgauge.errors import InputError
from semgauge.inference.estimate import warn_if_few
from semgauge.metric_tests.bootstrap import mean_by_group, with_interval
from semgauge.metric_tests.halves import can_be_halved, in_design
from semgauge.metric_tests.leads import Outcome

CLASSICAL = "classical"
RIVALS = {PAPER: "the paper's settings", CLASSICAL: "the best classical metric"}


class SweepTables(NamedTuple):
    sweep: pd.DataFrame
    rivals: pd.DataFrame
    leads: pd.DataFrame


def swept_keys(sweep: pd.DataFrame) -> list[str]:
    return list(sweep.columns[: sweep.columns.get_loc("design")])


def require_halves(groups: pd.Series) -> None:
    if not can_be_halved(groups):
        raise InputError(
            f"sweep: the curators have near misses in {groups.nunique()} groups, which are too few "
            "to choose on one half and report on the other. Give more annotations."
        )


def sweep_tables(
    grid: pd.DataFrame,
    of_points: Sequence[pd.Series],
    of_paper: pd.Series,
    of_classical: pd.DataFrame,
    groups: pd.Series,
    resamples: int,
    seed: int,
) -> SweepTables:
    """`grid` has a row of keys per point. The others have a row per near miss, with its wins.

    The classical rival is chosen on the design half too, so that a lead favours neither side.
    """
    wins, count = np.column_stack([*of_points, of_paper, of_classical]), len(grid)
    is_design = in_design(groups)
    warn_if_few(groups[~is_design].nunique())
    design = wins[is_design].mean(axis=0)
    held_out = mean_by_group(wins[~is_design], groups[~is_design], resamples, seed)
    confirm = Outcome("near_miss", *held_out, int(np.sum(~is_design)))
    scores = pd.DataFrame({"design": design, **with_interval("confirm", *held_out)})

    def best(first: int, after: int) -> int:
        return first + int(design[first:after].round(12).argmax())

    chosen = np.arange(count) == best(0, count)
    rivals = {PAPER: count, CLASSICAL: best(count + 1, len(design))}
    names = [of_paper.name, of_classical.columns[rivals[CLASSICAL] - count - 1]]
    of_rivals = pd.DataFrame({"rival": list(rivals), "metric": names})
    leads = (
        pd.DataFrame({"rival": rival, **with_interval("lead", *confirm.lead_over(column))})
        for rival, column in rivals.items()
    )
    return SweepTables(
        grid.join(scores).assign(chosen=chosen),
        of_rivals.join(scores.iloc[list(rivals.values())].reset_index(drop=True)).assign(
            design_groups=groups[is_design].nunique(), confirm_groups=groups[~is_design].nunique()
        ),
        pd.concat([grid.join(lead).assign(chosen=chosen) for lead in leads], ignore_index=True),
    )
