"""An evaluation's tables in a few sentences, for the page and for the terminal."""

from collections.abc import Mapping

import pandas as pd

from semgauge.errors import some
from semgauge.io.styles import with_limits
from semgauge.scoring.breakdown import NONE

Tables = Mapping[str, pd.DataFrame]

# Of the gold annotations. A smaller part is weakest by luck, or matters little.
ENOUGH_FOR_A_PART, SHARE_FOR_A_PART = 10, 0.01
_WEAKEST = 3


def of_metric(tables: Tables, metric: str) -> dict[str, pd.DataFrame]:
    return {name: t[t["metric"] == metric] for name, t in tables.items() if "metric" in t}


def in_rank_order(tables: Tables) -> dict[str, pd.DataFrame]:
    """Of the tables of one metric, those with a row for each system. The curators come last."""
    systems = tables["systems"]
    names = systems["system"].iloc[is_curator(systems).argsort(kind="stable")].unique()
    places = {name: place for place, name in enumerate(names)}
    return {
        name: table.sort_values("system", key=lambda own: own.map(places), kind="stable")
        for name, table in tables.items()
        if "system" in table
    }


def is_curator(systems: pd.DataFrame) -> pd.Series:
    """Curators are scored too, but as a yardstick. With no system, they are ranked themselves."""
    people = systems.get("role", systems["system"].str[:0]) == "curator"
    return people & ~people.all()


def standings(tables: Tables, metric: str) -> list[str]:
    """Who is first, by how much, and whether that could be chance."""
    systems, differences = tables["systems"], tables["differences"]
    field = systems[~is_curator(systems)]
    if "namespace" not in field:
        return _standings(field, differences, metric)
    return [
        f"In {space}: "
        + " ".join(_standings(rows, differences[differences["namespace"] == space], metric))
        for space, rows in field.groupby("namespace", sort=False)
    ]


def _standings(field: pd.DataFrame, differences: pd.DataFrame, metric: str) -> list[str]:
    own = field[field["metric"] == metric]
    first = _firsts(own)
    score = f"F1 {with_limits(*own.iloc[0][['f1', 'f1_low', 'f1_high']])} by {metric}"
    if len(own) == 1:
        return [f"{first[0]} has {score}."]
    place = "is first" if len(first) == 1 else "are joint first"
    return [
        f"{some(first)} {place} of {len(own)}, with {score}.",
        *_lead(_gaps(own, differences)),
        *_by_other_metrics(field[field["metric"] != metric], differences, first),
    ]


def yardsticks(systems: pd.DataFrame) -> list[str]:
    """From the rows of one metric: what no skill would score, and what the curators do."""
    if "namespace" not in systems:
        return _yardsticks(systems)
    spaces = systems.groupby("namespace", sort=False)
    return [f"In {space}: {' '.join(_yardsticks(rows))}" for space, rows in spaces]


def _yardsticks(systems: pd.DataFrame) -> list[str]:
    people, field = systems[is_curator(systems)], systems[~is_curator(systems)]
    sentence = f"An answer that takes no skill scores {_range(field['baseline_f1'])}"
    if field["baseline_f1"].round(3).nunique() > 1:
        sentence += ", as it keeps each system's own spans or items, and replaces only the terms"
    if len(weak := field["system"][field["f1"] <= field["baseline_f1"] + 1e-9]):
        sentence += f". Not above that baseline: {some(weak)}"
    curators = (
        [f"For comparison, the curators score {_range(people['f1'])}."] if len(people) else []
    )
    return [f"{sentence}.", *curators]


def _range(scores: pd.Series) -> str:
    return " to ".join(dict.fromkeys([f"{scores.min():.3f}", f"{scores.max():.3f}"]))


def _firsts(ranked: pd.DataFrame) -> list[str]:
    return list(ranked["system"][ranked["rank"] == ranked["rank"].min()])


def _gaps(ranked: pd.DataFrame, differences: pd.DataFrame) -> pd.DataFrame:
    """From the first of these systems to each that is behind it, the nearest first."""
    best, metric = ranked.iloc[0][["system", "metric"]]
    behind = set(ranked["system"]) - set(_firsts(ranked))
    own = differences[(differences["metric"] == metric) & (differences["system1"] == best)]
    return own[own["system2"].isin(behind)].sort_values("difference", kind="stable")


def _lead(gaps: pd.DataFrame) -> list[str]:
    if gaps.empty:
        return []
    nearest = gaps.iloc[0]
    lead = with_limits(*nearest[["difference", "low", "high"]])
    opening = f"The lead over {nearest['system2']}, the next, is {lead}"
    if gaps["low"].isna().any():
        return [f"{opening}. One item or document is too few to say how sure that is."]
    if not len(unsure := gaps["system2"][~gaps["significant"].astype(bool)]):
        return [f"{opening}, and by the paired test every lead is significant."]
    if len(unsure) == len(gaps) > 1:
        return [f"{opening}. By the paired test, each of its leads could be chance."]
    rest = " Its other leads are significant." if len(unsure) < len(gaps) else ""
    return [f"{opening}. By the paired test, the lead over {some(unsure)} could be chance.{rest}"]


def _by_other_metrics(
    others: pd.DataFrame, differences: pd.DataFrame, first: list[str]
) -> list[str]:
    agreeing, upsets = [], []
    for metric, ranked in others.groupby("metric", sort=False):
        if set(first) & set(_firsts(ranked)):
            agreeing.append(metric)
        else:
            gaps = _gaps(ranked, differences)
            is_clear = gaps["significant"][gaps["system2"] == first[0]].astype(bool).any()
            verdict = _verdict(is_clear)
            upsets.append(f"By {metric}, {_firsts(ranked)[0]} is ahead of {first[0]}, {verdict}.")
    same = [f"First place is the same by {some(agreeing, 12)}."] if agreeing else []
    return same + upsets


def without_credit(systems: pd.DataFrame, measure_differences: pd.DataFrame) -> list[str]:
    """From the rows of one metric: if partial credit decides who is first."""
    field = systems[~is_curator(systems)]
    first, exact = field.iloc[0], field.loc[field["exact_f1"].idxmax()]
    if "namespace" in field or exact["exact_f1"] <= first["exact_f1"] + 1e-12:
        return []
    tests = measure_differences.set_index(["measure", "system1", "system2"])["significant"]
    is_clear = tests.get(("exact_f1", exact["system"], first["system"]), False)
    return [
        f"With no partial credit, {exact['system']} is ahead of {first['system']} (exact F1 "
        f"{exact['exact_f1']:.3f} to {first['exact_f1']:.3f}), {_verdict(is_clear)}."
    ]


def _verdict(is_significant: object) -> str:
    return "significantly" if is_significant else "which could be chance"


def weakest_parts(breakdown: pd.DataFrame) -> pd.DataFrame:
    """For each system and each way to part the annotations: the parts with the lowest F1."""
    keys, rows = [name for name in ("system", "by", "namespace") if name in breakdown], []
    named = breakdown[(breakdown["gold"] > 0) & (breakdown["value"] != NONE)]
    for key, parts in named.groupby(keys, sort=False):
        compared = _large_enough(parts)
        below_best = compared[compared["f1"] < compared["f1"].max()]
        weakest = below_best.sort_values(["f1", "gold"], ascending=[True, False])[:_WEAKEST]
        listed = [
            f"{part.label or part.value} ({part.f1:.3f}, of {part.gold:,.0f} gold)"
            for part in weakest.itertuples()
        ]
        if listed:
            rows.append((*key, "; ".join(listed)))
    return pd.DataFrame(rows, columns=[*keys, "parts"])


def _large_enough(parts: pd.DataFrame) -> pd.DataFrame:
    """By the strictest bound that leaves two parts to compare."""
    strictest = max(ENOUGH_FOR_A_PART, SHARE_FOR_A_PART * parts["gold"].sum())
    for least in (strictest, ENOUGH_FOR_A_PART):
        if len(large := parts[parts["gold"] >= least]) > 1:
            return large
    return parts


def weakest_lines(breakdown: pd.DataFrame) -> list[str]:
    return [
        f"{row.system} has its lowest F1 by {row.by} in {row.parts}"
        + (f", within {row.namespace}." if "namespace" in breakdown else ".")
        for row in weakest_parts(breakdown).itertuples()
    ]


def name_lines(checks: pd.DataFrame) -> list[str]:
    lines = []
    for row in checks[checks[["contradict", "unchecked"]].any(axis=1)].itertuples():
        line = (
            f"{row.system}, names against ids: {row.agree:,} in agreement, {row.contradict:,} in "
            f"contradiction, and {row.unchecked:,} not checked, as the ontology lacks the name."
        )
        if row.contradict:
            space = f" in {row.namespace}" if "namespace" in checks else ""
            line += (
                f" By its names it would have F1 {row.f1_by_names:.3f}{space}, not {row.f1:.3f}."
            )
        lines.append(line)
    return lines
