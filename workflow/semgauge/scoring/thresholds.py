"""Precision, recall and F1 at every threshold on a system's scores, and the best of them."""

from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.arrays import Floats, Ints, first_of_run, sorted_runs
from semgauge.inference.estimate import OPTIMISM_BLOCKS, optimism_of_best
from semgauge.inference.measure import Measure, deal, sum_by
from semgauge.protocol.settled import Protocol
from semgauge.scoring.ledger import credited
from semgauge.scoring.pairing import pairings_in_order
from semgauge.scoring.side import Comparison, Side
from semgauge.scoring.tally import NAMES, Tally, from_totals, measure_of, per_unit, summands
from semgauge.similarity.metric import Metric

CURVE_POINTS = 1_000
_RIVALS = 200  # thresholds among which each resample picks its best


class Gains(NamedTuple):
    """What one side's annotations gain, or lose, as predictions enter by falling score."""

    annotations: Ints
    causes: Ints  # the prediction that entered
    amounts: Floats


class Steps(NamedTuple):
    """At a score, a unit's sums change by these amounts."""

    units: Ints
    scores: Floats
    earned: Floats
    predicted: Floats
    recovered: Floats


class Sweep(NamedTuple):
    fmax: Measure  # F1 at the best threshold
    threshold: float
    curve: pd.DataFrame
    smin: Measure | None = None


def gains(gold: Side, system: Side, metric: Metric, protocol: Protocol) -> tuple[Gains, Gains]:
    """Those of the gold annotations, and those of the predictions."""
    turns = np.empty(len(system), dtype=np.int64)
    turns[np.argsort(-np.asarray(system.scores), kind="stable")] = np.arange(len(system))
    none, earned = np.empty(0, dtype=np.int64), np.zeros(len(system))
    of_gold, of_predicted = [Gains(none, none, np.empty(0))], []
    for batch in credited(gold, system, metric, protocol):
        (rows, columns, _), credit, _ = batch
        if protocol.matching == "best":
            np.maximum.at(earned, columns, credit)
            order, new_gold = sorted_runs([rows], turns[columns])  # type: ignore[arg-type]
            best = pd.Series(credit[order]).groupby(rows[order], sort=False).cummax().to_numpy()
            gained = best - np.where(new_gold, 0, np.roll(best, 1))
            of_gold.append(
                Gains(rows[order][gained > 0], columns[order][gained > 0], gained[gained > 0])
            )
            continue
        is_greedy = protocol.matching == "greedy"
        for entering, pairs in pairings_in_order(
            batch.candidates, batch.preference, turns, is_greedy=is_greedy
        ):
            before = np.concatenate([np.full_like(pairs[:, :1], -1), pairs[:, :-1]], axis=1)
            for changed, sign in ((pairs, 1), (before, -1)):  # the pairs made, and those broken
                at = np.nonzero((pairs != before) & (changed >= 0))
                causes, amounts = entering[at[:2]], sign * credit[changed[at]]
                of_gold.append(Gains(rows[changed[at]], causes, amounts))
                of_predicted.append(Gains(columns[changed[at]], causes, amounts))
    earning = np.flatnonzero(earned)
    of_predicted.append(Gains(earning, earning, earned[earning]))
    return _joined(of_gold), _joined(of_predicted)


def _joined(parts: list[Gains]) -> Gains:
    return Gains._make(map(np.concatenate, zip(*parts, strict=True)))


def sweep(
    comparison: Comparison, steps: Steps, protocol: Protocol, *, with_optimism: bool
) -> Sweep:
    units, seed = len(comparison.units), protocol.asked.seed
    gold = per_unit(comparison.gold, None, units)

    def sums_of(owners: Ints, running: Floats) -> Floats:
        # A unit that gold lacks is none until something is predicted in it.
        exists = comparison.counted[owners] & (comparison.in_gold[owners] | (running[:, 1] > 0))
        return summands(Tally._make((*running.T, gold[owners])), protocol.average) * exists[:, None]

    order, new_unit = sorted_runs([steps.units], -steps.scores)
    owners, amounts = steps.units[order], np.column_stack(steps[2:])[order]
    running = np.cumsum(amounts, axis=0)
    running -= (running - amounts)[first_of_run(new_unit)]
    changes = sums_of(owners, running) - sums_of(owners, running - amounts)
    base = sums_of(np.arange(units), np.zeros((units, 3)))

    negated, level = np.unique(-steps.scores[order], return_inverse=True)
    totals = base.sum(axis=0) + np.cumsum(sum_by(level, changes, len(negated)), axis=0)
    curve = {"threshold": -negated + 0.0} | {name: from_totals(name, totals) for name in NAMES}
    best = int(np.flatnonzero(curve["f1"] >= curve["f1"].max() - 1e-12)[-1])  # the lowest of equals
    sums = base + sum_by(owners, changes * (level <= best)[:, None], units)

    optimism = 0.0
    if with_optimism:
        rivals, blocks = _spread(len(negated), _RIVALS, best), blocks_of(comparison, seed)
        count = int(blocks.max()) + 1
        cells = blocks[owners] * len(rivals) + np.searchsorted(rivals, level)
        gained = sum_by(cells, changes, count * len(rivals)).reshape(count, len(rivals), -1)
        by_block = sum_by(blocks, base, count)[:, None] + np.cumsum(gained, axis=1)
        optimism = optimism_of_best(by_block, partial(from_totals, "f1"), seed)
    shown = _spread(len(negated), CURVE_POINTS, best)[::-1]
    table = pd.DataFrame({name: values[shown] for name, values in curve.items()})
    return Sweep(measure_of("f1", sums, optimism), float(curve["threshold"][best]), table)


def blocks_of(comparison: Comparison, seed: int) -> Ints:
    """Each unit's block of whole groups, for the bootstrap that finds a maximum's optimism."""
    groups = np.unique(comparison.groups, return_inverse=True)[1]
    return deal(int(groups.max()) + 1, OPTIMISM_BLOCKS, seed)[groups]


def _spread(count: int, most: int, best: int) -> Ints:
    return np.union1d(np.linspace(0, count - 1, min(count, most)).round().astype(np.int64), [best])
