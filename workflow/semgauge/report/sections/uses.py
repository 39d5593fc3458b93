"""What the tests of use say of the metrics."""

from collections.abc import Mapping

import pandas as pd

from semgauge.annotations.names import CASES, TARGETS
from semgauge.errors import some
from semgauge.notices.codes import Code
from semgauge.report.figures.uses import in_order
from semgauge.report.page import Block, Paragraph, Section, Table, spanned, wide
from semgauge.report.run_files import RunFiles

_VALUE = "value", "low", "high"
_RANKERS = {
    "usefulness": "the three on the hierarchy",
    **{f"usefulness_{name}": name for name in ("resnik", "shared", "likelihood")},
    "usefulness_exact": "exact ids",
}
# Of what a set's notices say, that which can change its conclusion.
_CAVEATS = [
    code.name.lower()
    for code in (
        *(Code.NO_PAPER, Code.NO_REFERENCES),
        *(Code.CASES_UNANSWERED, Code.ITEMS_NO_CASES, Code.ANNOTATORS_TIE),
    )
]


def use_sections(
    files: RunFiles, sets: pd.DataFrame, notices: pd.DataFrame, systems: Mapping[str, pd.DataFrame]
) -> list[Section]:
    leads, tests = files.table("leads.tsv"), set(sets["test"])
    of_pairs = [_set_ratings(files, sets, leads)] if "set_ratings" in tests else []
    if "retrieval" not in tests:
        return of_pairs
    retrieval, usefulness = _retrieval(files, sets, leads), _usefulness(files, sets, leads, systems)
    for row in notices[notices["code"].isin(_CAVEATS)].itertuples():
        section = retrieval if row.source in (CASES, TARGETS) else usefulness
        section.answer.append(f"In {row.set}, {row.source}: {row.problem} ({row.action}).")
    return [retrieval, *of_pairs, usefulness]


def _retrieval(files: RunFiles, sets: pd.DataFrame, leads: pd.DataFrame) -> Section:
    own = sets[sets["test"] == "retrieval"]
    answer = [
        f"On {name} ({rows['size'].iloc[0]:,} cases), {_best(rows, leads)}"
        for name, rows in own.groupby("set", sort=False)
    ]
    blocks: list[Block] = [
        Paragraph(
            "Each case ranks all the targets by the best-match average of their terms. It earns 1 "
            "over the rank of its own target, so a higher mean is better. Cases of one target are "
            "resampled together. With @targets, information content comes from the targets. This "
            "tests metrics, and gives no diagnosis."
        ),
        files.image("retrieval.svg", "Mean reciprocal ranks and paired leads, with 95% intervals."),
        _values(own, "set", "The mean reciprocal rank"),
    ]
    return Section("Retrieval", "Which metric finds a case's target?", answer, blocks)


def _set_ratings(files: RunFiles, sets: pd.DataFrame, leads: pd.DataFrame) -> Section:
    whole, filtered = (sets[sets["test"] == t] for t in ("set_ratings", "set_ratings_filtered"))
    blocks: list[Block] = [
        Paragraph(
            "Does the best-match average of two items' terms follow their rating, such as whether "
            "two proteins interact? Higher is better. Intervals allow for pairs that share an "
            "item. Sets of one stratum share data, so they are not separate confirmations."
        ),
        files.image("set_ratings.svg", "Pearson's correlations, with 95% intervals."),
    ]
    answer = []
    for rows, which in ((whole, "With all rows"), (filtered, "Without the circular rows")):
        if len(rows):
            ours = rows[rows["family"] != "published"]
            best = ours[ours["metric"] == in_order(ours)[0]]
            answer.append(
                f"{which}, {best['metric'].iloc[0]} has the highest mean correlation, "
                f"{best['value'].mean():.3f}."
            )
            if best["family"].iloc[0] != "classical":
                answer[-1] += f" {_tally(best, 'the best classical metric')}"
            blocks.append(_values(rows, "set", f"{which}: Pearson's correlation"))
    if len(published := whole[whole["family"] == "published"]):
        rivals = published.loc[
            published.groupby("set")["value"].idxmax(), ["set", "test", "metric"]
        ]
        over = leads.merge(rivals.rename(columns={"metric": "rival"}))
        order = in_order(whole[whole["family"] != "published"])
        answer[0] += f" {_tally(over[over['metric'] == order[0]], 'the best published measure')}"
        table = wide(over.assign(shown=spanned(over, "lead")), "set", "shown", order)
        caption = "With all rows: the paired lead over the best measure published in the set's file"
        blocks.append(Table(table, caption, folded=True))
    return Section("Pairs of items", "Which metric follows rated pairs of items?", answer, blocks)


def _usefulness(
    files: RunFiles, sets: pd.DataFrame, leads: pd.DataFrame, systems: Mapping[str, pd.DataFrame]
) -> Section:
    own = sets[sets["test"].isin(_RANKERS)]
    blocks: list[Block] = [
        Paragraph(
            "Each annotator has an F1 against the cases' own terms, and a mean reciprocal rank "
            "when its terms are used to rank the targets. Kendall's tau is 1 if the two put the "
            "annotators in the same order, and 0 if the orders are unrelated. The row ancestors is "
            "exact F1 with --ancestors."
        ),
        files.image("usefulness.svg", "Kendall's tau, with 95% intervals."),
    ]
    answer = []
    for name, rows in own.groupby("set", sort=False):
        aware, blind = (rows[rows["test"] == test] for test in ("usefulness", "usefulness_exact"))
        who = "systems" if name in systems else "simulated annotators"
        answer.append(
            f"On {name} ({rows['size'].iloc[0]} {who}), if the ranker uses the hierarchy, "
            f"{_best(aware, leads)} If it goes by exact ids, {_best(blind, leads)}"
        )
        rows = rows.assign(ranker="ranked by " + rows["test"].map(_RANKERS))
        blocks.append(_values(rows, "ranker", f"Kendall's τ on {name}", in_order(aware)))
        if name in systems:
            scores = systems[name].set_index("annotator").T.rename_axis(columns=None)
            caption = f"On {name}: mean reciprocal rank by each ranker, and F1 by each metric"
            blocks.append(Table(scores.reset_index(names="score"), caption))
    caveat = "The rankers that use the hierarchy share it with the metrics that they favour."
    if made_up := [name for name in own["set"].unique() if name not in systems]:
        caveat += f" The annotators of {some(made_up)} are simulated, with made-up errors."
    question = "Does a higher F1 mean more useful annotations?"
    return Section("Usefulness", question, [*answer, caveat], blocks)


def _best(rows: pd.DataFrame, leads: pd.DataFrame) -> str:
    """Of one test on one set."""
    order, values = in_order(rows), rows.set_index("metric")["value"]
    highest = [name for name in order if values[name] == values[order[0]]]
    best = rows[rows["metric"] == order[0]]
    verb = "is highest" if len(highest) == 1 else "tie for highest"
    sentence = f"{some(highest)} {verb}, at {spanned(best, *_VALUE)[0]}"
    over_exact = leads[leads["rival"] == "exact"].merge(best[["set", "test", "metric"]])
    if "exact" in highest or over_exact.empty:
        return f"{sentence}."
    return f"{sentence}, and {spanned(over_exact, 'lead')[0]} above exact match."


def _tally(leads: pd.DataFrame, rival: str) -> str:
    ahead, behind = (leads["lead_low"] > 0).sum(), (leads["lead_high"] < 0).sum()
    return f"It leads {rival} on {ahead} of {len(leads)} sets, and trails it on {behind}."


def _values(rows: pd.DataFrame, by: str, caption: str, order: list[str] | None = None) -> Table:
    shown = rows.assign(shown=spanned(rows, *_VALUE))
    return Table(wide(shown, by, "shown", order or in_order(rows)), caption, folded=True)
