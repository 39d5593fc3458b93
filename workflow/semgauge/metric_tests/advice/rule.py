"""One rule that chooses a metric, and the advice in words."""

from collections.abc import Callable, Collection
from pathlib import Path

import pandas as pd

from semgauge.metric_tests.summary import spelt_out
from semgauge.similarity.registry import entry_of

DEFAULT = "jaccard"
COLUMNS = ["test", "metric", "lead", "low", "high", "sets", "ontologies"]
JUDGES = {
    "near_miss": "near misses",
    "ratings": "ratings",
    "retrieval": "retrieval",
    "set_ratings_filtered": "protein pairs",
    "usefulness": "usefulness",
}
BY_EXACT_ID = "usefulness_exact"
TITLES = JUDGES | {BY_EXACT_ID: "use by exact id"}
RULE = (
    f"Each metric is compared with the default, {DEFAULT}, on the confirm sets of five tests. It "
    "leads or trails on a test if the 95% interval of the difference excludes 0. Of the metrics "
    "that trail on none, the one that leads on the most is chosen. A tie goes to the one that "
    "needs least (the hierarchy, then names, then vectors or an encoder), and then to the larger "
    "sum of leads. Use by exact id is none of the five: it alone decides for that use."
)
_HIERARCHY, _NAMES, _VECTORS = range(3)


def shipped() -> pd.DataFrame:
    """Our own results. The file's first line has the command that made it."""
    return pd.read_csv(Path(__file__).with_name("grounds.tsv"), sep="\t", comment="#")


def _needs(contestant: str) -> int:
    entry = entry_of(contestant.partition("@")[0])
    if {"vectors", "encoder"} & set(entry.reads):
        return _VECTORS
    is_plain = contestant == "ancestors" or entry.family in ("baseline", "classical")
    return _HIERARCHY if is_plain else _NAMES


def _reads_no_names(contestant: str) -> bool:
    is_geometric = entry_of(contestant.partition("@")[0]).family == "vector"
    return is_geometric or _needs(contestant) == _HIERARCHY


def finalists(
    grounds: pd.DataFrame,
    tests: Collection[str] = tuple(JUDGES),
    may_win: Callable[[str], bool] = lambda _: True,
) -> list[str]:
    """The rule's choice, and then those that lost only the tie."""
    standings = {DEFAULT: (0, _HIERARCHY, 0.0)}
    for metric, own in grounds[grounds["test"].isin(tests)].groupby("metric", sort=False):
        wins = int((own["low"] > 0).sum())
        if wins and may_win(metric) and not (own["high"] < 0).any():
            standings[metric] = (-wins, _needs(metric), -own["lead"].sum())
    order = sorted(standings, key=standings.__getitem__)
    return [metric for metric in order if standings[metric][0] == standings[order[0]][0]]


def choices(grounds: pd.DataFrame) -> dict[str, str]:
    """The rule's choice in general, and under each limit."""
    return {
        "general": finalists(grounds)[0],
        "exact_id": finalists(grounds, [BY_EXACT_ID])[0],
        "recomputed": finalists(grounds, may_win=lambda metric: _needs(metric) == _HIERARCHY)[0],
        "not_english": finalists(grounds, may_win=_reads_no_names)[0],
    }


def headline(grounds: pd.DataFrame) -> str:
    return f"Report F1 by {_named(finalists(grounds)[0])}, with exact F1 beside it."


def advice(grounds: pd.DataFrame) -> list[str]:
    """What to report, and then a sentence or two for each reason to choose otherwise."""
    choice, (general, *others) = choices(grounds), finalists(grounds)
    sentences = [f"{headline(grounds)} {_standing(grounds, general, JUDGES)}"]
    for case, when, same in (
        ("exact_id", "For annotations that will be used by exact id", "it does best there too"),
        ("recomputed", "For a figure that others must recompute", "it needs only the hierarchy"),
        ("not_english", "For names that are not English", "it reads no names"),
    ):
        if choice[case] == general:
            sentences.append(f"{when}, keep to {spelt_out(general)}: {same}.")
        else:
            tests = [BY_EXACT_ID] if case == "exact_id" else list(JUDGES)
            standing = _standing(grounds, choice[case], tests)
            sentences.append(f"{when}, report {_named(choice[case])}. {standing}")
    if others:
        sentences.append(
            f"The choice is close: by the rule it ties with {_listed(others, 'and')}, and only the "
            "tie-break decides."
        )
    return sentences


def _named(contestant: str) -> str:
    metric, _, variant = contestant.partition("@")
    if contestant == "ancestors":
        return "exact match with ancestors (--ancestors)"
    if variant and "relations" in entry_of(metric).reads:
        return f"{spelt_out(contestant)} (--metric {metric} --relations {variant})"
    return "exact match" if metric == "exact" else spelt_out(contestant)


def _standing(grounds: pd.DataFrame, metric: str, tests: Collection[str]) -> str:
    if metric == DEFAULT:
        return "No other candidate leads it on one test and trails it on none."
    own = grounds[(grounds["metric"] == metric) & grounds["test"].isin(tests)]
    leads, level = (
        [TITLES[test] for test in own["test"][(own["low"] > 0) == is_ahead]]
        for is_ahead in (True, False)
    )
    rest = f", and cannot be told from it on {_listed(level, 'or')}" if level else ""
    return f"It leads {DEFAULT} on {_listed(leads, 'and')}{rest}."


def _listed(words: list[str], joint: str) -> str:
    return f" {joint} ".join(filter(None, [", ".join(words[:-1]), words[-1]]))
