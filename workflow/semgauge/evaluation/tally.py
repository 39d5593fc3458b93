"""Match one system to the gold standard, and count the outcome per item or document."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semgauge.arrays import Floats, Ints
from semgauge.evaluation.candidates import Candidates
from semgauge.evaluation.coding import Side
from semgauge.evaluation.matching import best_per, greedy, optimal
from semgauge.similarity.metric import Metric


class Matches(NamedTuple):
    """For each annotation of one side: the other side's row, or -1, and what the pair earned."""

    partner: Ints
    credit: Floats
    overlap: Floats


class Tally(NamedTuple):
    """Sums per unit. Every score is a ratio of their totals."""

    precision_credit: Floats
    recall_credit: Floats
    errors: Floats  # substitutions + insertions + deletions, from a one-to-one matching
    exact: Floats
    predicted: Floats
    gold: Floats


@dataclass(frozen=True, eq=False)
class Outcome:
    of_gold: Matches
    of_predicted: Matches
    tally: Tally


def match(
    gold: Side,
    system: Side,
    batches: Iterable[Candidates],
    metric: Metric,
    matching: str,
    units: int,
) -> Outcome:
    """`matching` is best, one_to_one or greedy."""
    of_gold, of_predicted = (
        Matches(np.full(size, -1), np.zeros(size), np.zeros(size))
        for size in (len(gold.terms), len(system.terms))
    )
    errors_saved, exact = np.zeros((2, len(gold.terms)))
    for candidates in batches:
        rows, columns, overlap = candidates
        a, b = gold.terms[rows], system.terms[columns]
        weights = overlap * metric.credit(a, b)
        identical = (a == b) & (overlap == 1)
        exact[rows[identical]] = 1
        ranked = weights + 1e-12 * identical  # on a tie, show the pair that is simply right
        paired = (greedy if matching == "greedy" else optimal)(candidates, ranked)
        # Unpaired, the two would be a deletion and an insertion; paired they cost 1 - weight.
        errors_saved[rows[paired]] = 1 + weights[paired]
        for matches, own, other in ((of_gold, rows, columns), (of_predicted, columns, rows)):
            chosen = best_per(own, ranked) if matching == "best" else paired
            for target, values in zip(matches, (other, weights, overlap), strict=True):
                target[own[chosen]] = values[chosen]

    def per_unit(side: Side, values: Floats | None = None) -> Floats:
        sums = np.bincount(side.units, values, minlength=units).astype(np.float64)
        scored = system.scored_units
        return sums if scored is None else sums * np.isin(np.arange(units), scored)

    tally = Tally(
        precision_credit=per_unit(system, of_predicted.credit),
        recall_credit=per_unit(gold, of_gold.credit),
        errors=per_unit(gold) + per_unit(system) - per_unit(gold, errors_saved),
        exact=per_unit(gold, exact),
        predicted=per_unit(system),
        gold=per_unit(gold),
    )
    return Outcome(of_gold, of_predicted, tally)
