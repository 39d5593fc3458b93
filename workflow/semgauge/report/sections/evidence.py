"""What many sets say of the metrics."""

from collections.abc import Mapping, Sequence

import pandas as pd

from semgauge.errors import some
from semgauge.report import explanations
from semgauge.report.page import Block, Paragraph, Section, Table, spanned, wide
from semgauge.report.run_files import RunFiles
from semgauge.report.sections.advice import advice_sections
from semgauge.report.sections.evidence_sets import sets_section
from semgauge.report.sections.uses import use_sections
from semgauge.report.verdicts import standing

# By test: its title, its figure, the question on its card, and what it is.
_POOLED = {
    "near_miss": (
        "near misses",
        "AUC",
        "Which metric sees that annotators who disagree pick related terms?",
        f"{explanations.NEAR_MISSES} Where a set has no gold standard, each annotator in turn "
        "stands as one for the others.",
    ),
    "ratings": (
        "ratings",
        "Spearman correlation",
        "Which metric follows people's ratings of pairs of terms?",
        explanations.RATINGS,
    ),
}
_POOLING = (
    "On each set, a metric's lead is its {quantity} less that of the set's highest classical "
    "metric. That rival is picked with the answers in hand, which flatters it. The leads are then "
    "pooled by a Bayesian meta-analysis, in which a precise set counts for more. The table also "
    "gives the standard deviation of the lead between sets, the range in which it would lie on a "
    "new set with 95% probability, and the plain mean, in which all sets count the same."
)
_MU = "mu", "mu_lower", "mu_upper"
_VALUE = "value", "low", "high"
_CHEATS = {"padding": "Padding with parents", "general_terms": "Going one level up"}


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
        sets_section(sets, absent, notices),
        *advice_sections(files),
        *(_pooled(files, sets, test) for test in _POOLED if test in tests),
        *use_sections(files, sets, notices, systems),
    ]
    if "opposites" in tests:
        sections.append(_opposites(sets))
    if "padding" in tests:
        sections.append(_gaming(sets))
    return sections


def _pooled(files: RunFiles, sets: pd.DataFrame, test: str) -> Section:
    title, quantity, question, explanation = _POOLED[test]
    pooled, subsets, leads, own = (
        table[table["test"] == test]
        for table in (*map(files.table, ("pooled.tsv", "pooled_subsets.tsv", "leads.tsv")), sets)
    )
    pooled = pooled.sort_values("mu", ascending=False, kind="stable")
    summary = pooled[["metric"]].assign(
        **{
            "pooled lead": spanned(pooled, *_MU),
            "on a new set": spanned(pooled, "mu", "new_lower", "new_upper"),
            "deviation between sets": pooled["tau"],
            "plain mean": pooled["mean_lead"],
        }
    )
    order = pooled["metric"]
    subsets = subsets.assign(shown=spanned(subsets, *_MU), heading=subsets["subset"] + " sets")
    blocks: list[Block] = [
        Paragraph(explanation),
        Paragraph(_POOLING.format(quantity=quantity)),
        Table(summary, f"Leads on {title}, pooled over all sets; above 0 is better"),
        files.image(
            f"{test}_leads.svg",
            f"Leads on {title}, set by set and pooled, for some of the metrics. Right of the line "
            "is better than the set's highest classical metric.",
        ),
        Table(wide(subsets, "heading", "shown", order), "The pooled lead on some sets alone"),
    ]
    for use, of_use in own.assign(shown=spanned(own, *_VALUE)).groupby("use"):
        caption = f"Each metric's own {quantity} on each {use} set"
        blocks.append(Table(wide(of_use, "set", "shown", order), caption, folded=True))
    caption = "The plain mean lead of each row's metric over each column's classical metric"
    blocks.append(Table(wide(leads, "rival", "lead", order, "mean"), caption, folded=True))

    first, shown = pooled.iloc[0], summary.iloc[0]
    ahead = list(pooled.loc[pooled["mu_lower"] > 0, "metric"])
    answer = [
        f"On {title}, {first['metric']} has the highest pooled lead over each set's highest "
        f"classical metric: {shown['pooled lead']} in {quantity}, so it "
        f"{standing(first['mu_lower'], first['mu_upper'])}.",
        f"On a new set, expect a lead of {shown['on a new set']}.",
        f"The interval lies above 0 for {some(ahead, 8) or 'no metric'}.",
    ]
    confirmed = subsets[(subsets["subset"] == "confirm") & (subsets["metric"] == first["metric"])]
    if len(confirmed) and "design" in set(own["use"]):
        row = confirmed.iloc[0]
        answer.insert(
            1,
            f"On the confirm sets alone its lead is {row['shown']}, so there it "
            f"{standing(row['mu_lower'], row['mu_upper'])}.",
        )
    caveats = [
        "Each metric is tested against the classical rival alone. Which of them is highest is only "
        "an order of estimates."
    ]
    if first["strata"] == 1:
        caveats.append(
            "There is only one independent set, so the pooled intervals come mostly from the "
            "prior. Go by the set's own figures."
        )
    return Section(title.capitalize(), question, answer, blocks, caveats=caveats)


def _opposites(sets: pd.DataFrame) -> Section:
    own = sets[sets["test"].isin(["opposites", "siblings"])]
    own = own.assign(heading=own["test"] + " in " + own["set"], shown=spanned(own, *_VALUE))
    means = own.pivot_table("value", "metric", "test").drop("exact", errors="ignore")
    gaps = (means["opposites"] - means.get("siblings", 0)).sort_values()
    first = means.loc[gaps.index[0]]
    if "siblings" in first:
        answer = (
            f"Under {first.name}, opposite terms earn {first['opposites']:.2f} on average, where "
            f"other siblings earn {first['siblings']:.2f}. No metric puts them further below."
        )
    else:
        answer = (
            f"Under {first.name}, opposite terms earn {first['opposites']:.2f} on average. No "
            "metric with partial credit gives them less."
        )
    last = means.loc[means["opposites"].idxmax()]
    blocks: list[Block] = [
        Paragraph(
            "Opposite terms, such as hypertension and hypotension, often share a parent, so a "
            "metric that goes by the hierarchy takes them for close. Yet to give one for the other "
            "is a bad mistake. The table has the mean credit of such pairs, from 0 to 1, and lower "
            "is better. Beside it is the credit of those terms' other siblings (terms with the "
            "same parent), which should stay high. Exact match gives both nothing, and is left out."
        ),
        Table(
            wide(own, "heading", "shown", gaps.index),
            "The mean credit of opposites and of other siblings, with 95% intervals",
        ),
    ]
    return Section(
        "Opposites",
        "Do opposite terms earn credit?",
        [answer, f"At the other end, {last.name} gives them {last['opposites']:.2f}."],
        blocks,
        caveats=["This is only an order of estimates, with no test between metrics."],
    )


def _gaming(sets: pd.DataFrame) -> Section:
    blocks: list[Block] = [
        Paragraph(
            "Partial credit may reward a system for being vague. To find out, each annotator is "
            "scored as a system, first honestly and then with a trick. Padding adds each term's "
            "parents, so that femur becomes femur and long bone. Going one level up replaces each "
            "term by its parents. The tables have the change in F1 on each set. Lower is better, "
            "and a change above 0 means that the trick pays."
        )
    ]
    answer = []
    for test, cheat in _CHEATS.items():
        own = sets[sets["test"] == test]
        own = own.assign(shown=spanned(own, *_VALUE))
        order = own.groupby("metric")["value"].max().sort_values(kind="stable").index
        caption = f"{cheat}: the change in F1, with its 95% interval"
        blocks.append(Table(wide(own, "set", "shown", order), caption))
        if len(pays := own[own["low"] > 0]):
            largest = pays.loc[pays["value"].idxmax()]
            answer.append(
                f"{cheat} raises F1 on some set under {some(pays['metric'].unique(), 20)}. The "
                f"largest such gain is {largest['shown']}, under {largest['metric']}."
            )
        else:
            answer.append(f"{cheat} is not shown to raise F1 under any metric.")
    answer.append(
        "Padding adds each term's parents to a system's answers, and going up puts them in its "
        "place. A gain counts if its 95% interval lies above 0."
    )
    return Section("Gaming", "Can a system game its score?", answer, blocks)
