"""Which metric to report, with the figures that decide it."""

import pandas as pd

from semgauge.metric_tests.advice.rule import (
    BY_EXACT_ID,
    DEFAULT,
    JUDGES,
    RULE,
    TITLES,
    advice,
    choices,
    finalists,
    shipped,
)
from semgauge.metric_tests.summary import spelt_out
from semgauge.report.page import Block, Heading, Paragraph, Section, Table, spanned, wide
from semgauge.report.run_files import RunFiles

_QUESTIONS = {
    "near_miss": (
        "Where two annotators disagree, is one's term closer to the other's terms for that item "
        "than for another item? The figure is an AUC."
    ),
    "ratings": (
        "Does the metric order pairs of terms as people rated them? The figure is Spearman's "
        "correlation."
    ),
    "retrieval": (
        "Given a patient's phenotypes, does the metric rank the right disease near the top? The "
        "figure is the mean of 1 over that disease's rank."
    ),
    "set_ratings_filtered": (
        "Do proteins that interact, or are of one family, get more similar terms by the metric? "
        "The figure is Pearson's correlation."
    ),
    "usefulness": (
        "Do annotators with a higher F1 also give terms that find the right disease, in a search "
        "that knows the hierarchy? The figure is Kendall's rank correlation."
    ),
    BY_EXACT_ID: "The same as usefulness, but the search matches only equal ids.",
}
_SETS = (
    "A set is one body of data, such as people's ratings of pairs of diseases. A design set "
    "helped to shape a metric or a test, so only the others, the confirm sets, count here."
)
_LIMITS = (
    "The rule counts leads and does not weigh them, so a small one counts as much as a large one. "
    "No interval is corrected for trying many metrics."
)


def grounds_table(grounds: pd.DataFrame) -> pd.DataFrame:
    """By test, the lead of each metric that the advice names."""
    named = [*finalists(grounds), *choices(grounds).values()]
    shown = grounds.assign(shown=spanned(grounds, "lead", "low", "high"))
    table = wide(shown, "test", "shown", [name for name in dict.fromkeys(named) if name != DEFAULT])
    return table.reindex(columns=["metric", *TITLES]).rename(columns=TITLES).fillna("")


def beside_the_advice(recommended: str) -> str:
    """For the card of one corpus. `recommended` is its own choice, or empty if it has none."""
    general = choices(shipped())["general"]
    if not recommended:
        return f"Follow our general advice, from tests on other data, and use {spelt_out(general)}."
    if _is_one_metric(recommended, general):
        return f"Our general advice, from tests on other data, is {spelt_out(general)}."
    return (
        f"Our general advice is another metric, {spelt_out(general)}. That comes from tests on "
        "other data, and is for a corpus with no test of its own. For this one, use "
        f"{spelt_out(recommended)}."
    )


def tie_break(chosen: str, highest: str) -> list[str]:
    """What the shipped evidence has on two metrics that a corpus could not tell apart."""
    grounds = shipped()
    own = grounds[(grounds["test"] == "ratings") & grounds["metric"].isin([chosen, highest])]
    if len(own) < 2:
        return []
    leads = zip(own["metric"], spanned(own, "lead", "low", "high"), strict=True)
    return [
        f"The tie goes to {chosen} on figures that are no result of this run. On held-out human "
        f"ratings from other ontologies, the correlation less that of {DEFAULT} is "
        f"{' and '.join(f'{lead} for {metric}' for metric, lead in leads)}. The page of "
        "\u201csnakemake evidence\u201d has those, and their credit for opposite terms."
    ]


def _is_one_metric(one: str, other: str) -> bool:
    """Whatever their relations: on some ontologies, all of them are the default ones."""
    return one.partition("@")[0] == other.partition("@")[0]


def general_advice(recommended: str) -> list[Block]:
    """For the page of one corpus."""
    grounds = shipped()
    general, *runners_up = finalists(grounds)
    opening = (
        "Not every corpus has curators or ratings to choose a metric by. So we also give general "
        "advice, from tests on several ontologies. Its figures come with semgauge and are no "
        "result of this run; the command \u201csnakemake evidence\u201d makes them again."
    )
    first, *exceptions = advice(grounds)
    blocks: list[Block] = [Heading("The general advice"), Paragraph(opening), Paragraph(first)]
    if recommended and not _is_one_metric(recommended, general):
        own, other = spelt_out(recommended), spelt_out(general)
        why = (
            "The general advice differs from this corpus's choice because it answers another "
            f"question. The choice of {own} is about this corpus alone. The advice of {other} is "
            "about what holds up across ontologies and uses."
        )
        if recommended in runners_up:
            why += f" There the two tie by the rule below, and its tie-break picks {other}."
        why += (
            f" So compare systems on this corpus by {own}, and give their F1 by {other} too if "
            "readers will set it beside other work."
        )
        blocks.append(Paragraph(why))
    return [*blocks, *_grounds(grounds), Paragraph(" ".join(exceptions))]


def advice_sections(files: RunFiles) -> list[Section]:
    """Only if this run has every test that the rule goes by."""
    grounds = files.table("advice.tsv")
    if not TITLES.keys() <= set(grounds["test"]):
        return []
    first, *others = advice(grounds)
    answer = [first, *_deciding_leads(grounds), *others]
    question = "Which metric should I report?"
    return [Section("Advice", question, answer, _grounds(grounds), caveats=[_LIMITS])]


def _deciding_leads(grounds: pd.DataFrame) -> list[str]:
    own = grounds[(grounds["metric"] == finalists(grounds)[0]) & grounds["test"].isin(JUDGES)]
    won = own[own["low"] > 0]
    leads = zip(spanned(won, "lead", "low", "high"), won["test"].map(TITLES), strict=True)
    figures = ", and ".join(f"{lead} on {title}" for lead, title in leads)
    rule = "A metric leads only if the 95% interval of its paired difference lies above 0."
    return [f"It is ahead of {DEFAULT} by {figures}. {rule}" if figures else rule]


def _grounds(grounds: pd.DataFrame) -> list[Block]:
    sets = grounds.drop_duplicates("test").set_index("test")["sets"]
    tests = pd.DataFrame(
        [(title, _QUESTIONS[test], sets[test]) for test, title in TITLES.items()],
        columns=["test", "what it asks", "confirm sets"],
    )
    blocks: list[Block] = [
        Paragraph(_SETS),
        Table(tests, "The tests behind the advice. In each, higher is better"),
        Paragraph(f"{RULE} {_LIMITS}"),
    ]
    if len(leads := grounds_table(grounds)):
        by_test = leads.set_index("metric").T.rename_axis(index="test", columns=None).reset_index()
        caption = (
            f"The figures that decided the advice: each metric's figure less that of {DEFAULT}, "
            f"with its 95% interval. Above 0 is better than {DEFAULT}"
        )
        blocks.append(Table(by_test, caption))
    return blocks
