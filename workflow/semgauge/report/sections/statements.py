"""Whole statements, beside the published scores where there are any."""

import pandas as pd

from semgauge.report.page import Block, Paragraph, Section, Table, spanned
from semgauge.report.run_files import RunFiles
from semgauge.report.sections.systems import breakdown_table, scores_table, slots_table


def statements_section(files: RunFiles) -> Section:
    systems, slots = (
        files.table(f"evaluation/{name}.tsv") for name in ("statements", "statement_slots")
    )
    metric = systems["metric"].iloc[0]
    leading = systems[systems["metric"] == metric]
    best = scores_table(leading).index[0]
    own = slots[(slots["metric"] == metric) & (slots["system"] == leading["system"][best])]
    weakest = own.loc[own["loses_most"].fillna(0).idxmax()]
    answer = [
        f"On whole statements {weakest['system']} does best, with F1 "
        f"{spanned(leading.loc[[best]], 'f1')[0]} by {metric}.",
        f"Its weakest slot is {weakest['slot']}, which earns least in {weakest['loses_most']:.0%} "
        "of its pairs.",
    ]
    blocks: list[Block] = [
        Paragraph(
            "Above, one column of each statement is scored; here, all of its slots. Under "
            "jaccard a statement's credit is Dahdul et al.'s SimJ, the share of their subsumers "
            "that two statements have in common. Under another metric it is the product of its "
            "slots' credits."
        )
    ]
    for name, rows in systems.groupby("metric", sort=False):
        blocks.append(
            Table(scores_table(rows), f"Whole statements by {name}", folded=name != metric)
        )
    blocks.append(
        Table(
            slots_table(slots[slots["metric"] == metric]),
            f"Which slot loses the credit, by {metric}",
            folded=True,
        )
    )
    if "statement_breakdown.tsv" in files:
        parts = files.table("statement_breakdown.tsv")
        blocks.append(
            Table(breakdown_table(parts[parts["metric"] == metric]), f"Breakdown, by {metric}")
        )
    if len(notices := files.table("statement_notices.tsv")):
        blocks.append(Table(notices, "Statements and settings that needed a decision", folded=True))
    if "dahdul_scores.tsv" in files and len(both := _beside_published(files, systems)) > 2:
        ours, theirs = both["best pair"], both["published best pair"]
        answer.append(
            f"Over {len(both)} annotators, our mean SimJ has Spearman "
            f"{ours.rank().corr(theirs.rank()):.2f} with that of Dahdul et al. (2018), and "
            f"differs from it by {(ours - theirs).min():+.2f} to {(ours - theirs).max():+.2f}."
        )
        blocks += [
            Table(both, "Beside Dahdul et al. (2018)"),
            Paragraph(
                "Their reasoner also had GO, chains of relations and the parents of the curators' "
                "provisional terms, which we lack; that lowers the curators' scores here. Their "
                "precision and recall are means over states, and ours over statements."
            ),
        ]
    return Section("Statements", "And on whole statements?", answer, blocks)


def _beside_published(files: RunFiles, systems: pd.DataFrame) -> pd.DataFrame:
    both = systems[systems["metric"] == "jaccard"].merge(
        files.table("dahdul_scores.tsv"), left_on="system", right_on="annotator"
    )
    names = {
        "system": "annotator",
        "mean_max_similarity": "best pair",
        "simj": "published best pair",
        "precision": "precision",
        "partial_precision": "published precision",
        "recall": "recall",
        "partial_recall": "published recall",
    }
    return both[list(names)].rename(columns=names)
