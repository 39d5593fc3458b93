"""Which metric to trust."""

import pandas as pd

from semgauge.metric_tests.summary import DECIDING_TESTS, recommend
from semgauge.report.page import Block, Paragraph, Section, Table, spanned
from semgauge.report.run_files import RunFiles
from semgauge.report.sections.advice import general_advice

_COLUMNS = {
    "near_miss_auc": "near misses: AUC",
    "ratings_spearman": "ratings: Spearman",
    "damage_separation": "damage: separation",
    "damage_detectable": "damage: least detected",
    "stability_pair_spearman": "stability: Spearman",
}
_CAPTIONS = {
    "near_miss": (
        "When a curator disagrees with gold, is the term closer to its own item's gold terms than "
        "to another item's? This rewards relatedness, and says nothing about opposites."
    ),
    "ratings": "Does the metric order pairs of different terms as people did?",
    "damage": (
        "Gold terms are replaced by random terms or, where they have one, by a relative. The "
        "curves are those of each family's best. Relatives come from the ontology's own edges, "
        "which favours metrics built on them. Exact match detects the least extra damage, as every "
        "error costs it the same, but it cannot tell a small error from a large one."
    ),
    "stability": "The same embedding under other seeds. Metrics without vectors have no seed.",
}


def metric_tests_section(files: RunFiles) -> Section:
    summary = files.table("robustness/summary.tsv")
    columns = {title: spanned(summary, name) for name, title in _COLUMNS.items() if name in summary}
    blocks: list[Block] = [
        Paragraph(
            "After @ come a metric's relations or vectors, where they are not the default. "
            + " ".join(_controls(summary))
        ),
        Table(summary[["metric"]].assign(**columns), "Metrics by tests"),
        *general_advice(),
    ]
    if "near_miss.tsv" in files and "lead_even" in (near := files.table("near_miss.tsv")):
        halves = {
            f"{half}: {what}": spanned(near, f"{column}_{half}")
            for half in ("odd", "even")
            for column, what in (("auc", "AUC"), ("lead", "lead over the best classical"))
        }
        caption = (
            "Near misses in odd- and even-numbered groups. The fused metrics were designed on the "
            "odd ones of Dahdul et al., so there the even ones give the honest figure"
        )
        blocks.append(Table(near[["metric"]].assign(**halves), caption, folded=True))
    halved = {name: test for name, test in DECIDING_TESTS.items() if f"{name}_design" in summary}
    for name, test in list(halved.items())[:1]:
        held_out = summary[["metric"]].assign(
            **{"design half": summary[f"{name}_design"]},
            **{"confirm half": spanned(summary, f"{name}_confirm")},
            **{"there, against the chosen": summary[f"{name}_against_chosen"]},
        )
        caption = f"The grounds of the recommendation: {test.quantity} on {test.title}, by half"
        blocks.append(Table(held_out, caption, folded=True))
    blocks += [
        files.image(f"{test}.svg", text)
        for test, text in _CAPTIONS.items()
        if f"{test}.svg" in files
    ]
    blocks.append(
        files.image(
            "term_map.svg",
            "Nearby points have similar vectors; distances between clusters mean little.",
        )
    )
    if len(notices := files.table("robustness/notices.tsv")):
        caption = "What the tests left out, and the settings that they do not apply"
        blocks.append(Table(notices.set_index("test").reset_index(), caption, folded=True))
    return Section("Metrics", "Which metric can be trusted?", recommend(summary, notices), blocks)


def _controls(summary: pd.DataFrame) -> list[str]:
    controls, sentences = summary[summary["family"] == "control"], []
    for name, test in DECIDING_TESTS.items():
        if (column := f"{name}_{test.measure}") in controls and len(controls):
            values = controls[column]
            sentences.append(
                f"On {test.title}, random vectors score {values.min():.2f} to {values.max():.2f}, "
                f"where chance is {summary[f'{name}_chance'].iloc[0]:.3g}."
            )
    return sentences
