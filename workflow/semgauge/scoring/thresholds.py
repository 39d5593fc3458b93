"""Precision, recall and F1 at every threshold on a system's scores, and the best of them."""

from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.arrays import Floats, Ints, first_of_run, sorted_runs
from semgauge.inference.estimate import OPTIMISM_BLOCKS, optimism_of_best
from semgauge.inference.measure import Measure, deal, sum_by
from semgauge.scoring.ledger import credited
from semgauge.scoring.measures import NAMES, Tally, from_totals, measure_of, per_unit, summands
from semgauge.scoring.pairing import gains_in_order
from semgauge.scoring.protocol import Protocol
from semgauge.scoring.side import Comparison, Side
from semgauge.similarity.metric import Metric

CURVE_POINTS = 1_000
_RIVALS = 200  # thresholds among which each resample picks its best


class Sweep(NamedTuple):
    fmax: Measure  # F1 at the best threshold
    threshold: float
    optimism: float
    curve: pd.DataFrame


def sweep(
    comparison: Comparison, system: Side, metric: Metric, protocol: Protocol, *, with_optimism: bool
) -> Sweep:
    """Predictions enter by falling score, and each changes its unit's sums by some amount."""
    scores, units = np.asarray(system.scores), len(comparison.units)
    earned, recovered = _gains(comparison.gold, system, metric, protocol)
    order, new_unit = sorted_runs([system.units], -scores)
    owners, gold = system.units[order], per_unit(comparison.gold, None, units)
    steps = np.column_stack([earned, np.ones(len(system)), recovered])[order]
    running = np.cumsum(steps, axis=0)
    running -= (running - steps)[first_of_run(new_unit)]
    after, before = (
        summands(Tally(*state.T, gold[owners]), protocol.average)  # type: ignore[call-arg]
        for state in (running, running - steps)
    )
    changes = after - before
    empty = np.zeros(units)
    base = (
        summands(Tally(empty, empty, empty, gold), protocol.average) * comparison.counted[:, None]
    )

    negated, level = np.unique(-scores[order], return_inverse=True)
    totals = base.sum(axis=0) + np.cumsum(sum_by(level, changes, len(negated)), axis=0)
    curve = {"threshold": -negated + 0.0} | {name: from_totals(name, totals) for name in NAMES}
    best = int(np.flatnonzero(curve["f1"] >= curve["f1"].max() - 1e-12)[-1])  # the lowest of equals
    sums = base + sum_by(owners, changes * (level <= best)[:, None], units)

    optimism = 0.0
    if with_optimism:
        rivals = _spread(len(negated), _RIVALS, best)
        blocks = deal(int(comparison.groups.max()) + 1, OPTIMISM_BLOCKS, protocol.seed)[
            comparison.groups
        ]
        count = int(blocks.max()) + 1
        cells = blocks[owners] * len(rivals) + np.searchsorted(rivals, level)
        gained = sum_by(cells, changes, count * len(rivals)).reshape(count, len(rivals), -1)
        by_block = sum_by(blocks, base, count)[:, None] + np.cumsum(gained, axis=1)
        optimism = optimism_of_best(by_block, partial(from_totals, "f1"), protocol.seed)
    shown = _spread(len(negated), CURVE_POINTS, best)[::-1]
    table = pd.DataFrame({name: values[shown] for name, values in curve.items()})
    return Sweep(measure_of("f1", sums), float(curve["threshold"][best]), optimism, table)


def _spread(count: int, most: int, best: int) -> Ints:
    return np.union1d(np.linspace(0, count - 1, min(count, most)).round().astype(np.int64), [best])


def _gains(gold: Side, system: Side, metric: Metric, protocol: Protocol) -> tuple[Floats, Floats]:
    """What each prediction adds to precision's credit and to recall's, after all higher ones."""
    earned, recovered = np.zeros((2, len(system)))
    turns = np.empty(len(system), dtype=np.int64)
    turns[np.argsort(-np.asarray(system.scores), kind="stable")] = np.arange(len(system))
    for candidates, credit in credited(gold, system, metric, protocol):
        rows, columns, _ = candidates
        if protocol.matching != "best":
            gainers, gains = gains_in_order(candidates, credit, turns)
            np.add.at(earned, gainers, gains)
            np.add.at(recovered, gainers, gains)
            continue
        np.maximum.at(earned, columns, credit)
        order, new_gold = sorted_runs([rows], turns[columns])  # type: ignore[arg-type]
        best = pd.Series(credit[order]).groupby(rows[order], sort=False).cummax().to_numpy()
        np.add.at(recovered, columns[order], best - np.where(new_gold, 0, np.roll(best, 1)))
    return earned, recovered
