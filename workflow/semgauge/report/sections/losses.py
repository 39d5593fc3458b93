"""Where the systems lose their credit: in which parts, by which ids, and by what mistakes."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from semgauge.inference.estimate import FEW_GROUPS
from semgauge.notices.codes import Code
from semgauge.notices.notice import COLUMNS, summarised
from semgauge.report.drawing import Drawing
from semgauge.report.glossary import KINDS
from semgauge.report.page import Block, Heading, Image, Paragraph, Section, Table, Views
from semgauge.report.sections.mistakes import mistakes_blocks
from semgauge.report.sections.score_tables import breakdown_table, headed, slots_table
from semgauge.scoring.findings import (
    ENOUGH_FOR_A_PART,
    SHARE_FOR_A_PART,
    Tables,
    in_rank_order,
    name_lines,
    of_metric,
    weakest_lines,
    weakest_parts,
)

_WORTH_SAYING = 0.05  # of the predictions
_NAME_HEADINGS = {
    "agree": "names that agree",
    "contradict": "that contradict",
    "unchecked": "not checked",
}


def losses_section(tables: Tables, kinds: Drawing, protocol: Mapping[str, Any]) -> Section:
    metrics = list(tables["systems"]["metric"].unique())
    views = {metric: in_rank_order(of_metric(tables, metric)) for metric in metrics}
    lopsided = _lopsided(tables["notices"])
    commonest, every = mistakes_blocks(tables["matches"], tables["confusions"])
    blocks: list[Block] = [
        Views({metric: _view(metric, own, lopsided) for metric, own in views.items()}),
        Heading("Kinds of mistake"),
        Image(
            kinds,
            "Above, how each prediction stands to its gold annotation; below, how each gold "
            f"annotation stands to its prediction. They are paired by {metrics[0]}, whichever "
            "metric you choose.",
        ),
        *commonest,
    ]
    has_ancestors = bool(protocol["ancestors"] or protocol["propagate"])
    answers = {
        metric: _answer(own, tables["notices"], has_ancestors) for metric, own in views.items()
    }
    section = Section("Mistakes", "Where is credit lost?", blocks=blocks, answer_by_metric=answers)
    section.caveats, section.appendix = lopsided, [every]
    return section


def _lopsided(notices: pd.DataFrame) -> list[str]:
    own = notices[notices["code"] == Code.ONE_PART_HOLDS_MOST.name.lower()]
    return [
        f"{one.problem[0].upper()}{one.problem[1:]}, {one.examples}: {one.action}."
        for one in summarised(own[COLUMNS].itertuples(index=False))
    ]


def _answer(own: Tables, notices: pd.DataFrame, has_ancestors: bool) -> list[str]:
    """For the first system. The section has them all."""
    first = own["systems"]["system"].iloc[0]
    of_first = {name: table[table["system"] == first] for name, table in own.items()}
    sentences = _of_kinds(first, of_first["matches"], has_ancestors)
    sentences += _of_unknown_ids(of_first["matches"], notices)
    if "breakdown" in own:
        sentences += weakest_lines(of_first["breakdown"])
    if len(checks := own.get("name_checks", own["systems"][:0])):
        gains_most = checks["system"][(checks["f1_by_names"] - checks["f1"]).idxmax()]
        sentences += name_lines(checks[checks["system"].isin([first, gains_most])])
    if own["systems"]["system"].nunique() > 1:
        sentences.append("The section on mistakes has every system.")
    return sentences


def _of_kinds(system: str, matches: pd.DataFrame, has_ancestors: bool) -> list[str]:
    predicted, gold = (
        matches["kind"][matches["counts_for"] != other].value_counts(normalize=True)
        for other in ("recall", "precision")
    )
    if predicted.empty:
        return [f"{system} made no prediction that is scored."]
    sentences = [
        f"Of the predictions of {system}, {predicted.get('exact', 0):.0%} are exactly right, and "
        f"they find {gold.get('exact', 0):.0%} of the gold annotations exactly."
    ]
    if has_ancestors:
        sentences.append("Here each term's ancestors count as annotations too, on both sides.")
    explained = set()
    for side, shares in (("its predictions", predicted), ("the gold annotations", gold)):
        for kind, share in shares.drop("exact", errors="ignore")[:1].items():
            meaning = "" if kind in explained else f": {KINDS[str(kind)]}"
            named = f"\u201c{kind}\u201d{meaning}"
            sentences.append(f"Among {side} the commonest mistake, at {share:.0%}, is {named}.")
            explained.add(kind)
    return sentences


def _of_unknown_ids(matches: pd.DataFrame, notices: pd.DataFrame) -> list[str]:
    codes = [code.name.lower() for code in (Code.UNKNOWN_ID, Code.OBSOLETE_ID)]
    predictions = matches[matches["counts_for"] != "recall"]
    is_lost = predictions["predicted_term"].isin(notices["value"][notices["code"].isin(codes)])
    is_lost &= predictions["kind"] != "exact"
    if not is_lost.any() or is_lost.mean() < _WORTH_SAYING:
        return []
    commonest = predictions["predicted_term"][is_lost].mode()[0]
    return [
        f"{is_lost.mean():.0%} of its predictions are wrong with an id that this ontology lacks or "
        f"has made obsolete, most often {commonest}. Those earn no partial credit."
    ]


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
            "keeps the credit that it earns in the whole; but where the parts are types, a pair "
            "earns nothing unless its types agree. A part with no gold annotation has no recall, "
            "and one with no prediction has no precision. The interval of a part with under "
            f"{FEW_GROUPS} items may be too narrow."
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
                f"fewer than {ENOUGH_FOR_A_PART} gold annotations, or under {SHARE_FOR_A_PART:.0%} "
                "of them, are passed over if two parts are larger."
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
            "name with the wrong id. Where a row has both, its id is scored. A name agrees if it "
            "is a label or a synonym of its id's term, and contradicts the id if it is another "
            "term's. A name that the ontology lacks cannot be checked. F1 by names is the score "
            "with each contradicted id replaced by its name's term; the other ids stay, so a "
            "better lookup of names might gain more."
        ),
        Table(
            headed(checks.rename(columns=_NAME_HEADINGS)),
            f"Rows with both a name and an id, and the scores by {metric}",
        ),
    ]
