"""Give candidate pairs their credit, choose among them, and record what each annotation earned."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semgauge.arrays import Bools, Floats, Ints
from semgauge.protocol.settled import Protocol
from semgauge.scoring.alternatives import share_a_term
from semgauge.scoring.candidates import (
    Candidates,
    identical_candidates,
    item_candidates,
    span_candidates,
    tolerant_candidates,
)
from semgauge.scoring.pairing import best_per, greedy, optimal
from semgauge.scoring.side import Side
from semgauge.similarity.metric import Metric


class Entries(NamedTuple):
    """For each annotation of one side: the other side's row, or -1, and what the pair earned."""

    partner: Ints
    credit: Floats
    overlap: Floats
    exact: Bools  # it would be right, were there no partial credit


@dataclass(frozen=True, eq=False)
class Ledger:
    gold: Side
    system: Side
    of_gold: Entries
    of_predicted: Entries
    # Per gold annotation. Unpaired, it and a prediction would be a deletion and an insertion;
    # paired one to one, they cost 1 less their credit.
    errors_saved: Floats


class Credited(NamedTuple):
    """A batch of whole items."""

    candidates: Candidates
    credit: Floats
    identical: Bools

    @property
    def preference(self) -> Floats:
        """The credit, but that of two pairs that earn the same, one that is simply right wins."""
        return self.credit + 1e-12 * self.identical


def candidates_of(gold: Side, system: Side, protocol: Protocol) -> Iterator[Candidates]:
    if protocol.asked.propagate:
        return identical_candidates(gold, system)
    if protocol.by_span and protocol.asked.tolerance:
        return tolerant_candidates(gold, system, protocol.asked.tolerance)
    return (span_candidates if protocol.by_span else item_candidates)(gold, system)


def boundary_credit(overlap: Floats, protocol: Protocol) -> Floats:
    if (spans := protocol.asked.spans) == "weighted":
        return overlap
    return (overlap == 1 if spans == "strict" else overlap > 0).astype(np.float64)


def are_comparable(gold: Side, system: Side, rows: Ints, columns: Ints) -> Bools:
    """Whether these pairs agree in polarity and, where it counts, in type."""
    agree: Bools = gold.negated[rows] == system.negated[columns]
    if gold.types is not None and system.types is not None:
        agree &= gold.types[rows] == system.types[columns]
    return agree


def credited(gold: Side, system: Side, metric: Metric, protocol: Protocol) -> Iterator[Credited]:
    """A pair's credit is its terms' times its boundaries', if polarity and any types agree."""
    for candidates in candidates_of(gold, system, protocol):
        rows, columns, overlap = candidates
        agree = are_comparable(gold, system, rows, columns)
        wanted, given = gold.terms[rows], system.terms[columns]
        credit = boundary_credit(overlap, protocol) * agree * metric.credit(wanted, given)
        is_same = agree & share_a_term(metric, wanted, given) & (overlap == 1)
        yield Credited(candidates, credit, is_same)


def assign(
    gold: Side,
    system: Side,
    metric: Metric,
    protocol: Protocol,
    *,
    with_errors: bool = True,
    is_related: Callable[[Ints, Ints], Bools] | None = None,
) -> Ledger:
    """`is_related` changes no score: of pairs that earn nothing, it picks those worth showing."""
    of_gold, of_predicted = (
        Entries(np.full(size, -1), np.zeros(size), np.zeros(size), np.zeros(size, dtype=bool))
        for size in (len(gold), len(system))
    )
    errors_saved = np.zeros(len(gold))
    for batch in credited(gold, system, metric, protocol):
        (candidates, credit, identical), ranked = batch, batch.preference
        rows, columns, overlap = candidates
        same = np.flatnonzero(identical)
        if protocol.matching != "best":  # with alternatives or a tolerance, two may be the same
            rivals = Candidates(rows[same], columns[same], overlap[same])
            same = same[optimal(rivals, np.ones(len(same)))]
        of_gold.exact[rows[same]] = of_predicted.exact[columns[same]] = True
        if is_related and protocol.matching != "greedy":
            idle = np.flatnonzero(credit == 0)
            wanted, given = gold.terms[rows[idle]], system.terms[columns[idle]]
            ranked[idle] += 1e-13 * (is_related(wanted, given) + 2.0 * (wanted == given))
        paired: Ints = np.empty(0, dtype=np.int64)
        if with_errors or protocol.matching != "best":
            paired = (greedy if protocol.matching == "greedy" else optimal)(candidates, ranked)
        errors_saved[rows[paired]] = 1 + credit[paired]
        for entries, own, other in ((of_gold, rows, columns), (of_predicted, columns, rows)):
            chosen = best_per(own, ranked) if protocol.matching == "best" else paired
            for target, values in zip(entries[:3], (other, credit, overlap), strict=True):
                target[own[chosen]] = values[chosen]
    return Ledger(gold, system, of_gold, of_predicted, errors_saved)
