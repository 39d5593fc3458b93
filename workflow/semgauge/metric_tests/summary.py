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


# In order of authority: people's judgements first, since made-up damage follows the ontology's
# own edges and so favours the metrics built on them.
DECIDING_TESTS = {
    "near_miss": Test("auc", "near misses", "AUC"),
    "ratings": Test("spearman", "human ratings", "Spearman correlation"),
    "damage": Test("separation", "known damage", "separation"),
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


def _deciding(summary: pd.DataFrame) -> str | None:
    """The most authoritative test that had enough data to halve."""
    return next((name for name in DECIDING_TESTS if f"{name}_against_chosen" in summary), None)


def _of_test(summary: pd.DataFrame, name: str) -> pd.DataFrame:
    table = summary.set_index("metric")
    own = table.filter(regex=f"^{name}_").rename(columns=lambda c: c.removeprefix(f"{name}_"))
    return own.assign(is_control=table["family"] == CONTROL)


def _chosen(test: pd.DataFrame) -> str:
    return str(test.index[test["against_chosen"] == CHOSEN][0])


def recommended(summary: pd.DataFrame) -> str:
    """The design half's choice; empty if on the confirm half it cannot be told from chance."""
    if not (name := _deciding(summary)):
        return ""
    test = _of_test(summary, name)
    chosen = _chosen(test)
    noise_ties = (test["is_control"] & (test["against_chosen"] != WORSE)).any()
    return "" if noise_ties or test["confirm_low"][chosen] <= test["chance"][chosen] else chosen


def recommend(summary: pd.DataFrame, notices: pd.DataFrame | None = None) -> list[str]:
    """Sentences: the metric to use, what cannot be told from it, and what speaks against it.

    `notices` are those of the tests.
    """
    if not (name := _deciding(summary)):
        return [
            "These data cannot recommend a metric: they are too few to choose one on half of them "
            "and check it on the rest."
        ]
    about, test = DECIDING_TESTS[name], _of_test(summary, name)
    chosen, candidates = _chosen(test), test[~test["is_control"]]
    value, low, high, chance = test.loc[
        chosen, ["confirm", "confirm_low", "confirm_high", "chance"]
    ]
    figure = (
        f"{about.quantity} is {value:.3f} (95% interval {low:.3f} to {high:.3f}; chance is "
        f"{chance:.3g})"
    )
    if not recommended(summary):
        return [
            f"These data cannot recommend a metric: {chosen} was chosen on {about.title} in the "
            f"design half, but in the confirm half its {figure}, which cannot be told from chance "
            "or from random vectors."
        ]

    best = candidates["design"].idxmax()
    standing = "does best" if chosen == best else f"ties with the best, {best},"
    sentences = [
        f"Use {spelt_out(chosen)}: it {standing} on {about.title} in the design half of the data. "
        f"In the confirm half, which had no say in that choice, its {figure}."
    ]
    if chosen != best:
        sentences.append(
            f"Across other ontologies it follows human ratings better than {best}, and gives "
            "opposites less credit."
        )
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
            sentences.append(_on_another_test(_of_test(summary, other), other, chosen))
    return sentences


def _against_the_rest(candidates: pd.DataFrame) -> list[str]:
    better, tied = (candidates[candidates["against_chosen"] == one] for one in (BETTER, TIED))
    sentences = []
    if len(better):
        best = better["confirm"].idxmax()
        sentences.append(
            f"But the confirm half does not bear the choice out: there {best} does better "
            f"({better['confirm'][best]:.3f})."
        )
    if len(tied):
        sentences.append(f"The confirm half cannot tell it apart from {some(tied.index, 8)}.")
    return sentences or [
        "In the confirm half, its lead over every other metric is larger than chance would explain."
    ]


def _on_another_test(test: pd.DataFrame, name: str, chosen: str) -> str:
    about = DECIDING_TESTS[name]
    scores = test.loc[~test["is_control"], about.measure]
    if scores.idxmax() == chosen:
        return f"It also scores highest on {about.title}."
    if test["tied_with_best"][chosen]:
        return f"On {about.title} it cannot be told apart from the best, {scores.idxmax()}."
    return (
        f"On {about.title}, {scores.idxmax()} does better "
        f"({scores.max():.3f} against {scores[chosen]:.3f})."
    )
