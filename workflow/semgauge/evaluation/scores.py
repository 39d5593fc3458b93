"""Precision, recall, F1 and slot error rate from a tally, micro- or macro-averaged."""

import numpy as np

from semgauge.arrays import Floats
from semgauge.evaluation.tally import Tally


def ratio(part: Floats, whole: Floats) -> Floats:
    """0 where there is nothing to divide by, as for a system that predicts nothing."""
    quotient: Floats = np.divide(part, whole, out=np.zeros(np.shape(part)), where=whole > 0)
    return quotient


def harmonic_mean(precision: Floats, recall: Floats) -> Floats:
    return ratio(2 * precision * recall, precision + recall)


def summands(tally: Tally, average: str) -> Floats:
    """Per unit, the numbers whose totals `from_totals` turns into scores."""
    earned, recovered, _, _, predicted, gold = tally
    if average == "micro":
        return np.column_stack([earned, predicted, recovered, gold])
    precision, recall = ratio(earned, predicted), ratio(recovered, gold)
    f1 = harmonic_mean(precision, recall)
    return np.column_stack([precision, predicted > 0, recall, gold > 0, f1, predicted + gold > 0])


def from_totals(totals: Floats) -> tuple[Floats, Floats, Floats]:
    """Precision, recall and F1, from totals of `summands` along the last axis."""
    precision, recall, *f1 = np.moveaxis(ratio(totals[..., ::2], totals[..., 1::2]), -1, 0)
    return precision, recall, f1[0] if f1 else harmonic_mean(precision, recall)


def point_scores(tally: Tally, average: str) -> dict[str, float]:
    exact = tally._replace(precision_credit=tally.exact, recall_credit=tally.exact)
    scores = {
        prefix + name: float(value)
        for prefix, counted in (("", tally), ("exact_", exact))
        for name, value in zip(
            ("precision", "recall", "f1"),
            from_totals(summands(counted, average).sum(axis=0)),
            strict=True,
        )
    }
    errors, gold = tally.errors, tally.gold
    if average == "macro":
        errors, gold = ratio(errors, gold), np.sign(gold)
    return {
        **scores,
        "ser": max(float(errors.sum() / gold.sum()), 0.0) if gold.any() else np.nan,
        "gold": int(tally.gold.sum()),
        "predicted": int(tally.predicted.sum()),
    }
