"""Precision, recall and F1 at every threshold on a system's scores, and the best of them."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.arrays import Floats, Ints, first_of_run, sorted_runs
from semgauge.inference.estimate import OPTIMISM_BLOCKS, optimism_of_best
from semgauge.inference.measure import Measure, deal, sum_by
from semgauge.scoring.alternatives import Alternatives
from semgauge.scoring.averaging import of_terms, over_terms
from semgauge.scoring.gains import Steps
from semgauge.scoring.side import Comparison
from semgauge.scoring.tally import NAMES, Tally, from_totals, measure_of, per_unit, summands

CURVE_POINTS = 1_000
_RIVALS = 200  # thresholds among which each resample picks its best
_DRAWS_BY_TERM = 100  # each is a whole sweep


class Sweep(NamedTuple):
    fmax: Measure  # F1 at the best threshold
    threshold: float
    curve: pd.DataFrame
    smin: Measure | None = None


class _Descent:
    """Steps in order of their owners, which are units or terms, and then of falling score."""

    def __init__(self, owners: Ints, scores: Floats) -> None:
        self._order, is_new = sorted_runs([owners], -scores)
        self.owners, self._firsts = owners[self._order], first_of_run(is_new)
        negated, self.levels = np.unique(-scores[self._order], return_inverse=True)
        self.thresholds = -negated + 0.0

    def changes(self, amounts: Floats, summands_of: Callable[[Floats], Floats]) -> Floats:
        """What each step does to the totals, by the summands of its owner's sums so far."""
        amounts = amounts[self._order]
        running = np.cumsum(amounts, axis=0)
        running -= (running - amounts)[self._firsts]
        return summands_of(running) - summands_of(running - amounts)

    def totals(self, changes: Floats) -> Floats:
        """At each threshold."""
        return np.cumsum(sum_by(self.levels, changes, len(self.thresholds)), axis=0)


def sweep(comparison: Comparison, steps: Steps, average: str, seed: int | None) -> Sweep:
    """With no `seed`, the optimism of Fmax is not estimated."""
    units, descent = len(comparison.units), _Descent(steps.units, steps.scores)
    gold, owners, levels = per_unit(comparison.gold, None, units), descent.owners, descent.levels

    def sums_of(owners: Ints, running: Floats) -> Floats:
        # A unit that gold lacks is none until something is predicted in it.
        exists = comparison.counted[owners] & (comparison.in_gold[owners] | (running[:, 1] > 0))
        return summands(Tally._make((*running.T, gold[owners])), average) * exists[:, None]

    changes = descent.changes(steps.amounts, partial(sums_of, owners))
    base = sums_of(np.arange(units), np.zeros((units, 3)))
    best, table = _curve(descent.thresholds, base.sum(axis=0) + descent.totals(changes))
    sums = base + sum_by(owners, changes * (levels <= best)[:, None], units)

    optimism = 0.0
    if seed is not None:
        rivals = _spread(len(descent.thresholds), _RIVALS, best)
        blocks = blocks_of(comparison, seed)
        count = int(blocks.max()) + 1
        cells = blocks[owners] * len(rivals) + np.searchsorted(rivals, levels)
        gained = sum_by(cells, changes, count * len(rivals)).reshape(count, len(rivals), -1)
        by_block = sum_by(blocks, base, count)[:, None] + np.cumsum(gained, axis=1)
        optimism = optimism_of_best(by_block, partial(from_totals, "f1"), seed)
    return Sweep(measure_of("f1", sums, optimism), float(descent.thresholds[best]), table)


def sweep_by_term(
    comparison: Comparison, steps: Steps, alternatives: Alternatives, seed: int | None
) -> Sweep:
    """The same under `--average concept`. The gold annotations enter with the first prediction."""
    gold = comparison.gold
    rows, terms = alternatives.members(np.append(steps.terms, gold.terms))
    units = np.append(steps.units, gold.units)[rows]
    scores = np.append(steps.scores, np.full(len(gold), steps.scores.max()))[rows]
    amounts = np.pad(steps.amounts, ((0, len(gold)), (0, 1)))
    amounts[len(steps.units) :, 3] = 1
    amounts, descent = amounts[rows], _Descent(terms, scores)

    def totals(weights: Floats | Ints) -> Floats:
        return descent.totals(descent.changes(amounts * weights[:, None], of_terms))

    whole = totals(np.ones(len(rows)))
    best, table = _curve(descent.thresholds, whole)
    kept = scores >= descent.thresholds[best]
    fmax = over_terms("f1", amounts[kept], terms[kept], units[kept], len(comparison.units))
    if seed is not None:
        blocks, rng, gaps = blocks_of(comparison, seed), np.random.default_rng(seed), []
        count, observed = int(blocks.max()) + 1, from_totals("f1", whole)
        for weights in rng.multinomial(count, np.full(count, 1 / count), _DRAWS_BY_TERM):
            drawn = from_totals("f1", totals(weights[blocks[units]]))
            excess = drawn - observed
            # A resample has fewer rare terms, which moves its whole curve and is no optimism.
            gaps.append(excess[drawn.argmax()] - excess[best])
        fmax = replace(fmax, optimism=float(np.mean(gaps)))
    return Sweep(fmax, float(descent.thresholds[best]), table)


def _curve(thresholds: Floats, totals: Floats) -> tuple[int, pd.DataFrame]:
    """The best threshold, which is the lowest of equals, and the points to show."""
    curve = {"threshold": thresholds} | {name: from_totals(name, totals) for name in NAMES}
    best = int(np.flatnonzero(curve["f1"] >= curve["f1"].max() - 1e-12)[-1])
    shown = _spread(len(thresholds), CURVE_POINTS, best)[::-1]
    return best, pd.DataFrame({name: values[shown] for name, values in curve.items()})


def blocks_of(comparison: Comparison, seed: int) -> Ints:
    """Each unit's block of whole groups, for the bootstrap that finds a maximum's optimism."""
    groups = np.unique(comparison.groups, return_inverse=True)[1]
    return deal(int(groups.max()) + 1, OPTIMISM_BLOCKS, seed)[groups]


def _spread(count: int, most: int, best: int) -> Ints:
    return np.union1d(np.linspace(0, count - 1, min(count, most)).round().astype(np.int64), [best])
