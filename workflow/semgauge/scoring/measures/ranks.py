"""Recall at k and the mean reciprocal rank, with partial credit."""

from semgauge.arrays import Floats
from semgauge.scoring.account import Account
from semgauge.scoring.measure_list import Column, Values, defines
from semgauge.scoring.places import RECIPROCAL, best_within

_CUTS = {
    Column(
        f"recall_at_{k}",
        f"recall at {k}",
        f"a gold term's best credit among the first {k} of its candidates",
        table="scored",
    ): k
    for k in (1, 5, 10)
} | {
    Column(
        "mrr",
        "MRR",
        "mean reciprocal rank: a gold term's highest credit over the candidate's place",
        table="scored",
    ): RECIPROCAL
}


@defines(*_CUTS)
def ranks(account: Account) -> Values:
    if not account.has_places:
        return {}
    gold, earned = account.comparison.gold, account.per_gold(_best_within_cuts)
    return {
        column.name: account.averaging.mean_over_gold(gold, values)
        for column, values in zip(_CUTS, earned.T, strict=True)
    }


def _best_within_cuts(account: Account) -> Floats:
    gold, system = account.comparison.gold, account.comparison.system
    named = system[~account.codebook.is_nil(system.terms)]
    return best_within(list(_CUTS.values()), gold, named, account.metric, account.protocol).T
