"""Precision, recall, F1 and the slot error rate, from a ledger's sums per unit."""

from functools import partial
from typing import NamedTuple

import numpy as np

from semgauge.arrays import Bools, Floats
from semgauge.inference.measure import Measure, harmonic_mean, mean_of, ratio
from semgauge.scoring.ledger import Ledger
from semgauge.scoring.side import Side

NAMES = ("precision", "recall", "f1")


class Tally(NamedTuple):
    """Sums per unit."""

    earned: Floats  # by predictions
    predicted: Floats
    recovered: Floats  # by gold annotations
    gold: Floats


def per_unit(side: Side, values: Floats | Bools | None, units: int) -> Floats:
    return np.bincount(side.units, values, minlength=units).astype(np.float64)


def tally(ledger: Ledger, units: int, *, exact: bool = False) -> Tally:
    earned, recovered = (
        e.exact if exact else e.credit for e in (ledger.of_predicted, ledger.of_gold)
    )
    sums = (
        (ledger.system, earned),
        (ledger.system, None),
        (ledger.gold, recovered),
        (ledger.gold, None),
    )
    return Tally(*(per_unit(side, values, units) for side, values in sums))


def summands(counts: Tally, average: str) -> Floats:
    """Per unit, pairs of a part and a whole, whose totals `from_totals` turns into scores."""
    earned, predicted, recovered, gold = counts
    if average == "micro":
        return np.column_stack(counts)
    precision, recall = ratio(earned, predicted), ratio(recovered, gold)
    if average == "macro_pr":  # as PhenoTagger's scorer: nothing to find and nothing found earns 1
        idle, every = predicted + gold == 0, np.ones(len(gold))
        return np.column_stack([precision + idle, every, recall + idle, every])
    f1 = harmonic_mean(precision, recall)
    return np.column_stack([precision, predicted > 0, recall, gold > 0, f1, predicted + gold > 0])


def from_totals(name: str, totals: Floats) -> Floats:
    precision, recall, *f1 = np.moveaxis(ratio(totals[..., ::2], totals[..., 1::2]), -1, 0)
    if name != "f1":
        return precision if name == "precision" else recall  # type: ignore[no-any-return]
    return f1[0] if f1 else harmonic_mean(precision, recall)


def measure_of(name: str, sums: Floats) -> Measure:
    wholes = sums[:, 1::2]
    sizes = wholes.sum(axis=1) if name == "f1" else wholes[:, NAMES.index(name)]
    return Measure(sums, partial(from_totals, name), sizes)


def scores(sums: Floats) -> list[float]:
    """Precision, recall and F1."""
    return [float(from_totals(name, sums.sum(axis=0))) for name in NAMES]


def ledger_measures(ledger: Ledger, counted: Bools, average: str) -> dict[str, Measure]:
    measures: dict[str, Measure] = {}
    units = len(counted)
    for prefix in ("exact_", ""):
        counts = tally(ledger, units, exact=bool(prefix))
        sums = summands(counts, average) * counted[:, None]
        measures |= {prefix + name: measure_of(name, sums) for name in NAMES}
    gold = counts.gold
    errors = np.maximum(
        gold + counts.predicted - per_unit(ledger.gold, ledger.errors_saved, units), 0
    )
    if average != "micro":
        errors, gold = ratio(errors, gold), np.sign(gold)
    ser = mean_of(errors, gold, is_share=False)
    return measures | {
        "ser": Measure(ser.sums, ser.of_totals, measures["f1"].sizes, is_share=False)
    }


def best_per_unit(ledger: Ledger, in_gold: Bools) -> Measure:
    """Dahdul et al.'s state-level score: the best pair of each of the gold standard's units."""
    best = np.zeros(len(in_gold))
    np.maximum.at(best, ledger.gold.units, ledger.of_gold.credit)
    return mean_of(best, in_gold.astype(np.float64))
