"""The slot error rate, from a one-to-one matching in which a pair costs 1 less its credit."""

from dataclasses import replace

import numpy as np

from semgauge.inference.measure import mean_of, ratio
from semgauge.scoring.account import Account
from semgauge.scoring.measure_list import Column, Values, defines
from semgauge.scoring.tally import per_unit


@defines(
    Column(
        "ser",
        "slot error rate",
        "substitutions, insertions and deletions per gold annotation",
        better="lower",
        by_part=False,  # a substitution may lie in two parts
    )
)
def slot_error_rate(account: Account) -> Values:
    ledger, units = account.ledger, account.units
    if not len(ledger.gold) or account.protocol.asked.has_closures:
        return {}
    gold, predicted = (per_unit(side, None, units) for side in (ledger.gold, ledger.system))
    errors = np.maximum(gold + predicted - per_unit(ledger.gold, ledger.errors_saved, units), 0)
    if account.protocol.average not in ("micro", "concept"):  # a substitution has two terms
        errors, gold = ratio(errors, gold), np.sign(gold)
    sizes = account.scores["f1"].sizes
    return {"ser": replace(mean_of(errors, gold, is_share=False), sizes=sizes)}
