"""What is kept of one system under one metric, once its ledgers have been let go."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

import numpy as np
import pandas as pd

from semgauge.scoring.baselines import Baseline
from semgauge.scoring.breakdown import Part
from semgauge.scoring.measure_list import in_order
from semgauge.scoring.scorecard import Scorecard

DOUBTS = "doubts"


def score_table(rows: Sequence[Mapping[str, object]]) -> pd.DataFrame:
    names = in_order(name for row in rows for name, value in row.items() if value is not None)
    names.sort(key=DOUBTS.__eq__)  # last
    return pd.DataFrame({name: [row.get(name, np.nan) for row in rows] for name in names})


@dataclass(frozen=True, eq=False)
class RunScores:
    name: str
    card: Scorecard
    baselines: list[Baseline]
    parts: dict[Part, Scorecard]
    curve: pd.DataFrame | None


@dataclass(frozen=True, eq=False)
class Entry:
    key: dict[str, str]  # system, metric and, if there are any, namespace
    about: Mapping[str, object]  # the columns of its row that are neither measures nor counts
    runs: Sequence[RunScores]

    @cached_property
    def card(self) -> Scorecard:
        return Scorecard.mean([run.card for run in self.runs], len(self.runs))

    @cached_property
    def baselines(self) -> list[Baseline]:
        """With spans, each run has its own, and the terms shown are those of the first."""
        alike: dict[str, list[Baseline]] = {}
        for baseline in (one for run in self.runs for one in run.baselines):
            alike.setdefault(baseline.baseline, []).append(baseline)
        return [
            Baseline(name, own[0].terms, *map(fmean, zip(*(one[2:] for one in own), strict=True)))
            for name, own in alike.items()
        ]

    @property
    def row(self) -> dict[str, object]:
        best = max(baseline.f1 for baseline in self.baselines)
        return {**self.key, "ser": np.nan, **self.card.row, **self.about, "baseline_f1": best}

    @cached_property
    def breakdown(self) -> list[dict[str, object]]:
        cards: dict[Part, list[Scorecard]] = {}
        for part, card in (pair for run in self.runs for pair in run.parts.items()):
            cards.setdefault(part, []).append(card)
        order = list(dict.fromkeys(part.by for part in cards))
        rows = []
        for part in sorted(cards, key=lambda part: (order.index(part.by), part.value)):
            row = Scorecard.mean(cards[part], len(self.runs)).row
            rows.append(part.row | {name: row[name] for name in in_order(row) if name != "units"})
        return rows
