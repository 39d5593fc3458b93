"""The account of some annotations, with the credit that they earn among all."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from semgauge.arrays import Floats, Ints, expand_ranges
from semgauge.scoring.account import Account
from semgauge.scoring.gains import Gains
from semgauge.scoring.ledger import Entries, Ledger
from semgauge.scoring.side import lenient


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
        return _Part(own, *self.account.rules, whole=self, gold_rows=gold, offered_rows=offered)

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

    @cached_property
    def ledger(self) -> Ledger:
        """A partner is a row of the whole, since it may lie in another part."""
        ledger, predicted = self.whole.account.ledger, self._ledger_rows
        return Ledger(
            self.after_cuts.gold,
            self.after_cuts.system,
            Entries._make(values[self.gold_rows] for values in ledger.of_gold),
            Entries._make(values[predicted] for values in ledger.of_predicted),
            ledger.errors_saved[self.gold_rows],
        )

    @cached_property
    def gains(self) -> tuple[Gains, Gains]:
        def of(gains: Gains, rows: Ints) -> Gains:
            bounds = (np.searchsorted(gains.annotations, rows, side) for side in ("left", "right"))
            own, at = expand_ranges(*bounds)
            return Gains(own, gains.scores[at], gains.amounts[at])

        return of(self.whole.gains[0], self.gold_rows), of(self.whole.gains[1], self.offered_rows)

    def per_gold(self, find: Callable[[Account], Floats]) -> Floats:
        return self.whole.account.per_gold(find)[self.gold_rows]

    def per_annotation(self, find: Callable[[Account], Floats]) -> Floats:
        whole = self.whole.account
        rows = np.append(self.gold_rows, len(whole.comparison.gold) + self._ledger_rows)
        return np.take(whole.per_annotation(find), rows, axis=0)

    @property
    def _ledger_rows(self) -> Ints:
        rows = self.whole.in_ledger[self.offered_rows]
        return np.compress(rows >= 0, rows)
