"""What the tests of use say of the metrics."""

from collections.abc import Mapping

import pandas as pd

from semgauge.annotations.names import CASES, TARGETS
from semgauge.errors import some
from semgauge.metric_tests.advice.rule import DEFAULT
from semgauge.notices.codes import Code
from semgauge.report.figures.uses import in_order
from semgauge.report.page import Block, Paragraph, Section, Table, spanned, wide
from semgauge.report.run_files import RunFiles

_VALUE = "value", "low", "high"
_RANKERS = {
    "usefulness": "the three rankers that use the hierarchy",
    **{f"usefulness_{name}": f"the ranker {name}" for name in ("resnik", "shared", "likelihood")},
    "usefulness_exact": "the ranker on exact ids",
}
_ONLY_AN_ORDER = (
    "Which metric is highest is only an order of estimates. A lead counts if its interval lies "
    "above 0, but none is corrected for picking that metric from many."
)
_BEST_MATCH = (
    "Two lists of terms are compared by their best-match average: each term takes its similarity "
    "to the closest term of the other list, and these are averaged."
)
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
        section.caveats.append(f"In {row.set}, {row.source}: {row.problem} ({row.action}).")
    return [retrieval, *of_pairs, usefulness]


def _retrieval(files: RunFiles, sets: pd.DataFrame, leads: pd.DataFrame) -> Section:
    own = sets[sets["test"] == "retrieval"]
    answer = [
        f"On {name} ({rows['size'].iloc[0]:,} cases), {_highest(rows, leads)}"
        for name, rows in _confirm_first(own).groupby("set", sort=False)
    ]
    answer.append("The figure is the mean of 1 over the right target's rank, so 1 is perfect.")
    blocks: list[Block] = [
        Paragraph(
            "Annotations are used to find things. Here a case, such as a patient with a list of "
            "phenotypes, ranks all the targets, such as diseases, by how alike their terms are. "
            f"{_BEST_MATCH} The case earns 1 over the rank of its own target: 1 if that comes "
            "first, and 0.25 if fourth. The mean over cases is the mean reciprocal rank. Higher is "
            "better, and a random order of 1,000 targets would earn less than 0.01."
        ),
        Paragraph(
            "Some metrics give a rare term more weight. With @targets, they judge how rare it is "
            "by the targets' annotations, and not by the ontology. The intervals allow for cases "
            "that share a target. This is a test of metrics, and gives no diagnosis."
        ),
        files.image(
            "retrieval.svg",
            "Each metric's mean reciprocal rank and its leads, with 95% intervals. Further right "
            "is better.",
        ),
        _values(own, "set", "The mean reciprocal rank on each set"),
    ]
    question = "Which metric finds a case's target, such as a patient's disease?"
    return Section("Retrieval", question, answer, blocks, caveats=[_ONLY_AN_ORDER])


def _set_ratings(files: RunFiles, sets: pd.DataFrame, leads: pd.DataFrame) -> Section:
    whole, filtered = (sets[sets["test"] == t] for t in ("set_ratings", "set_ratings_filtered"))
    blocks: list[Block] = [
        Paragraph(
            "Here each pair of items has a rating from outside the ontology, such as whether two "
            "proteins interact. The test asks whether pairs with a higher rating have more similar "
            f"terms. {_BEST_MATCH} The figure is Pearson's correlation of that average with the "
            "rating. Higher is better: 1 is perfect, and chance gives 0. The intervals allow for "
            "pairs that share an item."
        )
    ]
    caveats = [_ONLY_AN_ORDER]
    if len(filtered):
        blocks.append(
            Paragraph(
                "An annotation is circular if it was itself drawn from what is rated, as when a "
                "protein got a term because of an interaction. Such rows flatter the metrics, so "
                "the test is run both with all the rows of annotations and without those."
            )
        )
        caveats.append("Circular rows are annotations that were drawn from what is rated.")
    if whole["stratum"].nunique() < whole["set"].nunique():
        caveats.append("Some or all of these sets share data, and so do not confirm each other.")
    caption = "Each metric's correlation on each set, with 95% intervals. Further right is better."
    blocks.append(files.image("set_ratings.svg", caption))
    answer = []
    for rows, which in ((whole, "With all rows"), (filtered, "Without the circular rows")):
        if len(rows):
            ours = rows[rows["family"] != "published"]
            best = ours[ours["metric"] == in_order(ours)[0]]
            answer.append(
                f"{which}, {best['metric'].iloc[0]} has the highest mean correlation with the "
                f"ratings, {best['value'].mean():.3f}."
            )
            if best["family"].iloc[0] != "classical":
                answer[-1] += f" {_tally(best, 'the highest classical metric')}"
            blocks.append(_values(rows, "set", f"{which}: Pearson's correlation on each set"))
    if len(published := whole[whole["family"] == "published"]):
        rivals = published.loc[
            published.groupby("set")["value"].idxmax(), ["set", "test", "metric"]
        ]
        over = leads.merge(rivals.rename(columns={"metric": "rival"}))
        order = in_order(whole[whole["family"] != "published"])
        rival = "the highest measure that was published with the set"
        answer.insert(1, _tally(over[over["metric"] == order[0]], rival))
        table = wide(over.assign(shown=spanned(over, "lead")), "set", "shown", order)
        blocks.append(Table(table, f"With all rows: the lead over {rival}", folded=True))
    question = "Which metric follows ratings of pairs of items, such as proteins?"
    return Section("Pairs of items", question, answer, blocks, caveats=caveats)


def _usefulness(
    files: RunFiles, sets: pd.DataFrame, leads: pd.DataFrame, systems: Mapping[str, pd.DataFrame]
) -> Section:
    own = _confirm_first(sets[sets["test"].isin(_RANKERS)])
    blocks: list[Block] = [
        Paragraph(
            "If one tagger has a higher F1 than another, its terms should also be better at "
            "finding a patient's disease. So each annotator gets two scores: its F1 against the "
            "cases' own terms, and its mean reciprocal rank when a ranker seeks each case's target "
            "from its terms. Kendall's \u03c4 (tau) says whether the two put the annotators in the "
            "same order. Higher is better: 1 is the same order, and chance gives 0."
        ),
        Paragraph(
            "Three rankers use the hierarchy. The ranker resnik goes by the best-match average of "
            "that metric, shared by how rare the terms and ancestors are that case and target "
            "share, and likelihood by how probable the case's terms are under each target. The "
            "fourth ranker matches only equal ids. Among the metrics, ancestors is exact F1 after "
            "adding every term's ancestors, as --ancestors does."
        ),
        files.image(
            "usefulness.svg",
            "Kendall's \u03c4 for F1 by each metric, with 95% intervals. Further right is better.",
        ),
    ]
    answer = []
    for name, rows in own.groupby("set", sort=False):
        aware, blind = (rows[rows["test"] == test] for test in ("usefulness", "usefulness_exact"))
        who = "systems" if name in systems else "simulated annotators"
        answer += [
            f"On {name} ({rows['size'].iloc[0]} {who}), if the search for a target uses the "
            f"hierarchy, {_highest(aware, leads)}",
            f"If it goes by exact ids, {_highest(blind, leads)}",
        ]
        rows = rows.assign(ranker="with " + rows["test"].map(_RANKERS))
        blocks.append(_values(rows, "ranker", f"Kendall's \u03c4 on {name}", in_order(aware)))
        if name in systems:
            caption = f"Each system's own scores on {name}"
            blocks.append(Table(_scores_of_systems(systems[name]), caption))
    answer.append(
        "The figure is Kendall's \u03c4: 1 if F1 by that metric orders the annotators just as "
        "their success in finding targets does, and 0 by chance."
    )
    caveats = [
        _ONLY_AN_ORDER,
        "A search that uses the hierarchy favours the metrics that use it too.",
    ]
    if made_up := [name for name in own["set"].unique() if name not in systems]:
        caveats.append(f"The annotators of {some(made_up)} are simulated, with made-up errors.")
    question = "Does a higher F1 mean more useful annotations?"
    return Section("Usefulness", question, answer, blocks, caveats=caveats)


def _scores_of_systems(annotators: pd.DataFrame) -> pd.DataFrame:
    scores = annotators.set_index("annotator").T.rename_axis(columns=None)
    scores.index = scores.index.str.replace("^f1_", "F1 by ", regex=True).str.replace(
        "^mrr_", "mean reciprocal rank with the ranker ", regex=True
    )
    return scores.reset_index(names="score")


def _confirm_first(rows: pd.DataFrame) -> pd.DataFrame:
    """A card stresses its first sentence, which should be the figure to trust."""
    return rows.sort_values("use", key=lambda use: use != "confirm", kind="stable")


def _highest(rows: pd.DataFrame, leads: pd.DataFrame) -> str:
    """Of one test on one set, with its leads over exact match and over the default metric."""
    order, values = in_order(rows), rows.set_index("metric")["value"]
    highest = [name for name in order if values[name] == values[order[0]]]
    first = rows[rows["metric"] == order[0]]
    verb = "has" if len(highest) == 1 else "share"
    sentence = f"{some(highest)} {verb} the highest estimate, {spanned(first, *_VALUE)[0]}."
    own = leads.merge(first[["set", "test", "metric"]])
    own = own[own["rival"].isin({"exact", DEFAULT} - set(highest))]
    if own.empty:
        return sentence
    over = zip(spanned(own, "lead"), own["rival"].replace("exact", "exact match"), strict=True)
    whose = "Its lead" if len(highest) == 1 else f"The lead of {order[0]}"
    figures = ", and ".join(f"{lead} over {rival}" for lead, rival in over)
    return f"{sentence} {whose} is {figures}."


def _tally(leads: pd.DataFrame, rival: str) -> str:
    ahead, behind = (leads["lead_low"] > 0).sum(), (leads["lead_high"] < 0).sum()
    return (
        f"By a paired test it is ahead of {rival} on {ahead} of {len(leads)} sets, and behind on "
        f"{behind or 'none'}."
    )


def _values(rows: pd.DataFrame, by: str, caption: str, order: list[str] | None = None) -> Table:
    shown = rows.assign(shown=spanned(rows, *_VALUE))
    return Table(
        wide(shown, by, "shown", order or in_order(rows)),
        f"{caption}, with 95% intervals",
        folded=True,
    )
