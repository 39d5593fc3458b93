"""Recall at k and the mean reciprocal rank, with partial credit."""

import numpy as np

from semgauge.inference.measure import mean_of, ratio
from semgauge.scoring.account import Account
from semgauge.scoring.measure_list import Column, Values, defines
from semgauge.scoring.places import RECIPROCAL
from semgauge.scoring.tally import per_unit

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
    if (earned := account.best_within(list(_CUTS.values()))) is None:
        return {}
    gold, units = account.comparison.gold, account.units
    counts, measures = per_unit(gold, None, units), {}
    for column, values in zip(_CUTS, earned, strict=True):
        sums = per_unit(gold, values, units)
        if account.protocol.average == "micro":
            measures[column.name] = mean_of(sums, counts)
        else:
            measures[column.name] = mean_of(ratio(sums, counts), np.sign(counts))
    return measures
