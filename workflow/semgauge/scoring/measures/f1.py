"""Precision, recall and F1 with partial credit."""

from dataclasses import replace

from semgauge.scoring.account import Account
from semgauge.scoring.measure_list import Column, Values, defines


@defines(
    Column("precision", "precision", "the credit that predictions earn, per prediction"),
    Column(
        "recall", "recall", "the credit with which gold annotations are found, per gold annotation"
    ),
    Column("f1", "F1", "the harmonic mean of precision and recall", limits="beside"),
)
def f1(account: Account) -> Values:
    return account.scores | {"f1": replace(account.scores["f1"], optimism=account.optimism)}
