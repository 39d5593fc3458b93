"""The Bacteria Biotope task's score of normalisations."""

import numpy as np

from semgauge.arrays import Floats, numbered, packed
from semgauge.inference.measure import mean_of
from semgauge.io.columns import joined
from semgauge.scoring.account import Account
from semgauge.scoring.measure_list import Column, Values, defines
from semgauge.scoring.tally import per_unit


@defines(
    Column(
        "mean_similarity",
        "mean similarity",
        "over gold entities, the mean of each one's gold and predicted terms' best credits",
        limits="beside",
    )
)
def mean_similarity(account: Account) -> Values:
    if not account.protocol.asked.scores_entities:
        return {}
    gold, (weights, values) = account.comparison.gold, account.per_gold(_of_entities).T
    sums = (per_unit(gold, own, account.units) for own in (weights * values, weights))
    return {"mean_similarity": mean_of(*sums)}


def _of_entities(account: Account) -> Floats:
    """Each gold annotation's share of its entity, and what that entity earns."""
    ledger, count = account.ledger, len(account.ledger.gold)
    keys = ((s.units, s.starts, s.ends, s.types) for s in (ledger.gold, ledger.system))
    pieces = joined([ledger.gold.pieces, ledger.system.pieces]).codes
    entities = numbered(packed(*map(np.concatenate, zip(*keys, strict=True)), pieces))
    credit = np.append(ledger.of_gold.credit, ledger.of_predicted.credit)
    earned, own = np.bincount(entities, credit) / np.bincount(entities), entities[:count]
    return np.column_stack([1 / np.bincount(own)[own], earned[own]])
