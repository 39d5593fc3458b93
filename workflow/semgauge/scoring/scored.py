"""One system under one metric: its measures over one ledger, and what goes into the tables."""

from dataclasses import dataclass, field, replace

import pandas as pd

from semgauge.arrays import Ints
from semgauge.inference.measure import Measure
from semgauge.scoring.baselines import Baseline
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.ledger import Ledger, assign
from semgauge.scoring.measures import best_per_unit, ledger_measures
from semgauge.scoring.places import rank_measures
from semgauge.scoring.protocol import Protocol
from semgauge.scoring.selection import above, first_few
from semgauge.scoring.side import Comparison
from semgauge.scoring.thresholds import sweep
from semgauge.similarity.metric import Metric


@dataclass
class Scored:
    measures: dict[str, Measure]
    counts: dict[str, float]  # the other columns of its row
    groups: Ints  # of the measures' units, as the Comparison numbers them
    namespace: str | None = None
    optimism: dict[str, float] = field(default_factory=dict)  # of the measures that are maxima
    curve: pd.DataFrame | None = None
    baselines: list[Baseline] = field(default_factory=list)
    ledger: Ledger | None = None

    def values(self) -> dict[str, float]:
        return {name: measure.value for name, measure in self.measures.items()} | self.counts


def after_cuts(comparison: Comparison, protocol: Protocol) -> Comparison:
    return replace(
        comparison, system=above(first_few(comparison.system, protocol.top), protocol.threshold)
    )


def score_comparison(
    comparison: Comparison,
    codebook: Codebook,
    metric: Metric,
    protocol: Protocol,
    *,
    resampling: bool,
) -> Scored:
    """Ranks see every candidate, Fmax those within `top`, the rest those past `threshold` too."""
    system = comparison.system
    ledger = assign(comparison.gold, after_cuts(comparison, protocol).system, metric, protocol)
    measures = ledger_measures(ledger, comparison.counted, protocol.average)
    counts = {
        "gold": len(ledger.gold),
        "predicted": len(ledger.system),
        "units": len(comparison.units),
    }
    scored = Scored(measures, dict(counts), comparison.groups, ledger=ledger)
    if not len(ledger.gold):
        del measures["ser"]
    if system.scores is not None and len(offered := first_few(system, protocol.top)):
        swept = sweep(comparison, offered, metric, protocol, with_optimism=resampling)
        measures["fmax"], scored.optimism["fmax"] = swept.fmax, swept.optimism
        scored.counts["threshold"], scored.curve = swept.threshold, swept.curve
    if system.places is not None:
        measures |= rank_measures(comparison, codebook.is_nil(system.terms), metric, protocol)
    if protocol.statements:
        measures["mean_max_similarity"] = best_per_unit(ledger, comparison.in_gold)
    return scored
