"""2x2 tables to log odds ratios. A table's rows are (n1, n2) and (n3, n4)."""

import logging
from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pandas as pd

from semgauge.arrays import Floats
from semgauge.errors import InputError, some, suggest

log = logging.getLogger(__name__)

CELLS = ["n1", "n2", "n3", "n4"]


def _move_one(cells: Floats) -> Floats:
    """The paper's rule: a zero becomes 1 and its row keeps its total, if that is at least 2."""
    rows = cells.reshape(-1, 2)
    totals = np.maximum(rows.sum(axis=1), 2)
    first = np.clip(rows[:, 0], 1, totals - 1)
    return np.column_stack([first, totals - first]).reshape(-1, 4)


def _adding(amount: float) -> Callable[[Floats], Floats]:
    return lambda cells: cells + amount * (cells == 0).any(axis=1, keepdims=True)


ZERO_RULES: dict[str, Callable[[Floats], Floats]] = {
    "paper": _move_one,
    "add_one": _adding(1),
    "add_half": _adding(0.5),
    "drop": lambda cells: cells,
}


@lru_cache(maxsize=1 << 16)
def _delta(successes: float, failures: float) -> tuple[float, float]:
    return np.log(successes / failures), 1 / successes + 1 / failures


@lru_cache(maxsize=1 << 16)
def _bootstrap(successes: float, failures: float) -> tuple[float, float]:
    """Mean and variance of the log odds over all binomial resamples that have no zero."""
    total = round(successes + failures)
    sd = np.sqrt(successes * failures / total)
    reach = int(12 * sd) + 30  # past this the probabilities vanish
    # So smooth a sum is exact to rounding on 20 points per SD, however large the counts.
    stride = max(1, int(sd / 20))
    centre = int(successes)
    counts = np.arange(max(1, centre - reach), min(total, centre + reach), stride, dtype=float)
    if len(counts) <= 1:
        return 0.0, 0.0
    from scipy.stats import binom  # slow to import, and effects are often given

    weights = binom.pmf(counts, total, successes / total)
    log_odds = np.log(counts / (total - counts))
    mean = np.average(log_odds, weights=weights)
    return float(mean), float(np.average((log_odds - mean) ** 2, weights=weights))


METHODS = {"bootstrap": _bootstrap, "delta": _delta}


def log_odds_ratios(counts: pd.DataFrame, method: str, zero_cells: str) -> pd.DataFrame:
    """Adds `y` and `sigma`. The rule `drop` removes tables with a zero, and says which."""
    for kind, value, choices in (
        ("effect", method, METHODS),
        ("zero rule", zero_cells, ZERO_RULES),
    ):
        if value not in choices:
            raise InputError(f"There is no {kind} {value!r}. {suggest(value, choices)}")
    cells = ZERO_RULES[zero_cells](counts[CELLS].to_numpy(dtype=float))
    kept = cells.all(axis=1)
    if not kept.all():
        dropped = counts["label"][~kept]
        log.warning("Dropped %d tables with a zero cell: %s", len(dropped), some(dropped))
    rows = [METHODS[method](*row) for row in cells[kept].reshape(-1, 2).tolist()]
    means, variances = np.array(rows).reshape(-1, 2, 2).T
    return counts[kept].assign(y=means[0] - means[1], sigma=np.sqrt(variances.sum(axis=0)))
