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
DEFAULT_RULE = "paper"  # for a zero whose row and column hold other counts
NOT_ESTIMABLE = "not estimable"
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


def empty_margins(counts: pd.DataFrame) -> pd.Series:
    """Per table, "empty row" or "empty column" if it has no odds ratio, and otherwise ""."""
    tables = counts[CELLS].to_numpy().reshape(-1, 2, 2)
    faults = [~tables.any(axis=axis).all(axis=1) for axis in (2, 1)]
    return pd.Series(np.select(faults, ["empty row", "empty column"], ""), index=counts.index)


def not_estimable(counts: pd.DataFrame, zero_cells: str | None) -> pd.Series:
    """The tables with no odds ratio, unless a rule is named that makes one up."""
    return (empty_margins(counts) != "") & (zero_cells in (None, "drop"))


def choose_effect(counts: pd.DataFrame, effect: str | None, zero_cells: str | None) -> str:
    """If the caller left it open: the paper's bootstrap, unless most of the tables are sparse."""
    for kind, value, choices in (
        ("effect", effect, [*METHODS, EXACT]),
        ("zero rule", zero_cells, list(ZERO_RULES)),
    ):
        if value is not None and value not in choices:
            raise InputError(f"There is no {kind} {value!r}. {suggest(value, choices)}")
    counts = counts[~not_estimable(counts, zero_cells)]
    sparse = int((counts[CELLS] < SPARSE_BELOW).any(axis=1).sum())
    finding = f"{sparse} of the {len(counts)} tables have a cell below {SPARSE_BELOW}"
    if effect is None and zero_cells is None:
        if counts.empty:
            return EXACT
        if 2 * sparse > len(counts):
            log.warning("%s, so the exact likelihood is used (--effect exact)", finding)
            return EXACT
    if effect == EXACT:
        if zero_cells:
            log.warning("The exact likelihood takes zeros as they are; %s changes none", zero_cells)
        return EXACT
    effect = effect or "bootstrap"
    if sparse:
        log.warning("%s. Sparse tables bias --effect %s; compare --effect exact", finding, effect)
    return effect


def log_odds_ratios(counts: pd.DataFrame, effect: str, zero_cells: str | None) -> pd.DataFrame:
    """Adds `y`, `sigma` and `note`. A table that is not estimable keeps its row, with no numbers.

    The rule `drop` removes the other tables that have a zero, and says which.
    """
    margins, left_out = empty_margins(counts), not_estimable(counts, zero_cells)
    for marked, message in (
        (left_out, "Not estimable for an empty row or column, and left out of the pool"),
        (
            ~left_out,
            f"Kept by the rule {zero_cells}, though an empty row or column has no odds ratio",
        ),
    ):
        if len(labels := counts["label"][marked & (margins != "")]):
            log.warning("%s: %s", message, some(labels, 20))
    fates = np.where(left_out, f"{NOT_ESTIMABLE}: ", f"kept by the rule {zero_cells}: ")
    noted = counts.assign(note=(fates + margins).where(margins != "", ""))
    estimable = counts[~left_out]
    if effect == EXACT:
        y, sigma = balanced_log_odds_ratios(estimable[CELLS].to_numpy(dtype=float))
    else:
        cells = ZERO_RULES[zero_cells or DEFAULT_RULE](estimable[CELLS].to_numpy(dtype=float))
        kept = cells.all(axis=1)
        if len(dropped := estimable["label"][~kept]):
            log.warning("Dropped %d tables with a zero cell: %s", len(dropped), some(dropped))
        noted, estimable = noted.drop(dropped.index), estimable[kept]
        rows = [METHODS[effect](*row) for row in cells[kept].reshape(-1, 2).tolist()]
        means, variances = np.array(rows).reshape(-1, 2, 2).T
        y, sigma = means[0] - means[1], np.sqrt(variances.sum(axis=0))
    return noted.join(pd.DataFrame({"y": y, "sigma": sigma}, index=estimable.index))
