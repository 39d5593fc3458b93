"""One system under one metric: its ledger, and all else that a measure may read."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property

from semgauge.arrays import Bools, Floats
from semgauge.inference.measure import Measure
from semgauge.protocol.settled import Protocol
from semgauge.scoring.averaging import Averaging
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.gains import Gains, Steps, gains
from semgauge.scoring.kinds import UNRELATED
from semgauge.scoring.ledger import Ledger, assign
from semgauge.scoring.side import Comparison, Side
from semgauge.scoring.thresholds import Sweep, sweep, sweep_by_term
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
    _found: dict[object, Floats] = field(default_factory=dict, init=False)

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
    def scored_units(self) -> Bools:
        """A preset's own way to pass over a document still counts it as one."""
        is_kept = self.after_cuts.in_gold & (self.protocol.asked.items == "all")
        scored: Bools = self.after_cuts.counted | is_kept
        return scored

    @property
    def counts(self) -> dict[str, int]:
        gold, system = self.after_cuts.gold, self.after_cuts.system
        units = int(self.scored_units.sum())
        return {"gold": len(gold), "predicted": len(system), "units": units}

    @cached_property
    def ledger(self) -> Ledger:
        sides, with_errors = self.after_cuts, not self.protocol.asked.has_closures
        return assign(sides.gold, sides.system, self.metric, self.protocol, with_errors=with_errors)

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

    @property
    def averaging(self) -> Averaging:
        counted = self.after_cuts.counted
        return Averaging(self.protocol.average, counted, self.codebook.alternatives)

    @cached_property
    def scores(self) -> dict[str, Measure]:
        """Precision, recall and F1."""
        return self.averaging.of(self.ledger)

    @property
    def optimism(self) -> float:
        """What F1 owes to a threshold that was chosen with the answers in hand."""
        return 0.0

    @property
    def has_places(self) -> bool:
        """An ancestor has none."""
        return self.comparison.system.places is not None and not self.protocol.asked.has_closures

    @cached_property
    def offered(self) -> Side:
        return self.comparison.system.first_few(self.protocol.asked.top)

    @cached_property
    def gains(self) -> tuple[Gains, Gains]:
        return gains(self.comparison.gold, self.offered, self.metric, self.protocol)

    @cached_property
    def sweeps(self) -> dict[str, Sweep]:
        """By the prefix of their columns; none if the system has no scores."""
        if self.offered.scores is None:
            return {}
        if not len((steps := Steps.of(self.comparison.gold, self.offered, self.gains)).units):
            return {}
        seed = self.protocol.asked.seed if self.with_intervals else None
        if self.protocol.average == "concept":
            return {"": sweep_by_term(self.comparison, steps, self.codebook.alternatives, seed)}
        return {"": sweep(self.comparison, steps, self.protocol.average, seed)}

    def per_gold(self, find: Callable[["Account"], Floats]) -> Floats:
        """What `find` gives each gold annotation, a row each. A part takes it from its whole."""
        if find not in self._found:
            self._found[find] = find(self)
        return self._found[find]

    def per_annotation(self, find: Callable[["Account"], Floats]) -> Floats:
        """The same, where the rows of the ledger's predictions follow."""
        return self.per_gold(find)
