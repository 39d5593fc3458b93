"""Sums per unit, and precision, recall and F1 from them under each way to average."""

from functools import partial
from typing import NamedTuple

import numpy as np

from semgauge.arrays import Bools, Floats, Ints
from semgauge.inference.measure import Measure, harmonic_mean, ratio
from semgauge.scoring.ledger import Ledger
from semgauge.scoring.side import Side

NAMES = ("precision", "recall", "f1")


class Tally(NamedTuple):
    """Sums per unit."""

    earned: Floats  # by predictions
    predicted: Floats
    recovered: Floats  # by gold annotations
    gold: Floats

    @property
    def f1(self) -> Floats:
        return harmonic_mean(ratio(self.earned, self.predicted), ratio(self.recovered, self.gold))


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


class Pairs(NamedTuple):
    """Pairs of annotations, and the unit of every annotation, whether or not it is in a pair."""

    gold: Ints
    predicted: Ints
    gold_units: Ints
    predicted_units: Ints
    units: int


def best_match(credit: Floats, pairs: Pairs) -> Tally:
    """Each annotation earns the credit of its best pair, as under `--matching best`."""
    sums = []
    for rows, units in ((pairs.predicted, pairs.predicted_units), (pairs.gold, pairs.gold_units)):
        best = np.zeros(len(units))
        np.maximum.at(best, rows, credit)
        sums += [np.bincount(units, best, pairs.units), np.bincount(units, minlength=pairs.units)]
    return Tally(*(np.asarray(values, dtype=np.float64) for values in sums))


def summands(counts: Tally, average: str) -> Floats:
    """Per unit, pairs of a part and a whole, whose totals `from_totals` turns into scores."""
    earned, predicted, recovered, gold = counts
    if average == "micro":
        return np.column_stack(counts)
    precision, recall = ratio(earned, predicted), ratio(recovered, gold)
    if average == "macro_pr":  # as PhenoTagger's scorer: nothing to find and nothing found earns 1
        idle, every = predicted + gold == 0, np.ones(len(gold))
        return np.column_stack([precision + idle, every, recall + idle, every])
    if average == "cafa":  # precision over the units with a prediction, and recall over all
        return np.column_stack([precision, predicted > 0, recall, np.ones(len(gold))])
    f1 = harmonic_mean(precision, recall)
    return np.column_stack([precision, predicted > 0, recall, gold > 0, f1, predicted + gold > 0])


def from_totals(name: str, totals: Floats) -> Floats:
    precision, recall, *f1 = np.moveaxis(ratio(totals[..., ::2], totals[..., 1::2]), -1, 0)
    if name != "f1":
        return precision if name == "precision" else recall  # type: ignore[no-any-return]
    return f1[0] if f1 else harmonic_mean(precision, recall)


def measure_of(name: str, sums: Floats, optimism: float = 0.0) -> Measure:
    wholes = sums[:, 1::2]
    sizes = wholes.sum(axis=1) if name == "f1" else wholes[:, NAMES.index(name)]
    return Measure(sums, partial(from_totals, name), sizes, optimism=optimism)


def scores(sums: Floats) -> list[float]:
    """Precision, recall and F1."""
    return [float(from_totals(name, sums.sum(axis=0))) for name in NAMES]
