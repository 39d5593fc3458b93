"""What many sets say of the metrics."""

from collections.abc import Mapping, Sequence

import pandas as pd

from semgauge.errors import some
from semgauge.report.page import Block, Paragraph, Section, Table, spanned, wide
from semgauge.report.run_files import RunFiles
from semgauge.report.sections.advice import advice_sections
from semgauge.report.sections.uses import use_sections

_TITLES = {"near_miss": "near misses", "ratings": "ratings"}
_RIVAL = (
    "A lead is over the best classical metric of each set. That rival is picked with the answers "
    "in hand, which flatters it: no one classical metric does as well on all the sets. After @ "
    "come a metric's relations or vectors, where they are not is_a alone."
)


def evidence_sections(
    files: RunFiles,
    absent: Sequence[str],
    notices: pd.DataFrame,
    systems: Mapping[str, pd.DataFrame],
) -> list[Section]:
    """`systems` has the table of annotators of each set that has real ones."""
    sets = files.table("sets.tsv")
    tests = set(sets["test"])
    sections = [
        *advice_sections(files),
        *(_pooled(files, sets, test) for test in _TITLES if test in tests),
        *use_sections(files, sets, notices, systems),
    ]
    if "opposites" in tests:
        sections.append(_opposites(sets))
    if "padding" in tests:
        sections.append(_gaming(sets))
    listed = sets.drop_duplicates("set")[
        ["set", "ontology", "use", "stratum", "size", ("rebuildable")]
    ]
    blocks: list[Block] = [
        Paragraph(
            "The fused2 metrics and the tests of use were designed on the sets marked design, so "
            "those marked confirm give the honest figure. Sets of one stratum share data, and "
            "count once. Compare metrics within a set, never values between sets."
        ),
        Table(listed, "The sets. Size counts near misses, pairs or cases"),
    ]
    if len(notices):
        blocks.append(Table(notices, "What each set's tests left out or mapped", folded=True))
    left_out = [f"Left out, as their files are absent: {', '.join(absent)}."] * bool(absent)
    answer = [f"{len(listed)} sets on {listed['ontology'].nunique()} ontologies.", *left_out]
    return [*sections, Section("The sets", "What is the evidence?", answer, blocks)]


def _pooled(files: RunFiles, sets: pd.DataFrame, test: str) -> Section:
    pooled, subsets, leads, own = (
        table[table["test"] == test]
        for table in (*map(files.table, ("pooled.tsv", "pooled_subsets.tsv", "leads.tsv")), sets)
    )
    pooled, title = pooled.sort_values("mu", ascending=False, kind="stable"), _TITLES[test]
    summary = pooled[["metric"]].assign(
        **{
            "lead: mu": spanned(pooled, "mu", "mu_lower", "mu_upper"),
            "tau": pooled["tau"],
            "new set": [f"{r.new_lower:.3f} to {r.new_upper:.3f}" for r in pooled.itertuples()],
            "plain mean": pooled["mean_lead"],
        }
    )
    order = pooled["metric"]
    subsets = subsets.assign(shown=spanned(subsets, "mu", "mu_lower", "mu_upper"))
    blocks: list[Block] = [
        Paragraph(_RIVAL),
        Table(summary, f"Leads on {title}, pooled over {pooled['sets'].iloc[0]} sets"),
        files.image(f"{test}_leads.svg", f"Leads on {title}, set by set and pooled."),
        Table(wide(subsets, "subset", "shown", order), "The pooled lead in each subset alone"),
    ]
    for use, of_use in own.assign(shown=spanned(own, "value", "low", "high")).groupby("use"):
        caption = f"{'AUC' if test == 'near_miss' else 'Spearman'} on each {use} set"
        blocks.append(Table(wide(of_use, "set", "shown", order), caption, folded=True))
    caption = "The plain mean lead over each classical metric"
    blocks.append(Table(wide(leads, "rival", "lead", order, "mean"), caption, folded=True))
    return Section(title.capitalize(), f"Which metric leads on {title}?", _verdict(pooled), blocks)


def _verdict(pooled: pd.DataFrame) -> list[str]:
    best = pooled.iloc[0]
    ahead = list(pooled.loc[pooled["mu_lower"] > 0, "metric"])
    return [
        f"{best['metric']} has the highest mean lead over each set's best classical metric: "
        f"{best['mu']:+.3f} (95% interval {best['mu_lower']:+.3f} to {best['mu_upper']:+.3f}). "
        f"On a new set, expect {best['new_lower']:+.3f} to {best['new_upper']:+.3f}.",
        f"The interval lies above 0 for {some(ahead, 8) or 'no metric'}.",
    ]


def _opposites(sets: pd.DataFrame) -> Section:
    own = sets[sets["test"].isin(["opposites", "siblings"])]
    own = own.assign(
        heading=own["test"] + ": " + own["set"], shown=spanned(own, "value", "low", ("high"))
    )
    means = own.pivot_table("value", "metric", "test").drop("exact", errors="ignore")
    gaps = (means["opposites"] - means.get("siblings", 0)).sort_values()
    best = means.loc[gaps.index[0]]
    answer = f"{best.name} holds opposites down most: they earn {best['opposites']:.2f}"
    if "siblings" in best:
        answer += f", where other siblings earn {best['siblings']:.2f}"
    table = wide(own, "heading", "shown", gaps.index)
    blocks: list[Block] = [Table(table, "The mean credit of opposites and of other siblings")]
    return Section("Opposites", "Do opposite terms earn credit?", [f"{answer}."], blocks)


def _gaming(sets: pd.DataFrame) -> Section:
    blocks: list[Block] = []
    answer = []
    for test, cheat in (
        ("padding", "Padding with parents"),
        ("general_terms", ("Going one level up")),
    ):
        own = sets[sets["test"] == test]
        own = own.assign(heading=f"{test.replace('_', ' ')}: " + own["set"])
        own = own.assign(shown=spanned(own, "value", "low", "high"))
        order = own.groupby("metric")["value"].max().sort_values(kind="stable").index
        blocks.append(Table(wide(own, "heading", "shown", order), f"{cheat}: the change in F1"))
        pays = list(own.loc[own["low"] > 0, "metric"].unique())
        answer.append(
            f"{cheat} raises F1 on some set under {some(pays, 20)}."
            if pays
            else f"{cheat} raises F1 under no metric."
        )
    return Section("Gaming", "Can a system game its score?", answer, blocks)
