"""Whole statements, beside the published scores where there are any."""

import pandas as pd

from semgauge.report.page import Block, Heading, Paragraph, Section, Table
from semgauge.report.papers import DAHDUL_PAPER
from semgauge.report.run_files import RunFiles
from semgauge.report.sections.losses import parts_blocks
from semgauge.report.sections.notices import each_notice, notices_blocks
from semgauge.report.sections.score_tables import scores_table, slots_table
from semgauge.report.sections.systems import leads_blocks
from semgauge.scoring.findings import of_metric, standings, yardsticks


def statements_section(files: RunFiles) -> Section:
    tables = {"systems": files.table("evaluation/statements.tsv")} | {
        name: files.table(path)
        for name in ("differences", "slots", "breakdown")
        if (path := f"evaluation/statement_{name}.tsv") in files
    }
    metric = tables["systems"]["metric"].iloc[0]
    own = of_metric(tables, metric)
    blocks: list[Block] = [
        Paragraph(
            "A statement puts several terms together, each in its slot: an entity such as "
            "\u201ctooth\u201d, say, with a quality such as \u201cconical\u201d. The scores above "
            "are of one slot, and those here of all together. Under jaccard, a statement earns "
            "what Dahdul et al. call SimJ: of all the more general statements that either of two "
            "implies, the share that both do. Under another metric it earns the product of its "
            "slots' credits."
        )
    ]
    for name, rows in tables["systems"].groupby("metric", sort=False):
        caption = f"Whole statements by {name}; higher F1 is better"
        blocks.append(Table(scores_table(rows), caption, folded=name != metric))
    caption = f"Which slot loses the credit, by {metric}"
    blocks.append(Table(slots_table(own["slots"]), caption, folded=True))
    blocks += leads_blocks(own["systems"], own["differences"], metric)
    if "breakdown" in own:
        blocks += parts_blocks(own["breakdown"], metric, [])
    answer = [
        *standings(tables, metric),
        *yardsticks(own["systems"]),
        *_weakest_slot(own["systems"], own["slots"]),
    ]
    section = Section("Statements", "And on whole statements?", answer, blocks)
    section.caveats = files.json("statement_provenance.json")["caveats"]
    if (
        "dahdul_scores.tsv" in files
        and len(both := _beside_published(files, tables["systems"])) > 2
    ):
        _add_published(section, both)
    notices = files.table("statement_notices.tsv")
    section.blocks += notices_blocks(notices)
    section.appendix = each_notice(notices, "whole statements")
    return section


def _weakest_slot(systems: pd.DataFrame, slots: pd.DataFrame) -> list[str]:
    first = scores_table(systems)["system"].iloc[0]
    own = slots[(slots["system"] == first) & (slots["loses_most"] > 0)]
    return [
        f"In {row.loses_most:.0%} of {first}'s pairs, the slot that earns least is {row.slot}."
        for row in own.nlargest(1, "loses_most").itertuples()
    ]


def _add_published(section: Section, both: pd.DataFrame) -> None:
    ours, theirs = both["best pair"], both["published best pair"]
    published = both.filter(like="published ")
    gaps = both[published.columns.str.removeprefix("published ")].to_numpy() - published.to_numpy()
    section.answer.append(
        f"Over {len(both)} annotators, our scores differ from those that Dahdul et al. published "
        f"by {gaps.min():+.2f} to {gaps.max():+.2f}, and the two orders "
        f"have a Spearman correlation of {ours.rank().corr(theirs.rank()):.2f}."
    )
    section.blocks += [
        Heading("Beside the published scores"),
        Paragraph(
            f"The source is {DAHDUL_PAPER}. We set no tolerance, since their reasoner also had GO, "
            "chains of relations and the parents of the curators' provisional terms, which we "
            "lack; that lowers the curators' scores here. Their precision and recall are means "
            "over items, and ours over statements."
        ),
        Table(both, "Our scores beside those of Dahdul et al. (2018)"),
    ]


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
