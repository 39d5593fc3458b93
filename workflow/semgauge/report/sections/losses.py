"""Where the systems lose their credit: in which parts, by which ids, and by what mistakes."""

import pandas as pd

from semgauge.inference.estimate import FEW_GROUPS
from semgauge.notices.codes import Code
from semgauge.notices.notice import summarised
from semgauge.report.drawing import Drawing
from semgauge.report.glossary import KINDS
from semgauge.report.page import Block, Heading, Image, Paragraph, Section, Table, Views
from semgauge.report.sections.mistakes import mistakes_blocks
from semgauge.report.sections.score_tables import breakdown_table, headed, slots_table
from semgauge.scoring.findings import (
    ENOUGH_FOR_A_PART,
    Tables,
    in_rank_order,
    name_lines,
    of_metric,
    weakest_lines,
    weakest_parts,
)

_NAME_HEADINGS = {
    "agree": "names that agree",
    "contradict": "that contradict",
    "unchecked": "not checked",
}


def losses_section(tables: Tables, kinds: Drawing) -> Section:
    metrics = list(tables["systems"]["metric"].unique())
    views = {metric: in_rank_order(of_metric(tables, metric)) for metric in metrics}
    lopsided = _lopsided(tables["notices"])
    blocks: list[Block] = [
        Views({metric: _view(metric, own, lopsided) for metric, own in views.items()}),
        Heading("Kinds of mistake"),
        Image(
            kinds,
            "Above, how each prediction stands to its gold annotation; below, how each gold "
            f"annotation stands to its prediction. They are paired by {metrics[0]}.",
        ),
        *mistakes_blocks(tables["matches"], tables["confusions"]),
    ]
    answers = {metric: _answer(own) for metric, own in views.items()}
    return Section(
        "Mistakes",
        "Where is credit lost?",
        blocks=blocks,
        answer_by_metric=answers,
        caveats=lopsided,
    )


def _lopsided(notices: pd.DataFrame) -> list[str]:
    own = notices[notices["code"] == Code.ONE_PART_HOLDS_MOST.name.lower()]
    return [f"O{one.problem[1:]}, {one.examples}: {one.action}." for one in summarised(own)]


def _answer(own: Tables) -> list[str]:
    """For the first system. The section has them all."""
    first = own["systems"]["system"].iloc[0]
    of_first = {name: table[table["system"] == first] for name, table in own.items()}
    sentences = _of_kinds(first, of_first["matches"])
    if "breakdown" in own:
        sentences += weakest_lines(of_first["breakdown"])
    if "name_checks" in own:
        sentences += name_lines(of_first["name_checks"])
    if own["systems"]["system"].nunique() > 1:
        sentences.append("The section on mistakes has the same for each of the others.")
    return sentences


def _of_kinds(system: str, matches: pd.DataFrame) -> list[str]:
    shares = matches["kind"][matches["counts_for"] != "recall"].value_counts(normalize=True)
    if shares.empty:
        return [f"{system} made no prediction that is scored."]
    exact = shares.pop("exact") if "exact" in shares else 0
    sentences = [f"Of the predictions of {system}, {exact:.0%} are exactly right."]
    if len(shares):
        kind, share = shares.index[0], shares.iloc[0]
        sentences.append(
            f"The commonest mistake ({share:.0%}) is \u201c{kind}\u201d: {KINDS[kind]}."
        )
    return sentences


def _view(metric: str, own: Tables, lopsided: list[str]) -> list[Block]:
    blocks: list[Block] = []
    if "slots" in own:
        blocks.append(Table(slots_table(own["slots"]), f"Which slot loses the credit, by {metric}"))
    if len(own.get("breakdown", ())):
        blocks += parts_blocks(own["breakdown"], metric, lopsided)
    if len(own.get("name_checks", ())):
        blocks += _names_blocks(own["name_checks"], metric)
    return blocks


def parts_blocks(parts: pd.DataFrame, metric: str, lopsided: list[str]) -> list[Block]:
    blocks: list[Block] = [
        Heading("Scores by part"),
        Paragraph(
            f"The annotations are parted by {' and by '.join(parts['by'].unique())}, and each "
            "keeps the credit that it earns in the whole. A part with no gold annotation has no "
            "recall, and one with no prediction has no precision. The interval of a part that "
            f"fewer than {FEW_GROUPS} items have may be too narrow."
        ),
        *map(Paragraph, lopsided),
    ]
    if len(weakest := weakest_parts(parts)):
        blocks += [
            Table(
                weakest.rename(columns={"parts": "lowest F1"}),
                f"Each system's weakest parts, by {metric}",
            ),
            Paragraph(
                "That is an order of estimates, and no test: see the intervals below. Parts with "
                f"fewer than {ENOUGH_FOR_A_PART} gold annotations are passed over, if two have "
                "that many."
            ),
        ]
    caption = f"Every part, by {metric}"
    return [*blocks, Table(breakdown_table(parts), caption, folded=len(weakest) > 1)]


def _names_blocks(checks: pd.DataFrame, metric: str) -> list[Block]:
    if not checks[["contradict", "unchecked"]].any(axis=None):
        return [Paragraph("Every name that stands beside an id is a name of that id's term.")]
    return [
        Heading("Names against ids"),
        Paragraph(
            "Some systems write a name beside each id, and a language model may give the right "
            "name with the wrong id. All scores on this page go by the ids. A name agrees if it is "
            "a label or a synonym of its id's term, and contradicts the id if it is another "
            "term's. A name that the ontology lacks cannot be checked. F1 by names is the score "
            "with each contradicted id replaced by its name's term; the other ids stay, so a "
            "better lookup of names might gain more."
        ),
        Table(
            headed(checks.rename(columns=_NAME_HEADINGS)),
            f"Rows with both a name and an id, and the scores by {metric}",
        ),
    ]
