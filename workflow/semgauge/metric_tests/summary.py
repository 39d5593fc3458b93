"""Metrics by tests in one table, and the recommendation that follows from it."""

from collections.abc import Mapping
from typing import NamedTuple

import pandas as pd

from semgauge.errors import some
from semgauge.metric_tests.contestants import CONTROL
from semgauge.similarity.registry import metrics_of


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
_SUCCESSORS = ("fused2_encoder", "fused2")
_MEASURES = ["auc", "spearman", "separation", "in_step", "detectable", "pair_spearman"]


def summary_table(tests: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Columns are named test_measure. The order is that of the most authoritative test."""
    ordered = [name for name in (*DECIDING_TESTS, "stability") if len(tests.get(name, ()))]
    summary = tests[ordered[0]][["metric", "family"]]
    wanted = [m + end for m in _MEASURES for end in ("", "_low", "_high")]
    for name in ordered:
        columns = (
            tests[name]
            .set_index("metric")
            .filter([*wanted, "ranking_spearman", "tied_with_best", "chance"])
        )
        summary = summary.join(columns.add_prefix(f"{name}_"), on="metric")
    return summary


def _spelt_out(contestant: str) -> str:
    metric, _, variant = contestant.partition("@")
    if variant and metric in metrics_of("classical"):
        relations = f"the relations {variant.replace('+', ' and ')}"
        return f"{metric} with {relations if '+' in variant else 'all relations'}"
    return f"{metric} on the embedding {variant}" if variant else metric


def _held(summary: pd.DataFrame) -> dict[str, Test]:
    return {
        name: test for name, test in DECIDING_TESTS.items() if f"{name}_tied_with_best" in summary
    }


def recommended(summary: pd.DataFrame) -> str:
    """The best on the most authoritative test; empty if it cannot be told from chance.

    If that is `fused`, a successor that ties with it is preferred, on the evidence of other sets.
    """
    name, test = next(iter(_held(summary).items()))
    candidates, column = summary[summary["family"] != CONTROL], f"{name}_{test.measure}"
    best = candidates.loc[candidates[column].idxmax()]
    noise_ties = summary[f"{name}_tied_with_best"] & (summary["family"] == CONTROL)
    if best[f"{column}_low"] <= best[f"{name}_chance"] or noise_ties.any():
        return ""
    tied = set(candidates.loc[candidates[f"{name}_tied_with_best"], "metric"])
    successors = (one for one in _SUCCESSORS if one in tied and best["metric"] == "fused")
    return next(successors, str(best["metric"]))


def recommend(summary: pd.DataFrame) -> list[str]:
    """Sentences: the metric to use, what cannot be told from it, and what speaks against it."""
    (name, test), *others = _held(summary).items()
    column = f"{name}_{test.measure}"
    candidates = summary[summary["family"] != CONTROL].set_index("metric")
    best = candidates[column].idxmax()
    value, low, high = candidates.loc[best, [column, f"{column}_low", f"{column}_high"]]
    figure = f"{test.quantity} {value:.3f}, 95% interval {low:.3f} to {high:.3f}"
    chance = summary[f"{name}_chance"].iloc[0]
    if not recommended(summary):
        return [
            f"These data cannot recommend a metric: the best on {test.title}, {best} ({figure}), "
            "cannot be told from chance."
        ]

    sentences = [
        f"Use {_spelt_out(best)}: it does best on {test.title} ({figure}; chance is {chance:.3g})."
    ]
    if (chosen := recommended(summary)) != best:
        sentences = [
            f"Use {chosen}: on {test.title} it ties with the best, {best} ({figure}; chance is "
            f"{chance:.3g}).",
            f"Across other ontologies it follows human ratings better than {best}, and gives "
            "opposites less credit.",
        ]
        best = chosen
    elif tied := list(candidates.index[candidates[f"{name}_tied_with_best"]].drop(best)):
        sentences.append(f"These data cannot tell it apart from {some(tied, 8)}.")
    else:
        sentences.append("Its lead over every other metric is larger than chance would explain.")
    for other, test in others:
        scores = candidates[f"{other}_{test.measure}"]
        if scores.idxmax() == best:
            sentences.append(f"It also scores highest on {test.title}.")
        elif candidates.loc[best, f"{other}_tied_with_best"]:
            sentences.append(
                f"On {test.title} it cannot be told apart from the best, {scores.idxmax()}."
            )
        else:
            sentences.append(
                f"On {test.title}, {scores.idxmax()} does better "
                f"({scores.max():.3f} against {scores[best]:.3f})."
            )
    return sentences
