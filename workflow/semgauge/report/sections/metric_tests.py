"""Which metric to trust."""

import pandas as pd

from semgauge.metric_tests.advice.rule import DEFAULT, choices, shipped
from semgauge.metric_tests.contestants import CONTROL
from semgauge.metric_tests.halves import BETTER, CHOSEN, TIED, WORSE
from semgauge.metric_tests.summary import (
    DECIDING_TESTS,
    chosen_in,
    deciding_test,
    of_test,
    recommend,
    recommended,
)
from semgauge.report import explanations
from semgauge.report.page import Block, Heading, Paragraph, Section, Table, spanned
from semgauge.report.run_files import RunFiles
from semgauge.report.sections.advice import beside_the_advice, general_advice, tie_break
from semgauge.report.sections.notices import left_out_table

_CONTROLS = (
    "A control is a metric that should fail. Here it is a vector metric on random vectors, marked "
    "@random, which know nothing of the terms. If a control does well, the test is at fault."
)
# By test: its heading, what it is, and how to read its figure.
_TESTS = {
    "near_miss": (
        "The test on near misses",
        explanations.NEAR_MISSES,
        "Each metric's AUC on all the near misses, with its 95% interval. Further right is better.",
    ),
    "ratings": (
        "The test on human ratings",
        explanations.RATINGS,
        "Each metric's correlation with all the ratings, with its 95% interval. Further right is "
        "better.",
    ),
    "damage": (
        "The test on known damage",
        explanations.DAMAGE,
        "The curves show F1 as more terms are replaced, for the metric of each family that has the "
        "highest separation. Then come three figures for every metric. The first is its "
        "separation. The second says whether F1 falls in step with the damage, where 1 is perfect. "
        "The third is the least extra share of wrong terms that a corpus of this size can detect, "
        "where lower is better. That favours exact match, since every error costs it the same, "
        "but exact match cannot tell a small error from a large one.",
    ),
    "stability": (
        "The test of stability",
        explanations.STABILITY,
        "Each metric's correlation between seeds, with its 95% interval. Further right is better.",
    ),
}
_COLUMNS = {
    "near_miss_auc": "near misses: AUC",
    "ratings_spearman": "ratings: Spearman",
    "damage_separation": "damage: separation",
    "damage_detectable": "damage: least detected",
    "stability_pair_spearman": "stability: Spearman",
}
_STANDINGS = {CHOSEN: "chosen", BETTER: "ahead", TIED: "cannot be told apart", WORSE: "behind"}
_OUR_DESIGN = (
    "The fused metrics are our own. In designing them we used the odd-numbered characters of the "
    "Phenoscape gold standard, so on that corpus those are the design half."
)
_TERM_MAP = (
    "The embedding, flattened to two dimensions by t-SNE. Each point is a term, marked by its "
    "branch of the ontology. Nearby points have similar vectors, but the distances between "
    "clusters mean little. This is a picture, and no test."
)


def metric_tests_section(files: RunFiles) -> Section:
    summary, notices = files.table("robustness/summary.tsv"), files.table("robustness/notices.tsv")
    deciding = deciding_test(summary)
    blocks: list[Block] = [
        Paragraph(f"{explanations.METRIC} The tests below ask which metric suits this corpus."),
        Paragraph(f"{explanations.AT_SIGN} {_CONTROLS}"),
    ]
    if deciding:
        blocks += [*_test(files, summary, deciding), *_choice(summary, deciding)]
    blocks += general_advice(recommended(summary))
    for name in _TESTS:
        if name != deciding and f"{name}.svg" in files:
            blocks += _test(files, summary, name)
    blocks += [*_every_figure(files, summary, notices), Heading("A map of the embedding")]
    blocks.append(files.image("term_map.svg", _TERM_MAP))

    answer = recommend(summary, notices)
    if any("@" in sentence for sentence in answer):
        answer.append("After @ come the relations or the embedding that a metric uses.")
    caveats = [beside_the_advice(recommended(summary))]
    if recommended(summary).startswith("fused"):
        caveats.append(_OUR_DESIGN)
    if deciding == "damage":
        caveats.append(
            "This run has too few near misses or ratings to decide by. Known damage follows the "
            "ontology's own edges, and so favours the metrics that are built on them."
        )
    return Section("Metrics", "Which metric can be trusted?", answer, blocks, caveats=caveats)


def _test(files: RunFiles, summary: pd.DataFrame, name: str) -> list[Block]:
    heading, explanation, caption = _TESTS[name]
    blocks: list[Block] = [Heading(heading), Paragraph(explanation)]
    if f"{name}_chance" in summary:
        test = of_test(summary, name)
        baseline = f"On these data, chance gives {test['chance'].iloc[0]:.3g}"
        if len(controls := test[DECIDING_TESTS[name].measure][test["is_control"]]):
            baseline += f", and the controls score {controls.min():.2f} to {controls.max():.2f}"
        blocks.append(Paragraph(f"{baseline}."))
    return [*blocks, files.image(f"{name}.svg", caption)]


def _choice(summary: pd.DataFrame, name: str) -> list[Block]:
    about = DECIDING_TESTS[name]
    test = of_test(summary, name).assign(family=summary["family"].to_numpy())
    test = test.sort_values("design", ascending=False, kind="stable")
    chosen = chosen_in(test)
    table = pd.DataFrame(
        {
            "metric": test.index,
            "design half": test["design"],
            "confirm half": spanned(test, "confirm"),
            f"paired test against {chosen}": test["against_chosen"].map(_STANDINGS),
        }
    )
    is_first_of_family = ~test["family"].duplicated() & test["family"].isin(["classical", CONTROL])
    is_named = test.index.isin([test.index[0], DEFAULT, "exact", choices(shipped())["general"]])
    matters = (test["against_chosen"] != WORSE) | is_first_of_family | is_named
    split = "rated pairs." if name == "ratings" else f"groups. {explanations.GROUPS}"
    caption = f"{about.quantity} on {about.title}, by half; higher is better"
    notes = []
    if chosen != test.index[0]:
        notes += tie_break(chosen, test.index[0])
    if not recommended(summary):
        notes.append(
            f"The design half chose {chosen}, but we do not recommend it: on the confirm half it "
            "cannot be told from chance or from a control."
        )
    return [
        Heading("The choice for this corpus"),
        Paragraph(f"{explanations.HALVES} The split is by {split}"),
        *map(Paragraph, notes),
        Paragraph(
            f"The table's last column compares each metric with {chosen} on the confirm half. The "
            "test is paired: it looks at the gap between two metrics on the same data, so it can "
            "tell them apart even where their own intervals overlap. It is at the 5% level, "
            f"corrected for comparing all the metrics. The table has {chosen} and every metric "
            "that is not behind it, and a few yardsticks such as the highest classical metric."
        ),
        Table(table[matters].reset_index(drop=True), f"The figures that decided: {caption}"),
        Table(table.reset_index(drop=True), f"Every metric: {caption}", folded=True),
    ]


def _every_figure(files: RunFiles, summary: pd.DataFrame, notices: pd.DataFrame) -> list[Block]:
    columns = {title: spanned(summary, name) for name, title in _COLUMNS.items() if name in summary}
    caption = "Every metric in every test, on all the data, with 95% intervals"
    blocks: list[Block] = [
        Heading("The tests in full"),
        Table(summary[["metric"]].assign(**columns), caption, folded=True),
    ]
    if "near_miss.tsv" in files and "lead_even" in (near := files.table("near_miss.tsv")):
        halves = {
            f"{half} groups: {what}": spanned(near, f"{column}_{half}")
            for half in ("odd", "even")
            for column, what in (
                ("auc", "AUC"),
                ("lead", f"lead over {near[f'best_classical_{half}'].iloc[0]}"),
            )
        }
        caption = (
            "Near misses in odd- and even-numbered groups, with each metric's lead over the "
            "highest classical one there"
        )
        blocks.append(Table(near[["metric"]].assign(**halves), caption, folded=True))
    if len(notices):
        caption = "What the tests left out, and the settings that they do not apply"
        tests = notices["test"].replace({name: t.title for name, t in DECIDING_TESTS.items()})
        blocks.append(left_out_table(notices.assign(test=tests), "test", caption))
    return blocks
