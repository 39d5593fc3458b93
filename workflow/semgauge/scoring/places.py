"""Recall at k and the reciprocal rank, with partial credit, and exact expectations over ties."""

import heapq

import numpy as np

from semgauge.arrays import Bools, Floats, Ints, packed, sorted_runs
from semgauge.inference.measure import Measure, mean_of, ratio
from semgauge.jit import compiled
from semgauge.scoring.ledger import credited
from semgauge.scoring.measures import per_unit
from semgauge.scoring.protocol import Protocol
from semgauge.scoring.side import Comparison
from semgauge.similarity.metric import Metric

_RECIPROCAL = 0
CUTS = {"recall_at_1": 1, "recall_at_5": 5, "recall_at_10": 10, "mrr": _RECIPROCAL}


def rank_measures(
    comparison: Comparison, is_nil: Bools, metric: Metric, protocol: Protocol
) -> dict[str, Measure]:
    gold, system, units = comparison.gold, comparison.system[~is_nil], len(comparison.units)
    places, ties = np.asarray(system.places), np.asarray(system.ties)
    order, changes = sorted_runs([*system.site, places])
    tie_of = np.empty(len(system), dtype=np.int64)
    tie_of[order] = np.cumsum(changes)
    earned = np.zeros((len(CUTS), len(gold)))
    for (rows, columns, _), credit in credited(gold, system, metric, protocol):
        rows, columns, credit = rows[credit > 0], columns[credit > 0], credit[credit > 0]
        order, new_tie = sorted_runs(packed(rows, tie_of[columns]), -credit)
        picked = columns[order]
        for values, cut in zip(earned, CUTS.values(), strict=True):
            _expected_best(
                values, rows[order], new_tie, credit[order], places[picked], ties[picked], cut
            )
    counts, measures = per_unit(gold, None, units), {}
    for name, values in zip(CUTS, earned, strict=True):
        sums = per_unit(gold, values, units)
        is_micro = protocol.average == "micro"
        measures[name] = (
            mean_of(sums, counts) if is_micro else mean_of(ratio(sums, counts), np.sign(counts))
        )
    return measures


@compiled
def _worth(credit: float, place: int, cut: int) -> float:
    return credit / (place + 1) if cut == _RECIPROCAL else credit * (place < cut)


@compiled
def _expected_best(
    result: Floats, rows: Ints, new_tie: Bools, credit: Floats, places: Ints, ties: Ints, cut: int
) -> None:
    """Per gold row, the mean of its candidates' best worth over every order of those that tie.

    Going down through the worths, each bars one candidate from one more of its tie's places. With
    a tie's candidates sorted by credit, the orders that remain are a product of one factor each.
    """
    start = 0
    while start < len(rows):
        events = [(0.0, 0, 0, 0)]  # minus the worth, the candidate, its turn in the tie, the place
        stop = first = start
        while stop < len(rows) and rows[stop] == rows[start]:
            first = stop if new_tie[stop] else first
            heapq.heappush(
                events, (-_worth(credit[stop], places[stop], cut), stop, stop - first, 0)
            )
            stop += 1
        remaining = 1.0  # the share of orders in which nothing is worth more
        while remaining > 1e-15 and events[0][0] < 0:
            negated, pair, turn, barred = heapq.heappop(events)
            share = remaining / (ties[pair] - barred - turn)
            result[rows[start]] -= negated * share
            remaining -= share
            worth = _worth(credit[pair], places[pair] + barred + 1, cut)
            heapq.heappush(events, (-worth, pair, turn, barred + 1))
        start = stop
