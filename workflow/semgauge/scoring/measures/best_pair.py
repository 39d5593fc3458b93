"""Dahdul et al.'s state-level score of whole statements."""

import numpy as np

from semgauge.arrays import Floats
from semgauge.inference.measure import mean_of
from semgauge.scoring.account import Account
from semgauge.scoring.ledger import Ledger
from semgauge.scoring.measure_list import Column, Values, defines


@defines(
    Column(
        "mean_max_similarity",
        "best pair",
        "the credit of each item's best pair of statements, as Dahdul et al. average it",
    )
)
def best_pair(account: Account) -> Values:
    if not account.protocol.asked.statements:
        return {}
    best = best_per_unit(account.ledger, account.units)
    is_item = account.comparison.in_gold & account.comparison.counted
    return {"mean_max_similarity": mean_of(best, is_item.astype(np.float64))}


def best_per_unit(ledger: Ledger, units: int) -> Floats:
    best = np.zeros(units)
    np.maximum.at(best, ledger.gold.units, ledger.of_gold.credit)
    return best
