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
EXACT = "exact"
SPARSE_BELOW = 5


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


def balanced_log_odds_ratios(cells: Floats) -> tuple[Floats, Floats]:
    """Estimates and standard errors to show beside the exact model, which does not use them.

    A table with a zero gets one count per column, shared between its rows by their sizes, so that
    no events in either row give an odds ratio of 1 (Sweeting, Sutton and Lambert 2004).
    """
    rows = cells.reshape(-1, 2, 2)
    totals = np.maximum(rows.sum(axis=2, keepdims=True), 1)
    has_zero = (cells == 0).any(axis=1).reshape(-1, 1, 1)
    filled = (rows + has_zero * totals / totals.sum(axis=1, keepdims=True)).reshape(-1, 4)
    return np.log(filled) @ np.array([1, -1, -1, 1]), np.sqrt((1 / filled).sum(axis=1))


def choose_method(
    counts: pd.DataFrame, effect: str | None, zero_cells: str | None
) -> tuple[str, str | None]:
    """What the caller left open: the paper's rules, unless most of the tables are sparse."""
    sparse = int((counts[CELLS] < SPARSE_BELOW).any(axis=1).sum())
    finding = f"{sparse} of the {len(counts)} tables have a cell below {SPARSE_BELOW}"
    if effect is None and zero_cells is None and 2 * sparse > len(counts):
        log.warning("%s, so the exact likelihood is used (--effect exact)", finding)
        return EXACT, None
    if effect == EXACT:
        if zero_cells:
            log.warning("The exact likelihood needs no rule for zero cells; ignored %s", zero_cells)
        return EXACT, None
    effect = effect or "bootstrap"
    if sparse:
        log.warning("%s. Sparse tables bias --effect %s; compare --effect exact", finding, effect)
    return effect, zero_cells or "paper"


def log_odds_ratios(counts: pd.DataFrame, method: str, zero_cells: str | None) -> pd.DataFrame:
    """Adds `y` and `sigma`. The rule `drop` removes tables with a zero, and says which."""
    if method == EXACT:
        y, sigma = balanced_log_odds_ratios(counts[CELLS].to_numpy(dtype=float))
        return counts.assign(y=y, sigma=sigma)
    zero_cells = zero_cells or "paper"
    for kind, value, choices in (
        ("effect", method, [*METHODS, EXACT]),
        ("zero rule", zero_cells, list(ZERO_RULES)),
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
