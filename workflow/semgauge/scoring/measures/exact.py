"""Precision, recall and F1 with no partial credit."""

from semgauge.scoring.account import Account
from semgauge.scoring.measure_list import Column, Values, defines

_RULE = "when only identical annotations earn credit: the same term and, with spans, boundaries"


@defines(
    Column(
        "exact_precision",
        "exact precision",
        f"precision {_RULE}",
        limits=None,
        table=None,
        by_part=False,
    ),
    Column(
        "exact_recall", "exact recall", f"recall {_RULE}", limits=None, table=None, by_part=False
    ),
    Column("exact_f1", "exact F1", f"F1 {_RULE}", by_part=False),
)
def exact(account: Account) -> Values:
    scores = account.averaging.of(account.exact_ledger, exact=True)
    return {f"exact_{name}": measure for name, measure in scores.items()}
