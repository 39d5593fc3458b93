"""From what each annotation earned to precision, recall and F1, by the protocol's average."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from semgauge.arrays import Bools, Floats, Ints
from semgauge.inference.measure import Measure, OverClasses, mean_of, mean_over_classes, ratio
from semgauge.scoring.alternatives import Alternatives
from semgauge.scoring.ledger import Ledger
from semgauge.scoring.side import Side
from semgauge.scoring.tally import NAMES, Tally, from_totals, measure_of, per_unit, summands, tally


@dataclass(frozen=True, eq=False)
class Averaging:
    average: str
    counted: Bools  # per unit
    alternatives: Alternatives

    def of(self, ledger: Ledger, *, exact: bool = False) -> dict[str, Measure]:
        earned, recovered = (
            e.exact if exact else e.credit for e in (ledger.of_predicted, ledger.of_gold)
        )
        system, gold = ledger.system, ledger.gold
        if self.average != "concept":
            counts = tally(earned, system.units, recovered, gold.units, len(self.counted))
            sums = summands(counts, self.average) * self.counted[:, None]
            return {name: measure_of(name, sums) for name in NAMES}
        sums = np.zeros((len(system) + len(gold), 4))
        sums[: len(system), 0], sums[: len(system), 1] = earned, 1
        sums[len(system) :, 2], sums[len(system) :, 3] = recovered, 1
        rows, terms = self.alternatives.members(np.append(system.terms, gold.terms))
        units = np.append(system.units, gold.units)[rows]
        return {n: over_terms(n, sums[rows], terms, units, len(self.counted)) for n in NAMES}

    def mean_over_gold(self, gold: Side, values: Floats) -> Measure:
        """Of one value to each gold annotation."""
        sums, counts = (per_unit(gold, own, len(self.counted)) for own in (values, None))
        if self.average == "concept":
            rows, terms = self.alternatives.members(gold.terms)
            ones = np.ones(len(rows))
            return mean_over_classes(values[rows], ones, terms, gold.units[rows], counts)
        if self.average == "micro":
            return mean_of(sums, counts)
        return mean_of(ratio(sums, counts), np.sign(counts))


def of_terms(sums: Floats) -> Floats:
    """What each term adds to the totals, from its four sums of a `Tally`."""
    return summands(Tally._make(sums.T), "concept")


def over_terms(name: str, sums: Floats, terms: Ints, units: Ints, count: int) -> Measure:
    """Each row of `sums` has the four of a `Tally`, and belongs to a term and to a unit."""
    sizes = np.bincount(units, sums[:, 1] + sums[:, 3], count).astype(np.float64)
    of_totals = partial(from_totals, name)
    return OverClasses(sums, of_totals, sizes, units=units, classes=terms, of_class=of_terms)
