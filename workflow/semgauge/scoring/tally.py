"""Sums per unit, and precision, recall and F1 from them under each way to average."""

from functools import partial
from typing import NamedTuple

import numpy as np

from semgauge.arrays import Bools, Floats, Ints
from semgauge.inference.measure import Measure, harmonic_mean, ratio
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


class Pairs(NamedTuple):
    """Pairs of annotations, and the unit of every annotation, whether or not it is in a pair."""

    gold: Ints
    predicted: Ints
    gold_units: Ints
    predicted_units: Ints
    units: int


def tally(
    earned: Floats | Bools, predicted: Ints, recovered: Floats | Bools, gold: Ints, units: int
) -> Tally:
    """From what the annotations of each side earn, and their units."""
    sums = (predicted, earned), (predicted, None), (gold, recovered), (gold, None)
    return Tally(*(np.bincount(at, values, units).astype(np.float64) for at, values in sums))


def best_match(credit: Floats, pairs: Pairs) -> Tally:
    """Each annotation earns the credit of its best pair, as under `--matching best`."""
    earned, recovered = np.zeros(len(pairs.predicted_units)), np.zeros(len(pairs.gold_units))
    np.maximum.at(earned, pairs.predicted, credit)
    np.maximum.at(recovered, pairs.gold, credit)
    return tally(earned, pairs.predicted_units, recovered, pairs.gold_units, pairs.units)


def summands(counts: Tally, average: str) -> Floats:
    """Per unit, pairs of a part and a whole, whose totals `from_totals` turns into scores."""
    earned, predicted, recovered, gold = counts
    if average == "micro":
        return np.column_stack(counts)
    precision, recall = ratio(earned, predicted), ratio(recovered, gold)
    if average == "macro_pr":  # as PhenoTagger's scorer: nothing to find and nothing found earns 1
        idle, every = predicted + gold == 0, np.ones(len(gold))
        return np.column_stack([precision + idle, every, recall + idle, every])
    if average == "concept":  # per term, not per unit
        both, either = (predicted > 0) & (gold > 0), predicted + gold > 0
        return np.column_stack([precision * both, either, recall * both, either])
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
