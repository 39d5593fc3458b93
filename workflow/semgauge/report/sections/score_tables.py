"""An evaluation's tables as the page shows them: headings in words, and limits beside values."""

import pandas as pd

from semgauge.report.page import spanned
from semgauge.scoring.findings import is_curator
from semgauge.scoring.headings import heading_of
from semgauge.scoring.measure_list import columns


def headed(table: pd.DataFrame) -> pd.DataFrame:
    if "measure" in table:
        table = table.assign(measure=table["measure"].map(heading_of))
    return table.drop(columns="metric", errors="ignore").rename(columns=heading_of)


def _declared_for(which: str, systems: pd.DataFrame) -> list[str]:
    declared = columns(systems.columns).items()
    return [n for n, column in declared if column.table == which and n != "f1" and n in systems]


def scores_table(systems: pd.DataFrame) -> pd.DataFrame:
    people, keys = is_curator(systems), list(systems.filter(["namespace"]))
    field = systems[~people]
    ranks = field.groupby(["metric", *keys])["rank"].rank(method="min").astype(int).astype(str)
    shown = systems[["system", *keys]].assign(
        F1=spanned(systems, "f1"), rank=ranks.reindex(systems.index, fill_value="curator")
    )
    names = ["runs", "f1_sd", *_declared_for("main", systems), "baseline_f1"]
    names += ["doubts"] if systems["doubts"].any() else []
    others = systems.filter(names).dropna(axis=1, how="all")
    others = others.assign(**{n: spanned(systems, n) for n in others if f"{n}_low" in systems})
    shown = shown.join(headed(others))
    return pd.concat([shown[~people], shown[people]])


def measures_table(measures: pd.DataFrame) -> pd.DataFrame:
    values = spanned(measures, "value", "low", "high")
    return measures.assign(value=values).drop(columns=["low", "high"])


def ranked_table(systems: pd.DataFrame, measures: pd.DataFrame) -> pd.DataFrame:
    """The measures of predictions that have scores or ranks. Empty if none has."""
    keys = list(systems.filter(["system", "namespace"]))
    if not (present := _declared_for("scored", systems)):
        return systems[:0]
    wide = measures_table(measures).pivot(index=keys, columns="measure", values="value")
    shown = systems[keys].join(wide, on=keys)
    shown = shown.join(systems[[name for name in present if name not in wide]])
    return headed(shown[[*keys, *present]].dropna(subset=present, how="all"))


def differences_table(differences: pd.DataFrame) -> pd.DataFrame:
    spans = spanned(differences, "difference", "low", "high")
    shown = differences.assign(difference=spans).drop(columns=["low", "high"])
    return headed(shown.rename(columns={"system1": "system", "system2": "against"}))


def runs_table(runs: pd.DataFrame) -> pd.DataFrame:
    names = ["system", "run", "namespace", "f1", *_declared_for("main", runs), "predicted"]
    return headed(runs.filter(names))


def slots_table(slots: pd.DataFrame) -> pd.DataFrame:
    return headed(slots.rename(columns={"exact": "same"}))


def breakdown_table(parts: pd.DataFrame) -> pd.DataFrame:
    with_limits = [name for name in parts if f"{name}_low" in parts]
    shown = parts.assign(**{name: spanned(parts, name) for name in with_limits})
    shown["precision"] = parts["precision"].where(parts["predicted"] > 0)
    named = (parts["label"] + " (" + parts["value"] + ")").where(
        parts["label"] != "", parts["value"]
    )
    shown.insert(1, "part", named)
    shown.insert(2, "f1", shown.pop("f1"))
    limits = [name + end for name in with_limits for end in ("_low", "_high")]
    constant = ["by"] if parts["by"].nunique() == 1 else []
    return headed(shown.drop(columns=[*limits, "value", "label", *constant]))
