"""Metrics by tests in one table, and the recommendation that follows from it."""

from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from semgauge.errors import some
from semgauge.metric_tests.contestants import CONTROL
from semgauge.metric_tests.halves import BETTER, CHOSEN, HELD_OUT, TIED, WORSE
from semgauge.notices.codes import Code
from semgauge.similarity.registry import parts_of, readers_of


class Test(NamedTuple):
    measure: str
    title: str
    quantity: str
    meaning: str  # of the test and its quantity, short enough to go with a recommendation


# In order of authority: people's judgements first, since made-up damage follows the ontology's
# own edges and so favours the metrics built on them.
DECIDING_TESTS = {
    "near_miss": Test(
        "auc",
        "near misses",
        "AUC",
        "A near miss is a term that a curator gave an item and the gold standard did not. The AUC "
        "is how often a metric puts it closer to that item's gold terms than to another item's.",
    ),
    "ratings": Test(
        "spearman",
        "human ratings",
        "Spearman correlation",
        "People rated how alike pairs of terms are. The correlation is 1 if a metric puts the "
        "pairs in their order.",
    ),
    "damage": Test(
        "separation",
        "known damage",
        "separation",
        "Known damage replaces gold terms on purpose. Separation is how often a relative of the "
        "term, such as its parent, earns more credit than a random term.",
    ),
}
_MEASURES = ["auc", "spearman", "separation", "in_step", "detectable", "pair_spearman"]


def summary_table(tests: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Columns are named test_measure. The order is that of the most authoritative test."""
    ordered = [name for name in (*DECIDING_TESTS, "stability") if len(tests.get(name, ()))]
    summary = tests[ordered[0]][["metric", "family"]]
    wanted = [m + end for m in _MEASURES for end in ("", "_low", "_high")]
    for kept in ([*wanted, "ranking_spearman", "tied_with_best", "chance"], HELD_OUT):
        for name in ordered:
            columns = tests[name].set_index("metric").filter(kept)
            summary = summary.join(columns.add_prefix(f"{name}_"), on="metric")
    return summary


def spelt_out(contestant: str) -> str:
    metric, _, variant = contestant.partition("@")
    if variant and not readers_of("vectors", [metric]):
        relations = f"the relations {variant.replace('+', ' and ')}"
        return f"{metric} with {relations if '+' in variant else 'all relations'}"
    return f"{metric} on the embedding {variant}" if variant else metric


def deciding_test(summary: pd.DataFrame) -> str | None:
    """The most authoritative test that had enough data to halve."""
    return next((name for name in DECIDING_TESTS if f"{name}_against_chosen" in summary), None)


def of_test(summary: pd.DataFrame, name: str) -> pd.DataFrame:
    table = summary.set_index("metric")
    own = table.filter(regex=f"^{name}_").rename(columns=lambda c: c.removeprefix(f"{name}_"))
    return own.assign(is_control=table["family"] == CONTROL)


def chosen_in(test: pd.DataFrame) -> str:
    return str(test.index[test["against_chosen"] == CHOSEN][0])


def recommended(summary: pd.DataFrame) -> str:
    """The design half's choice; empty if on the confirm half it cannot be told from chance."""
    if not (name := deciding_test(summary)):
        return ""
    test = of_test(summary, name)
    chosen = chosen_in(test)
    noise_ties = (test["is_control"] & (test["against_chosen"] != WORSE)).any()
    return "" if noise_ties or test["confirm_low"][chosen] <= test["chance"][chosen] else chosen


def recommend(summary: pd.DataFrame, notices: pd.DataFrame | None = None) -> list[str]:
    """Sentences: the metric to use, what cannot be told from it, and what speaks against it.

    `notices` are those of the tests.
    """
    if not (name := deciding_test(summary)):
        return [
            "These data cannot recommend a metric: they are too few to choose one on half of them "
            "and check it on the rest."
        ]
    about, test = DECIDING_TESTS[name], of_test(summary, name)
    chosen, candidates = chosen_in(test), test[~test["is_control"]]
    value, low, high, chance = test.loc[
        chosen, ["confirm", "confirm_low", "confirm_high", "chance"]
    ]
    figure = (
        f"{about.quantity} is {value:.3f} (95% interval {low:.3f} to {high:.3f}; chance is "
        f"{chance:.3g})"
    )
    if not recommended(summary):
        return [
            f"These data cannot recommend a metric: {chosen} was chosen on {about.title} in one "
            f"half of the data, but in the other half its {figure}, which cannot be told from "
            "chance or from random vectors.",
            about.meaning,
        ]

    sentences = [
        f"Use {spelt_out(chosen)}: on this corpus's {about.title}, its {figure}.",
        about.meaning,
        _how_chosen(candidates["design"], chosen),
    ]
    if notices is not None:
        own = notices[
            (notices["code"] == Code.PAIRS_LACKING.name.lower()) & (notices["test"] == name)
        ]
        sentences += [
            f"But beware of {row.source}: in this test {row.problem}. If those are the unrelated "
            "pairs and were merely not scored, this figure is too high."
            for row in own[own["source"].isin(parts_of([chosen.partition("@")[0]]))].itertuples()
        ]
    sentences += _against_the_rest(candidates)
    for other in DECIDING_TESTS:
        if other != name and f"{other}_tied_with_best" in summary:
            finding = _on_another_test(of_test(summary, other), other, chosen)
            sentences.append(f"{finding} {DECIDING_TESTS[other].meaning}")
    return sentences


def _how_chosen(design: pd.Series, chosen: str) -> str:
    halves = (
        "The figure above is from the confirm half of the data, which had no say in the choice. On "
        "the other half, the design half,"
    )
    if (highest := design.idxmax()) == chosen:
        return f"{halves} {chosen} was chosen for the highest estimate, {design[chosen]:.3f}."
    return (
        f"{halves} {chosen} scored {design[chosen]:.3f} where {highest} scored "
        f"{design[highest]:.3f}, and a paired test cannot tell them apart. Such a tie goes to "
        f"{chosen}: on other ontologies it follows human ratings better, and gives opposite terms "
        "less credit."
    )


def _against_the_rest(candidates: pd.DataFrame) -> list[str]:
    better, tied, worse = (
        candidates["confirm"][candidates["against_chosen"] == one] for one in (BETTER, TIED, WORSE)
    )
    findings = []
    if len(worse) == len(candidates) - 1 > 0:
        findings.append("puts it ahead of every other metric")
    elif len(worse):
        findings.append(f"puts it ahead of {len(worse)} of the {len(candidates) - 1} other metrics")
    if len(tied):
        findings.append(f"cannot tell it apart from {some(tied.index, 8)}")
    sentences = []
    if findings:
        sentences.append(f"On the confirm half, a paired test {', and '.join(findings)}.")
    if len(better):
        sentences.append(
            "But the confirm half does not bear the choice out: by a paired test there, "
            f"{better.idxmax()} does better ({better.max():.3f})."
        )
    return sentences


def _on_another_test(test: pd.DataFrame, name: str, chosen: str) -> str:
    """Each metric was tested against the highest estimate, even if that is a control's."""
    about = DECIDING_TESTS[name]
    scores = test[about.measure]
    highest, opening = scores.idxmax(), f"In the test on {about.title},"
    if test["is_control"][highest]:
        return f"{opening} random vectors have the highest estimate, so it supports no metric."
    if highest == chosen:
        tied = test.index[test["tied_with_best"]].drop(chosen)
        finding = f"cannot tell it from {some(tied)}" if len(tied) else "puts it ahead of the rest"
        return (
            f"{opening} its {about.quantity} of {scores[chosen]:.3f} is the highest estimate, and "
            f"a paired test {finding}."
        )
    finding = "cannot tell them apart" if test["tied_with_best"][chosen] else "puts it behind"
    return (
        f"{opening} its {about.quantity} is {scores[chosen]:.3f} where {highest} scores "
        f"{scores[highest]:.3f}, and a paired test {finding}."
    )
