"""From entries to the tables of an evaluation. Each has its name in protocol/tables.py."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any

import numpy as np
import pandas as pd

from semgauge.protocol.settled import Protocol
from semgauge.scoring.baselines import Baseline
from semgauge.scoring.breakdown import COLUMNS as BREAKDOWN
from semgauge.scoring.differences import DIFFERENCES, paired_differences, rank_agreement
from semgauge.scoring.entry import Entry, score_table
from semgauge.scoring.match_table import commonest_confusions
from semgauge.scoring.measure_list import columns, in_order
from semgauge.scoring.scorecard import spread_of


class Tabulation:
    def __init__(
        self,
        entries: list[Entry],
        protocol: Protocol,
        listings: Callable[[], Mapping[str, pd.DataFrame]],
        name_checks: Callable[[], pd.DataFrame],
    ) -> None:
        self._name_checks = name_checks
        self._entries, self._protocol, self._listings = entries, protocol, cache(listings)
        self._has_runs = any(len(entry.runs) > 1 for entry in entries)
        self._families: dict[tuple[str, ...], list[Entry]] = {}  # those that are ranked together
        for entry in entries:
            self._families.setdefault(tuple(entry.key.values())[1:], []).append(entry)

    @cached_property
    def systems(self) -> pd.DataFrame:
        rows = []
        for family in self._families.values():
            f1 = np.array([entry.card.estimates["f1"].value for entry in family]).round(12)
            ranks = [int((f1 > own).sum()) + 1 for own in f1]
            order = np.argsort(ranks, kind="stable")
            for n in order:
                spread = spread_of([run.card for run in family[n].runs]) if self._has_runs else {}
                rows.append({**family[n].row, "rank": ranks[n], **spread})
        return score_table(rows)

    @property
    def runs(self) -> pd.DataFrame:
        """Empty unless some system has several."""
        rows = [
            {**entry.key, **run.card.row, "run": run.name}
            for entry in self._entries
            for run in entry.runs
            if self._has_runs
        ]
        first = ["system", "run", "metric"]
        table = score_table(rows)
        return table.reindex(columns=[*first, *table.columns.drop(first, errors="ignore")])

    @property
    def items(self) -> pd.DataFrame:
        return self._listings()["items"]

    @cached_property
    def differences(self) -> pd.DataFrame:
        return self._paired(["f1"]).drop(columns="measure")

    @property
    def measure_differences(self) -> pd.DataFrame:
        return self._paired([n for n in columns(self._protocol.asked.measure) if n != "f1"])

    @property
    def agreement(self) -> pd.DataFrame:
        return rank_agreement(self.systems, self.differences)

    @property
    def measures(self) -> pd.DataFrame:
        return self._stacked(
            ["measure", "value", "low", "high"],
            lambda entry: [
                (name, estimate.value, *estimate.limits)
                for name, estimate in entry.card.estimates.items()
                if name != "f1"
            ],
        )

    @property
    def baselines(self) -> pd.DataFrame:
        return self._stacked(Baseline._fields, lambda entry: entry.baselines)

    @property
    def breakdown(self) -> pd.DataFrame:
        present = in_order(name for e in self._entries for row in e.breakdown for name in row)
        names = list(dict.fromkeys([*BREAKDOWN, *present]))
        return self._stacked(
            names, lambda entry: [[row.get(n, np.nan) for n in names] for row in entry.breakdown]
        )

    @property
    def curves(self) -> pd.DataFrame:
        drawn = (r.curve.columns for e in self._entries for r in e.runs if r.curve is not None)
        names = next(drawn, ["threshold", "precision", "recall", "f1"])

        def points(entry: Entry) -> list[tuple[object, ...]]:
            curves = ((run.name, run.curve) for run in entry.runs if run.curve is not None)
            return [(*point, name) for name, curve in curves for point in curve.to_numpy()]

        table = self._stacked([*names, "run"], points)
        return table if self._has_runs else table.drop(columns="run")

    @property
    def matches(self) -> pd.DataFrame:
        return self._listings()["matches"]

    @property
    def confusions(self) -> pd.DataFrame:
        return commonest_confusions(self.matches)

    @property
    def name_checks(self) -> pd.DataFrame:
        return self._name_checks()

    @property
    def slots(self) -> pd.DataFrame:
        return self._listings().get("slots", pd.DataFrame())

    @property
    def statement_items(self) -> pd.DataFrame:
        return self._listings().get("statement_items", pd.DataFrame())

    def _stacked(
        self, names: Sequence[str], rows_of: Callable[[Entry], Iterable[Any]]
    ) -> pd.DataFrame:
        keys = list(self._entries[0].key)
        rows = [(*entry.key.values(), *row) for entry in self._entries for row in rows_of(entry)]
        return pd.DataFrame(rows, columns=[*keys, *names])[[*keys[:2], *names, *keys[2:]]]

    def _paired(self, measures: Sequence[str]) -> pd.DataFrame:
        """Corrected within one measure under one metric."""
        tables, extra = [], list(self._entries[0].key)[2:]
        for family in self._families.values():
            for measure in measures:
                if (
                    len(having := [entry for entry in family if measure in entry.card.estimates])
                    > 1
                ):
                    table = paired_differences(
                        {entry.key["system"]: entry.card.estimates[measure] for entry in having},
                        [entry.card.groups for entry in having],
                        self._protocol,
                    )
                    tables.append(
                        table.assign(
                            measure=measure,
                            **{k: v for k, v in having[0].key.items() if k != "system"},
                        )
                    )
        names = ["metric", "measure", *DIFFERENCES, *extra]
        return (
            pd.concat(tables, ignore_index=True)[names] if tables else pd.DataFrame(columns=names)
        )
