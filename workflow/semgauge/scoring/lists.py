"""Ranked lists of candidates, and what each candidate adds to the credit of those before it.

A query is a gold item or span, and a list a system's candidates for one item or span. Candidates
and gold terms are paired one to one, so that several near misses never earn for one term twice.
"""

import numpy as np

from semgauge.arrays import Floats, Ints, expand_ranges, first_of_run, numbered, packed
from semgauge.inference.measure import ratio
from semgauge.protocol.settled import Protocol
from semgauge.scoring.candidates import Candidates
from semgauge.scoring.ledger import credited
from semgauge.scoring.pairing import pairings_in_order
from semgauge.scoring.side import Side
from semgauge.similarity.metric import Metric


class Lists:
    """Values are expected over the orders of ties. A query under several spans takes its best."""

    def __init__(self, gold: Side, system: Side, metric: Metric, protocol: Protocol) -> None:
        self.query_of = numbered(gold.site)
        self.sizes = np.bincount(self.query_of)
        list_of = numbered(system.site)
        queries, candidates, added = _additions(
            self.query_of, list_of, gold, system, metric, protocol
        )
        places, ties = (
            candidates if own is None else own[candidates] for own in (system.places, system.ties)
        )
        if top := protocol.asked.top:
            ties = np.minimum(ties, top - places)
        lists = numbered(packed(queries, list_of[candidates]))
        tie_of = numbered(packed(lists, places))
        first = np.unique(tie_of, return_index=True)[1]
        # From here on, one entry to each tie in which something is earned.
        self._queries, self._lists = queries[first], lists[first]
        self._places, self._ties = places[first], ties[first]
        self._sums, self._squares = (np.bincount(tie_of, added**power) for power in (1, 2))

    def precision_at(self, cut: int) -> Floats:
        within = np.clip(cut - self._places, 0, self._ties) / self._ties
        return self._best_list(self._sums * within) / cut

    def average_precision(self) -> Floats:
        """As if each candidate were right with the probability that it adds."""
        sums, ties = self._sums, self._ties
        before = np.cumsum(sums) - sums
        before -= before[first_of_run(np.diff(self._lists, prepend=-1) > 0)]
        of_two = ratio(sums**2 - self._squares, ties * (ties - 1))  # in two places of one tie
        tie, turn = expand_ranges(np.zeros_like(ties), ties)
        found = (sums * (1 + before) / ties)[tie] + turn * of_two[tie]
        precisions = np.bincount(tie, found / (self._places[tie] + turn + 1), len(ties))
        return self._best_list(precisions.astype(np.float64)) / self.sizes

    def _best_list(self, of_ties: Floats) -> Floats:
        best = np.zeros(len(self.sizes))
        np.maximum.at(best, self._queries, np.bincount(self._lists, of_ties)[self._lists])
        return best


def _additions(
    query_of: Ints, list_of: Ints, gold: Side, system: Side, metric: Metric, protocol: Protocol
) -> tuple[Ints, Ints, Floats]:
    """Each query with each candidate that earns anything for it, and what that adds."""
    found = [(query_of[:0], query_of[:0], np.empty(0))]
    for (rows, columns, _), credit, _ in credited(gold, system, metric, protocol):
        if not (earns := credit > 0).any():
            continue
        rows, columns, credit = rows[earns], columns[earns], credit[earns]
        # Each pair of a query and a list is matched apart from the others.
        wanted = numbered(packed(rows, list_of[columns]))
        given = numbered(packed(query_of[rows], columns))
        first = np.unique(given, return_index=True)[1]
        best, added = np.zeros((2, len(first)))
        np.maximum.at(best, given, credit)
        turns = np.argsort(np.lexsort([-best, np.asarray(system.places)[columns[first]]]))
        pairs = Candidates(wanted, given, credit)
        for entering, made in pairings_in_order(pairs, credit, turns, is_greedy=False):
            added[entering] = np.diff(np.append(credit, 0.0)[made].sum(axis=2), prepend=0)
        found.append((query_of[rows[first]], columns[first], added))
    queries, candidates, amounts = map(np.concatenate, zip(*found, strict=True))
    return queries, candidates, amounts
