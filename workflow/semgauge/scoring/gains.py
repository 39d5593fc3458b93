"""What annotations gain, or lose, as a system's predictions enter by falling score."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.arrays import Floats, Ints, sorted_runs
from semgauge.protocol.settled import Protocol
from semgauge.scoring.ledger import credited
from semgauge.scoring.pairing import pairings_in_order
from semgauge.scoring.side import Side
from semgauge.similarity.metric import Metric


class Gains(NamedTuple):
    """Those of one side."""

    annotations: Ints
    scores: Floats  # of the prediction that entered
    amounts: Floats


class Steps(NamedTuple):
    """At a score, the sums of a unit and of a term change."""

    units: Ints
    terms: Ints
    scores: Floats
    amounts: Floats  # as the first three of a Tally: earned, predicted and recovered

    @classmethod
    def of(cls, gold: Side, system: Side, gains: tuple[Gains, Gains]) -> "Steps":
        entering = Gains(np.arange(len(system)), np.asarray(system.scores), np.ones(len(system)))
        sources = (system, gains[1]), (system, entering), (gold, gains[0])
        parts = [
            (side.units[rows], side.terms[rows], scores, np.outer(amounts, column))
            for (side, (rows, scores, amounts)), column in zip(sources, np.eye(3), strict=True)
        ]
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))


def gains(gold: Side, system: Side, metric: Metric, protocol: Protocol) -> tuple[Gains, Gains]:
    """Those of the gold annotations, and those of the predictions."""
    scores, turns = np.asarray(system.scores), np.empty(len(system), dtype=np.int64)
    turns[np.argsort(-scores, kind="stable")] = np.arange(len(system))
    earned = np.zeros(len(system))
    of_gold, of_predicted = [Gains(turns[:0], scores[:0], earned[:0])], []
    for batch in credited(gold, system, metric, protocol):
        (rows, columns, _), credit, _ = batch
        if protocol.matching == "best":
            np.maximum.at(earned, columns, credit)
            order, new_gold = sorted_runs([rows], turns[columns])  # type: ignore[arg-type]
            best = pd.Series(credit[order]).groupby(rows[order], sort=False).cummax().to_numpy()
            gained = best - np.where(new_gold, 0, np.roll(best, 1))
            pairs = order[gained > 0]
            of_gold.append(Gains(rows[pairs], scores[columns[pairs]], gained[gained > 0]))
            continue
        is_greedy = protocol.matching == "greedy"
        for entering, pairs in pairings_in_order(
            batch.candidates, batch.preference, turns, is_greedy=is_greedy
        ):
            before = np.concatenate([np.full_like(pairs[:, :1], -1), pairs[:, :-1]], axis=1)
            for changed, sign in ((pairs, 1), (before, -1)):  # the pairs made, and those broken
                at = np.nonzero((pairs != before) & (changed >= 0))
                when, amounts = scores[entering[at[:2]]], sign * credit[changed[at]]
                of_gold.append(Gains(rows[changed[at]], when, amounts))
                of_predicted.append(Gains(columns[changed[at]], when, amounts))
    earning = np.flatnonzero(earned)
    of_predicted.append(Gains(earning, scores[earning], earned[earning]))
    return _joined(of_gold), _joined(of_predicted)


def _joined(parts: list[Gains]) -> Gains:
    return Gains._make(map(np.concatenate, zip(*parts, strict=True)))
