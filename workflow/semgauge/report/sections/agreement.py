"""How well the annotators agree."""

from collections.abc import Mapping, Sequence

import pandas as pd

from semgauge.report.page import Block, Paragraph, Section, Table, spanned
from semgauge.report.sections.notices import each_notice, notices_blocks


def agreement_section(tables: Mapping[str, pd.DataFrame], caveats: Sequence[str]) -> Section:
    summary, pairs = tables["reliability"], tables["annotator_pairs"]
    keys = [name for name in ("round", "metric") if name in summary]
    alphas = summary[keys].assign(
        **{
            "Krippendorff's alpha": spanned(summary, "alpha"),
            "pairwise F1": summary["pairwise_f1"],
        },
        **summary[["annotators", "units", *(["doubts"] if summary["doubts"].any() else [])]],
    )
    first = alphas[alphas["metric"] == alphas["metric"].iloc[0]]
    answer = [
        (f"In the round {row['round']}, " if "round" in row else "")
        + f"Krippendorff's alpha is {row.iloc[len(keys)] or 'undefined'} by {row['metric']}, "
        f"and F1 between two annotators averages {row['pairwise F1']:.3f}."
        for _, row in first.iterrows()
    ]
    answer.append("Alpha is 1 when they always agree, and 0 when they agree only as by chance.")
    blocks: list[Block] = [
        Paragraph(
            "Here the annotators are compared with each other, and not with a gold standard. "
            "Higher is better. The unit that is compared is an item or, with spans, a stretch of "
            "text that overlapping spans cover. An item that an annotator never saw does not count "
            "against them."
        ),
        Table(alphas, "Agreement with partial credit"),
    ]
    for frame, caption in (
        (
            pairs.assign(F1=spanned(pairs, "f1"))
            .drop(columns=["f1", "f1_low", "f1_high"])
            .rename(columns={"annotator1": "annotator", "annotator2": "against"}),
            "Each pair of annotators",
        ),
        (tables["disputed_items"], "The items that they disagree on most"),
        (
            tables["disputed_terms"].rename(columns={"credit_lost": "credit lost"}),
            "The terms that they disagree on most",
        ),
    ):
        if len(frame):
            blocks.append(Table(frame, caption, folded=True))
    blocks += notices_blocks(tables["notices"])
    question = "How well do the annotators agree?"
    return Section(
        "Agreement",
        question,
        answer,
        blocks,
        caveats=list(caveats),
        appendix=each_notice(tables["notices"], "agreement"),
    )
