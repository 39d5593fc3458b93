"""Give candidate pairs their credit, choose among them, and record what each annotation earned."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from semgauge.arrays import Bools, Floats, Ints
from semgauge.scoring.candidates import Candidates, item_candidates, span_candidates
from semgauge.scoring.pairing import best_per, greedy, optimal
from semgauge.scoring.protocol import Protocol
from semgauge.scoring.side import Side
from semgauge.similarity.metric import Metric


class Entries(NamedTuple):
    """For each annotation of one side: the other side's row, or -1, and what the pair earned."""

    partner: Ints
    credit: Floats
    overlap: Floats
    exact: Bools  # some annotation of the other side is the same


@dataclass(frozen=True, eq=False)
class Ledger:
    gold: Side
    system: Side
    of_gold: Entries
    of_predicted: Entries
    # Per gold annotation. Unpaired, it and a prediction would be a deletion and an insertion;
    # paired one to one, they cost 1 less their credit.
    errors_saved: Floats


def candidates_of(gold: Side, system: Side, protocol: Protocol) -> Iterator[Candidates]:
    return (span_candidates if protocol.by_span else item_candidates)(gold, system)


def boundary_credit(overlap: Floats, protocol: Protocol) -> Floats:
    if protocol.spans == "weighted":
        return overlap
    return (overlap == 1 if protocol.spans == "strict" else overlap > 0).astype(np.float64)


def credited(
    gold: Side, system: Side, metric: Metric, protocol: Protocol
) -> Iterator[tuple[Candidates, Floats]]:
    """Batches of whole items. A pair's credit is its terms' times boundaries' and polarity's."""
    for candidates in candidates_of(gold, system, protocol):
        rows, columns, overlap = candidates
        earned = boundary_credit(overlap, protocol) * (
            gold.negated[rows] == system.negated[columns]
        )
        yield candidates, earned * metric.credit(gold.terms[rows], system.terms[columns])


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
    for candidates, credit in credited(gold, system, metric, protocol):
        rows, columns, overlap = candidates
        same_term = gold.terms[rows] == system.terms[columns]
        identical = same_term & (overlap == 1) & (gold.negated[rows] == system.negated[columns])
        of_gold.exact[rows[identical]] = of_predicted.exact[columns[identical]] = True
        ranked = credit + 1e-12 * identical  # on a tie, show the pair that is simply right
        if is_related and protocol.matching != "greedy":
            idle = np.flatnonzero(credit == 0)
            related = is_related(gold.terms[rows[idle]], system.terms[columns[idle]])
            ranked[idle] += 1e-13 * (related + 2.0 * same_term[idle])
        paired: Ints = np.empty(0, dtype=np.int64)
        if with_errors or protocol.matching != "best":
            paired = (greedy if protocol.matching == "greedy" else optimal)(candidates, ranked)
        errors_saved[rows[paired]] = 1 + credit[paired]
        for entries, own, other in ((of_gold, rows, columns), (of_predicted, columns, rows)):
            chosen = best_per(own, ranked) if protocol.matching == "best" else paired
            for target, values in zip(entries[:3], (other, credit, overlap), strict=True):
                target[own[chosen]] = values[chosen]
    return Ledger(gold, system, of_gold, of_predicted, errors_saved)
