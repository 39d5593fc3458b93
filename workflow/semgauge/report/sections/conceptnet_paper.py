"""The ConceptNet paper's two tables, with their verdicts."""

import pandas as pd

from semgauge.errors import some
from semgauge.meta.effects import empty_margins
from semgauge.report.page import Heading, Paragraph, Table, spanned
from semgauge.report.papers import CONCEPTNET_PAPER, Reproduction, departures
from semgauge.report.run_files import RunFiles
from semgauge.report.sections.conceptnet import PRIORS, TAU_AND_MU, the_study, with_limits
from semgauge.report.verdicts import verdicts_on

# How far a figure may be from the printed one and still count as reproduced.
PRIOR_TOLERANCE, RELATION_TOLERANCE = 0.002, 0.03
_SCOPE = (
    "That paper, by Viswanathan and Sathya Priya, counts the word pairs on which two sets of word "
    "vectors agree. We start from its published counts, so this checks the statistics and not the "
    "counting."
)


def conceptnet_paper(files: RunFiles) -> Reproduction:
    paper = Reproduction(
        blocks=[
            Heading("The ConceptNet paper"),
            Paragraph(f"The ConceptNet paper is {CONCEPTNET_PAPER}."),
            Paragraph(the_study("GloVe", "Numberbatch")),
        ]
    )
    _add_relations(files, paper)
    _add_priors(files, paper)
    paper.blocks.append(departures("ConceptNet"))
    return paper


def _add_relations(files: RunFiles, paper: Reproduction) -> None:
    ours, theirs = (
        files.table(name).set_index("relation")
        for name in ("conceptnet/relations.tsv", "conceptnet_relations.tsv")
    )
    subject = "the ConceptNet paper's table of relations"
    verdicts = verdicts_on(subject, ours["log_odds_ratio"] - theirs["estimate"], RELATION_TOLERANCE)
    said = [f"{verdict} {_SCOPE}" for verdict in verdicts]
    faults = (
        "The ConceptNet paper tests its log odds ratios against 1, though chance gives 0. "
        f"Against 0, {(ours['p_value'] < 0.05).sum()} of {ours['p_value'].count()} relations have "
        "p below 0.05."
    )
    empty = empty_margins(ours)
    if len(undefined := ours.index[empty != ""]):
        faults += (
            f" It also gives an estimate for {some(undefined)}, whose counts have an empty row or "
            "column, and so no odds ratio."
        )
    table = pd.DataFrame(
        {
            "relation": ours.index,
            "log odds ratio": spanned(ours, "log_odds_ratio", "lower", "upper"),
            "published": spanned(theirs.reindex(ours.index), "estimate", "lower", "upper"),
            "p": ours["p_value"].to_numpy(),
            "note": [fault and f"{fault}: no odds ratio" for fault in empty],
        }
    )
    caption = (
        "Each relation, ours and published, with 95% intervals. The verdict goes by the estimates "
        "that the paper prints, and not by their intervals. p is for a test against 0"
    )
    paper.verdicts += verdicts
    paper.answer += said
    paper.caveats.append(faults)
    paper.blocks += [
        Heading("Its table of relations"),
        *map(Paragraph, [*said, faults]),
        Table(table, caption),
    ]


def _add_priors(files: RunFiles, paper: Reproduction) -> None:
    ours, theirs = (
        files.table(name).set_index("prior")
        for name in ("conceptnet/priors.tsv", "conceptnet_priors.tsv")
    )
    subject = "the ConceptNet paper's table of priors"
    if not (verdicts := verdicts_on(subject, ours[theirs.columns] - theirs, PRIOR_TOLERANCE)):
        return
    said = f"{verdicts[0]} It pools the relations, and starts from the published counts too."
    beside = with_limits(ours.reset_index(), "prior").merge(
        with_limits(theirs.reset_index(), "prior").rename(
            columns={"tau": "published tau", "mu": "published mu"}
        )
    )
    caption = (
        "The pooled result under each prior, ours and published. The verdict goes by the estimates "
        "and by both limits of their 95% intervals"
    )
    paper.verdicts += verdicts
    paper.answer.append(said)
    paper.blocks += [
        Heading("Its table of priors"),
        Paragraph(f"{TAU_AND_MU} {PRIORS}"),
        Paragraph(said),
        Table(beside[["prior", "tau", "published tau", "mu", "published mu"]], caption),
    ]
