"""The measures and counts of one account, or their means over runs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev

import numpy as np

from semgauge.arrays import Ints
from semgauge.inference.estimate import Estimate
from semgauge.inference.measure import Measure
from semgauge.scoring.account import Account
from semgauge.scoring.measure_list import Values, columns, plain

RUNS, F1_SD = "runs", "f1_sd"


@dataclass(frozen=True, eq=False)
class Scorecard:
    values: Mapping[str, float]
    counts: Mapping[str, float]
    estimates: Mapping[str, Estimate]
    groups: Ints  # the numbers of the estimates' groups, which all systems share

    @classmethod
    def of(cls, account: Account, values: Values, limits: Sequence[str]) -> "Scorecard":
        """With estimates of the measures whose `limits` are declared as one of these."""
        groups, of_unit = np.unique(account.comparison.groups, return_inverse=True)
        estimates = {
            name: Estimate.of(measure, of_unit)
            for name, column in columns(values).items()
            if column.limits in limits and isinstance(measure := values.get(name), Measure)
        }
        return cls(plain(values), account.counts, estimates, groups)

    @classmethod
    def mean(cls, cards: Sequence["Scorecard"], runs: int) -> "Scorecard":
        """Of the measures that all have. The other `runs` had nothing to score, and count 0."""
        if runs == 1:
            return cards[0]
        names = [name for name in cards[0].values if all(name in card.values for card in cards)]
        groups = np.unique(np.concatenate([card.groups for card in cards]))
        places = [np.searchsorted(groups, card.groups) for card in cards]
        return cls(
            {name: fmean(card.values[name] for card in cards) for name in names},
            {
                name: _mean_count([card.counts[name] for card in cards], runs)
                for name in cards[0].counts
            },
            {
                name: Estimate.of_runs([c.estimates[name] for c in cards], places, len(groups))
                for name in cards[0].estimates
                if name in names
            },
            groups,
        )

    @property
    def row(self) -> dict[str, object]:
        row: dict[str, object] = {}
        declared = columns(self.values)
        for name, value in self.values.items():
            row[name] = value
            if name in self.estimates and declared[name].limits == "beside":
                row[f"{name}_low"], row[f"{name}_high"] = self.estimates[name].limits
        return row | dict(self.counts)


def spread_of(cards: Sequence[Scorecard]) -> dict[str, float]:
    f1 = [card.values["f1"] for card in cards]
    return {RUNS: len(f1), F1_SD: stdev(f1) if len(f1) > 1 else np.nan}


def _mean_count(counts: Sequence[float], runs: int) -> float:
    """A whole number stays one, as the count of gold annotations mostly does."""
    mean = sum(counts) / runs
    return int(mean) if mean.is_integer() else mean
