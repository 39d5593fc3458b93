"""What reproduced and what did not."""

import pandas as pd

from semgauge.report.page import Block, Paragraph, Section, Table
from semgauge.report.run_files import RunFiles
from semgauge.report.sections.conceptnet_paper import conceptnet_paper
from semgauge.report.sections.ontology_paper import ontology_paper
from semgauge.report.verdicts import Verdict


def reproduction_section(files: RunFiles) -> Section:
    """Its answer is empty if the run has no part of either paper."""
    papers = []
    if "robustness/metrics.tsv" in files:
        papers.append(ontology_paper(files))
    if (
        "conceptnet/priors.tsv" in files
        and files.json("conceptnet/analysis.json")["counts"] == "published"
    ):
        papers.append(conceptnet_paper(files))
    verdicts = [verdict for paper in papers for verdict in paper.verdicts]
    section = Section("The papers", "What does the ontology paper's test show on these data?")
    if verdicts:
        section.question = "What reproduced, and what did not?"
        section.answer.append(_tally(verdicts))
        section.blocks += _overview(verdicts)
    for paper in papers:
        section.answer += paper.answer
        section.caveats += paper.caveats
        section.blocks += paper.blocks
    return section


def _tally(verdicts: list[Verdict]) -> str:
    failed = [verdict.subject for verdict in verdicts if not verdict.reproduces]
    if not failed:
        return "Every published table that this run repeats is reproduced, within its tolerance."
    return (
        f"Published tables are reproduced in {len(verdicts) - len(failed)} of {len(verdicts)} "
        f"comparisons. Outside the tolerance: {'; '.join(failed)}."
    )


def _overview(verdicts: list[Verdict]) -> list[Block]:
    table = pd.DataFrame(
        [(v.title, v.outcome, f"{v.largest_gap:.4f}", v.tolerance, v.figures) for v in verdicts],
        columns=["table", "verdict", "largest gap", "tolerance", "figures compared"],
    )
    rule = (
        "A published table reproduces if each of its figures is within a tolerance of ours. The "
        "tolerances are our own, and were set with the results known, so go by the gaps too. A "
        "verdict is about the numbers "
        "alone: the text beside each table says what they cover, and what follows from them."
    )
    return [Paragraph(rule), Table(table, "The verdicts")]
