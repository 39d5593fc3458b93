"""Each candidate's place for its item or span, and what a gold term finds in the first places."""

import heapq
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from semgauge.arrays import Bools, Floats, Ints, first_of_run, numbered, packed, sorted_runs
from semgauge.jit import compiled
from semgauge.protocol.settled import Protocol
from semgauge.scoring.ledger import credited
from semgauge.scoring.side import NO_TERM, Side
from semgauge.similarity.metric import Metric

RECIPROCAL = 0  # in place of a cut: credit over position
# How far through a tie its rank stands, if not at its best place.
_NUMBERINGS = {"ties have their worst rank": 1.0, "ties have their mean rank": 0.5}


def with_places(side: Side, ranks: Floats | None, is_nil: Bools) -> tuple[Side, str]:
    """Each candidate's place for its item or span. One with no term keeps its place, too.

    A rank that is stated holds, even if those before it are absent. The words say how ties
    were numbered, if not by their best rank.
    """
    order_by = ranks if ranks is not None else -np.asarray(side.scores)
    own_codes = NO_TERM - np.cumsum(is_nil)  # so that these are not taken for repeats
    apart = replace(
        side, terms=np.where(is_nil, own_codes, side.terms), places=np.arange(len(side))
    )
    kept = np.sort(np.asarray(apart.distinct(order_by).places))
    kept = kept[~np.isnan(order_by[kept])]
    order, new_site = sorted_runs(side[kept].site, order_by[kept])
    kept = kept[order]
    keys = order_by[kept]
    new_place = new_site | (keys != np.roll(keys, 1))
    site_starts, place_starts = first_of_run(new_site), first_of_run(new_place)
    places = place_starts - site_starts
    ties, numbering = np.bincount(place_starts, minlength=len(kept))[place_starts], ""
    if ranks is not None and len(keys):
        stated = keys - min(np.floor(keys.min()), 1)
        stated, numbering = _at_best_place(stated, places, ties, site_starts)
        if not (stated % 1).any():
            places = np.maximum(places, np.minimum(stated, 1e9).astype(np.int64))
    ordinals = places + np.arange(len(kept)) - place_starts
    return replace(side[kept], places=places, ties=ties, ordinals=ordinals), numbering


def _at_best_place(stated: Floats, before: Ints, ties: Ints, sites: Ints) -> tuple[Floats, str]:
    """A numbering is the file's if no tie rules it out, and it explains most lists with ties."""
    if not len(tied := np.unique(sites[ties > 1])):
        return stated, ""
    for numbering, share in _NUMBERINGS.items():
        best = stated - share * (ties - 1)
        explained = ~np.isin(tied, sites[best != before])
        if (best >= before)[ties > 1].all() and explained.mean() >= 0.5:
            return best, numbering
    return stated, ""


def best_within(
    cuts: Sequence[int], gold: Side, system: Side, metric: Metric, protocol: Protocol
) -> Floats:
    """Per cut and gold annotation, its best credit in so many places, expected over ties."""
    places, ties = np.asarray(system.places), np.asarray(system.ties)
    tie_of = numbered([*system.site, places])
    earned = np.zeros((len(cuts), len(gold)))
    for (rows, columns, _), credit, _ in credited(gold, system, metric, protocol):
        rows, columns, credit = rows[credit > 0], columns[credit > 0], credit[credit > 0]
        order, new_tie = sorted_runs(packed(rows, tie_of[columns]), -credit)
        picked = columns[order]
        for values, cut in zip(earned, cuts, strict=True):
            _expected_best(
                values, rows[order], new_tie, credit[order], places[picked], ties[picked], cut
            )
    return earned


@compiled
def _worth(credit: float, place: int, cut: int) -> float:
    return credit / (place + 1) if cut == RECIPROCAL else credit * (place < cut)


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
