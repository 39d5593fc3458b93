"""Mean average precision and precision at K, with partial credit."""

import numpy as np

from semgauge.arrays import Floats
from semgauge.inference.measure import mean_of
from semgauge.protocol.extra_measures import MAP, PRECISION_AT, cut_of
from semgauge.scoring.account import Account
from semgauge.scoring.lists import Lists
from semgauge.scoring.measure_list import Column, Values, defines
from semgauge.scoring.tally import per_unit


@defines(
    Column(
        MAP,
        "MAP",
        "mean average precision: the precision at each gold term's place in its list, or 0",
        limits="beside",
        table="scored",
    ),
    Column(
        PRECISION_AT,
        "precision at K",
        "the credit that a list's first K candidates earn, over K",
        limits="beside",
        table="scored",
    ),
)
def ranked_lists(account: Account) -> Values:
    if not (names := account.protocol.asked.ranked_measures):
        return {}
    gold, (weights, *values) = account.comparison.gold, account.per_gold(_of_lists).T
    if not values:
        return {}
    queries = per_unit(gold, weights, account.units)
    return {
        name: mean_of(per_unit(gold, weights * own, account.units), queries)
        for name, own in zip(names, values, strict=True)
    }


def _of_lists(account: Account) -> Floats:
    """Each gold annotation's share of its query, and then that query's values, if it has any."""
    gold, system = account.after_cuts.gold, account.after_cuts.system
    if len(system) and not account.has_places:
        return np.ones((len(gold), 1))
    lists = Lists(gold, system, account.metric, account.protocol)
    cuts = map(cut_of, account.protocol.asked.ranked_measures)
    values = [lists.precision_at(cut) if cut else lists.average_precision() for cut in cuts]
    return np.column_stack([1 / lists.sizes, *values])[lists.query_of]
