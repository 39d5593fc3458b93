"""The account of some annotations, with the credit that they earn among all."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from semgauge.arrays import Floats, Ints, expand_ranges
from semgauge.scoring.account import Account
from semgauge.scoring.ledger import Entries, Ledger
from semgauge.scoring.side import lenient
from semgauge.scoring.thresholds import Gains, Steps


def in_ledger(account: Account) -> Ints:
    """For each prediction that is offered, its row in the ledger or -1."""
    scores, threshold = account.offered.scores, account.protocol.asked.threshold
    if scores is None or threshold is None:
        return np.arange(len(account.offered))
    return np.where(passes := scores >= lenient(threshold), np.cumsum(passes) - 1, -1)


class Whole:
    """An account, indexed so that a part takes time for its own size alone."""

    def __init__(self, account: Account) -> None:
        self.account, self.in_ledger = account, in_ledger(account)
        self._offered = account.comparison.after_cuts(account.protocol.asked.top, None)

    def part(self, gold: Ints, offered: Ints) -> Account:
        """From sorted rows of the gold standard, and of the predictions within `top`."""
        units = np.union1d(self._offered.gold.units[gold], self._offered.system.units[offered])
        own = self._offered.part(gold, offered, units)
        return _Part(
            own,
            *self.account.rules,
            whole=self,
            gold_rows=gold,
            offered_rows=offered,
            unit_rows=units,
        )

    @cached_property
    def gains(self) -> list[Gains]:
        """Sorted by annotation."""
        orders = ((one, np.argsort(one.annotations, kind="stable")) for one in self.account.gains)
        return [Gains._make(values[order] for values in one) for one, order in orders]


@dataclass(eq=False, kw_only=True)
class _Part(Account):
    whole: Whole
    gold_rows: Ints
    offered_rows: Ints
    unit_rows: Ints

    @cached_property
    def ledger(self) -> Ledger:
        """A partner is a row of the whole, since it may lie in another part."""
        ledger, predicted = self.whole.account.ledger, self.whole.in_ledger[self.offered_rows]
        return Ledger(
            self.after_cuts.gold,
            self.after_cuts.system,
            Entries._make(values[self.gold_rows] for values in ledger.of_gold),
            Entries._make(values[predicted[predicted >= 0]] for values in ledger.of_predicted),
            ledger.errors_saved[self.gold_rows],
        )

    def steps(self) -> Steps:
        causes, amounts = [], []
        for gains, rows in zip(self.whole.gains, (self.gold_rows, self.offered_rows), strict=True):
            bounds = (np.searchsorted(gains.annotations, rows, side) for side in ("left", "right"))
            own = expand_ranges(*bounds)[1]
            causes.append(gains.causes[own])
            amounts.append(gains.amounts[own])
        entering, step = np.unique(
            np.concatenate([*causes, self.offered_rows]), return_inverse=True
        )
        of_gold, of_predicted, entered = np.split(step, np.cumsum(list(map(len, causes))))
        system = self.whole.account.offered
        return Steps(
            np.searchsorted(self.unit_rows, system.units[entering]),
            np.asarray(system.scores)[entering],
            np.bincount(of_predicted, amounts[1], len(entering)).astype(np.float64),
            np.bincount(entered, minlength=len(entering)).astype(np.float64),
            np.bincount(of_gold, amounts[0], len(entering)).astype(np.float64),
        )

    def best_within(self, cuts: Sequence[int]) -> Floats | None:
        earned = self.whole.account.best_within(cuts)
        return None if earned is None else earned[:, self.gold_rows]
