"""The tables of an evaluation. docs/formats.md lists their columns."""

import logging
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from semgauge.arrays import Ints
from semgauge.inference.estimate import Estimate, warn_if_few
from semgauge.io.styles import format_table
from semgauge.notices import Notice
from semgauge.scoring.baselines import Baseline
from semgauge.scoring.breakdown import COLUMNS as BREAKDOWN
from semgauge.scoring.codebook import NAME_CONFLICT
from semgauge.scoring.details import Details
from semgauge.scoring.differences import DIFFERENCES, paired_differences, rank_agreement
from semgauge.scoring.match_table import commonest_confusions
from semgauge.scoring.places import CUTS
from semgauge.scoring.protocol import Protocol
from semgauge.scoring.scored import Scored

log = logging.getLogger(__name__)

_COLUMNS = (
    *("system", "metric", "precision", "recall", "f1", "f1_low", "f1_high", "ser", "rank"),
    *("exact_precision", "exact_recall", "exact_f1", "chance", "gold", "predicted", "units"),
    *("relations", "matching", "average", "baseline_f1", "namespace"),
    *("fmax", "fmax_low", "fmax_high", "threshold", *CUTS, "smin", "weighted_fmax"),
    *("weighted_smin", "mean_max_similarity"),
)
_WITHOUT_LIMITS = ("exact_precision", "exact_recall")
_QUOTING = (NAME_CONFLICT, "words beside an id", "malformed line")  # may hold a document's words


def in_order(rows: Sequence[Mapping[str, object]], always: Iterable[str] = ()) -> pd.DataFrame:
    present = {name for row in rows for name, value in row.items() if value is not None}.union(
        always
    )
    return pd.DataFrame(
        {name: [row.get(name, np.nan) for row in rows] for name in _COLUMNS if name in present}
    )


@dataclass(frozen=True, eq=False)
class Entry:
    """What is kept of one system under one metric."""

    key: dict[str, str]  # system, metric and, if there are any, namespace
    row: dict[str, object]
    estimates: dict[str, Estimate]
    groups: Ints  # the gold standard's, among those of the estimates
    other_units: Sequence[str]  # the names of the rest
    baselines: list[Baseline]
    breakdown: list[tuple[object, ...]]
    curve: pd.DataFrame | None

    @classmethod
    def of(
        cls,
        system: str,
        metric: str,
        scored: Scored,
        other_units: Any,
        gold_groups: int,
        rules: Mapping[str, object],
        breakdown: list[tuple[object, ...]],
    ) -> "Entry":
        used = np.bincount(scored.groups) > 0
        groups = (np.cumsum(used) - 1)[scored.groups]
        estimates = {
            name: Estimate.of(measure, groups, scored.optimism.get(name, 0.0))
            for name, measure in scored.measures.items()
            if name not in _WITHOUT_LIMITS
        }
        key = {"system": system, "metric": metric}
        if scored.namespace is not None:
            key["namespace"] = scored.namespace
        row = {
            **key,
            **scored.values(),
            **rules,
            "baseline_f1": max(b.f1 for b in scored.baselines),
        }
        for name in estimates.keys() & {"f1", "fmax"}:
            row[f"{name}_low"], row[f"{name}_high"] = estimates[name].limits
        known = np.flatnonzero(used[:gold_groups])
        return cls(
            key, row, estimates, known, other_units, scored.baselines, breakdown, scored.curve
        )


class Evaluation:
    """The tables of an evaluation, as DataFrames. All but `systems` are made on first use."""

    def __init__(
        self,
        entries: list[Entry],
        protocol: Protocol,
        notices: list[Notice],
        provenance: Callable[[], dict[str, Any]],
        details: Callable[[], Details],
        format: str,
    ) -> None:
        self._entries, self._protocol, self._format = entries, protocol, format
        self._provenance, self._list_details = provenance, details
        self._families: dict[tuple[str, ...], list[Entry]] = {}
        for entry in entries:
            self._families.setdefault(tuple(entry.key.values())[1:], []).append(entry)
        rows = []
        for family in self._families.values():
            f1 = np.array([entry.estimates["f1"].value for entry in family]).round(12)
            ranked = [
                {**e.row, "rank": int((f1 > own).sum()) + 1}
                for e, own in zip(family, f1, strict=True)
            ]
            rows += sorted(ranked, key=lambda row: int(str(row["rank"])))
        self.systems = in_order(rows, always=["ser"])
        self._notices = notices
        self._warn()

    def format(self, style: str | None = None) -> str:
        """The systems table as tsv, text, markdown, latex or json."""
        return format_table(self.systems, style or self._format)

    def __str__(self) -> str:
        return self.format()

    def tables(self) -> dict[str, pd.DataFrame]:
        """By name, those that `--output` saves."""
        names = ["systems", "differences", "agreement", "notices", "matches", "confusions"]
        names += ["baselines", "measures", "measure_differences"]
        names += ["breakdown"] * bool(self._protocol.by) + ["curves"] * ("fmax" in self.systems)
        names += ["slots", "statement_items"] * self._protocol.statements
        return {name: getattr(self, name) for name in names}

    @cached_property
    def provenance(self) -> dict[str, Any]:
        """Versions, each input's name and checksum, the ontology's release, and the protocol."""
        return self._provenance()

    @cached_property
    def notices(self) -> pd.DataFrame:
        table = pd.DataFrame(self._notices, columns=Notice._fields)
        if self._protocol.no_text:
            table.loc[table["problem"].isin(_QUOTING), "value"] = ""
        return table

    @cached_property
    def differences(self) -> pd.DataFrame:
        return self._paired(["f1"]).drop(columns="measure")

    @cached_property
    def measure_differences(self) -> pd.DataFrame:
        return self._paired([name for name in _COLUMNS if name != "f1"])

    @cached_property
    def agreement(self) -> pd.DataFrame:
        return rank_agreement(self.systems, self.differences)

    @cached_property
    def measures(self) -> pd.DataFrame:
        return self._stacked(
            ["measure", "value", "low", "high"],
            lambda entry: [
                (name, entry.estimates[name].value, *entry.estimates[name].limits)
                for name in _COLUMNS
                if name in entry.estimates and name != "f1"
            ],
        )

    @cached_property
    def baselines(self) -> pd.DataFrame:
        return self._stacked(Baseline._fields, lambda entry: entry.baselines)

    @cached_property
    def breakdown(self) -> pd.DataFrame:
        return self._stacked(BREAKDOWN, lambda entry: entry.breakdown)

    @cached_property
    def curves(self) -> pd.DataFrame:
        columns = ["threshold", "precision", "recall", "f1"] + ["s"] * bool(
            self._protocol.propagate
        )
        return self._stacked(columns, lambda e: [] if e.curve is None else e.curve.to_numpy())

    @cached_property
    def _details(self) -> Details:
        return self._list_details()

    @property
    def matches(self) -> pd.DataFrame:
        return self._details.matches

    @property
    def slots(self) -> pd.DataFrame:
        return self._details.slots

    @property
    def statement_items(self) -> pd.DataFrame:
        return self._details.statement_items

    @cached_property
    def confusions(self) -> pd.DataFrame:
        return commonest_confusions(self.matches)

    def _stacked(
        self, columns: Sequence[str], rows_of: Callable[[Entry], Iterable[Any]]
    ) -> pd.DataFrame:
        keys = list(self._entries[0].key)
        rows = [(*entry.key.values(), *row) for entry in self._entries for row in rows_of(entry)]
        return pd.DataFrame(rows, columns=[*keys, *columns])[[*keys[:2], *columns, *keys[2:]]]

    def _paired(self, measures: Sequence[str]) -> pd.DataFrame:
        """Corrected within one measure under one metric."""
        tables, extra = [], list(self._entries[0].key)[2:]
        for family in self._families.values():
            known = 1 + max(int(entry.groups.max(initial=-1)) for entry in family)
            others = pd.Index(
                sorted({unit for entry in family for unit in entry.other_units}), dtype=object
            )
            for measure in measures:
                if len(having := [entry for entry in family if measure in entry.estimates]) > 1:
                    table = paired_differences(
                        {entry.key["system"]: entry.estimates[measure] for entry in having},
                        [
                            np.append(e.groups, known + others.get_indexer(e.other_units))
                            for e in having
                        ],
                        self._protocol,
                    )
                    tables.append(
                        table.assign(
                            measure=measure,
                            **{k: v for k, v in having[0].key.items() if k != "system"},
                        )
                    )
        columns = ["metric", "measure", *DIFFERENCES, *extra]
        return (
            pd.concat(tables, ignore_index=True)[columns]
            if tables
            else pd.DataFrame(columns=columns)
        )

    def _warn(self) -> None:
        warn_if_few(min(entry.estimates["f1"].groups for entry in self._entries))
        for entry in self._entries:
            floor, f1 = max(entry.baselines, key=lambda b: b.f1), entry.estimates["f1"].value
            if f1 <= floor.f1 + 1e-12:
                system, *under = entry.key.values()
                log.warning(
                    "%s: F1 %.3f by %s is not above the baseline of %.3f, which takes no skill "
                    "(%s)",
                    *(system, f1, ", ".join(under), floor.f1, floor.baseline),
                )
