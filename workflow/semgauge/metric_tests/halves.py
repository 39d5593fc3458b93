"""Choose on one half of the groups and report on the other, so the choice flatters nothing."""

import hashlib
from collections.abc import Callable

import numpy as np
import pandas as pd

from semgauge.arrays import Bools, Floats
from semgauge.inference.measure import LEVEL
from semgauge.metric_tests.bootstrap import simultaneous, tied_with_best, with_interval
from semgauge.metric_tests.contestants import CONTROL

CHOSEN, BETTER, TIED, WORSE = "chosen", "better", "tied", "worse"
HELD_OUT = ["design", "confirm", "confirm_low", "confirm_high", "against_chosen"]
_SUCCESSORS = ("fused2_encoder", "fused2")


def in_design(groups: pd.Series) -> Bools:
    """Per row, whether its group is in the design half. It depends on the groups' names alone.

    Numbered groups split into odd and even, unless that is lopsided: `fused` was designed on the
    odd characters of the published gold standard. Others take turns in the order of their hashes,
    which no order of a file and no pattern in its names can follow.
    """
    codes, names = pd.factorize(groups.astype(str))
    is_design = np.array([name.endswith(tuple("13579")) for name in names], dtype=bool)
    if not (
        all(map(str.isdigit, names)) and 0.4 * len(names) <= is_design.sum() <= 0.6 * len(names)
    ):
        hashes = [hashlib.sha256(name.encode()).hexdigest() for name in names]
        is_design = np.argsort(np.argsort(hashes)) % 2 == 0
    by_row: Bools = is_design[codes]
    return by_row


def can_be_halved(groups: pd.Series, least: int = 2) -> bool:
    """Whether each half would have this many groups."""
    is_design = in_design(groups)
    return bool(min(groups[is_design].nunique(), groups[~is_design].nunique()) >= least)


def with_halves(
    table: pd.DataFrame,
    groups: pd.Series,
    measure: Callable[[Bools], tuple[Floats, Floats]],
    least: int = 2,
) -> pd.DataFrame:
    """A test's table with the columns HELD_OUT, unless the groups are too few to halve.

    `measure` gives each contestant's value, and its draws, on the rows that it is given.
    """
    if not can_be_halved(groups, least):
        return table
    is_design = in_design(groups)
    design, (values, draws) = measure(is_design), measure(~is_design)
    chosen = _choice(table, *design)
    gaps = values - values[chosen]
    *_, p_values = simultaneous(gaps, draws - draws[:, [chosen]])
    verdicts = np.where(p_values >= 1 - LEVEL, TIED, np.where(gaps > 0, BETTER, WORSE)).tolist()
    verdicts[chosen] = CHOSEN
    confirm = with_interval("confirm", values, draws)
    return table.assign(design=design[0], **confirm, against_chosen=verdicts)


def _choice(table: pd.DataFrame, values: Floats, draws: Floats) -> int:
    """The best; but over `fused`, a successor that ties with it, on the evidence of other sets."""
    names = table["metric"].tolist()
    best = int(np.where(table["family"] == CONTROL, -np.inf, values).argmax())
    tied = {name for name, ties in zip(names, tied_with_best(values, draws), strict=True) if ties}
    successors = (names.index(one) for one in _SUCCESSORS if one in tied and names[best] == "fused")
    return next(successors, best)
