"""One system under one metric: its ledger, and all else that a measure may read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from semgauge.arrays import Floats
from semgauge.inference.measure import sum_by
from semgauge.protocol.settled import Protocol
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.kinds import UNRELATED
from semgauge.scoring.ledger import Ledger, assign
from semgauge.scoring.places import best_within
from semgauge.scoring.side import Comparison, Side
from semgauge.scoring.tally import summands, tally
from semgauge.scoring.thresholds import Gains, Steps, Sweep, gains, sweep
from semgauge.similarity.metric import Metric


@dataclass(eq=False)
class Account:
    """Places go by every candidate, sweeps by those within `top`, and the ledger by those that
    pass `threshold` too. A part of a breakdown is an account, and so is one of CAFA's namespaces.
    """

    comparison: Comparison
    codebook: Codebook
    metric: Metric
    protocol: Protocol
    with_intervals: bool
    namespace: str | None = None
    _best_within: dict[tuple[int, ...], Floats] = field(default_factory=dict, init=False)

    @property
    def rules(self) -> tuple[Codebook, Metric, Protocol, bool]:
        """What an account of some of the same annotations shares with this one."""
        return self.codebook, self.metric, self.protocol, self.with_intervals

    @property
    def units(self) -> int:
        return len(self.comparison.units)

    @cached_property
    def after_cuts(self) -> Comparison:
        return self.comparison.after_cuts(self.protocol.asked.top, self.protocol.asked.threshold)

    @property
    def counts(self) -> dict[str, int]:
        gold, system = self.after_cuts.gold, self.after_cuts.system
        units = int((self.after_cuts.in_gold | self.after_cuts.counted).sum())
        return {"gold": len(gold), "predicted": len(system), "units": units}

    @cached_property
    def ledger(self) -> Ledger:
        return assign(self.after_cuts.gold, self.after_cuts.system, self.metric, self.protocol)

    @property
    def exact_ledger(self) -> Ledger:
        """That whose `exact` entries count."""
        return self.ledger

    def listed_ledger(self) -> Ledger:
        """With the same credits, and of the pairs that earn nothing, those worth showing."""
        return assign(
            self.after_cuts.gold,
            self.after_cuts.system,
            self.metric,
            self.protocol,
            with_errors=False,
            is_related=lambda a, b: self.codebook.relation(a, b) != UNRELATED,
        )

    def sums(self, *, exact: bool = False) -> Floats:
        """Per unit, what precision, recall and F1 are made of."""
        counts = tally(self.exact_ledger if exact else self.ledger, self.units, exact=exact)
        return summands(counts, self.protocol.average) * self.after_cuts.counted[:, None]

    @property
    def optimism(self) -> float:
        """What F1 owes to a threshold that was chosen with the answers in hand."""
        return 0.0

    @cached_property
    def offered(self) -> Side:
        return self.comparison.system.first_few(self.protocol.asked.top)

    @cached_property
    def gains(self) -> tuple[Gains, Gains]:
        return gains(self.comparison.gold, self.offered, self.metric, self.protocol)

    def steps(self) -> Steps:
        system = self.offered
        recovered, earned = (sum_by(g.causes, g.amounts, len(system)) for g in self.gains)
        scores = np.asarray(system.scores)
        return Steps(system.units, scores, earned, np.ones(len(system)), recovered)

    @cached_property
    def sweeps(self) -> dict[str, Sweep]:
        """By the prefix of their columns; none if the system has no scores."""
        if self.offered.scores is None or not len((steps := self.steps()).units):
            return {}
        return {"": sweep(self.comparison, steps, self.protocol, with_optimism=self.with_intervals)}

    def best_within(self, cuts: Sequence[int]) -> Floats | None:
        """Per cut and gold annotation, its best credit in so many places, if there are any."""
        gold, system = self.comparison.gold, self.comparison.system
        if system.places is not None and tuple(cuts) not in self._best_within:
            named = system[~self.codebook.is_nil(system.terms)]
            found = best_within(cuts, gold, named, self.metric, self.protocol)
            self._best_within[tuple(cuts)] = found
        return self._best_within.get(tuple(cuts))
