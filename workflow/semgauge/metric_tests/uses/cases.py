"""Cases whose right target is known, such as patients with a diagnosis."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from semgauge.annotations.model import Annotations
from semgauge.arrays import Bools, Ints
from semgauge.errors import InputError
from semgauge.io.columns import texts
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.retrieval.collections import Collection
from semgauge.retrieval.term_sets import TermSets

CASES = "cases"
# The dotted headings are a phenopacket's, and the last two of papers HPOA's and GAF's.
_TARGET = ("target", "diagnosis", "disease", "disease id", "diseases.term.id")
_PAPER = ("pmid", "paper", "metaData.externalReferences.id", "reference", "db_reference")
_USE = ("use",)


@dataclass(frozen=True, eq=False)
class Cases:
    names: NDArray[Any]
    terms: TermSets
    answers: Ints  # each one's row among the targets, by which cases are also grouped
    targets: TermSets

    @classmethod
    def of(
        cls,
        files: Sequence[Annotations],
        cases: Collection,
        targets: Collection,
        use: str,
        notices: list[Notice],
    ) -> "Cases":
        """`files` are those of the cases and of the targets."""
        if (uses := _stated(files[0], _USE)) is not None:
            wanted = uses["item"][uses["value"].str.casefold() == use]
            cases = cases.only(pd.Index(cases.names).isin(wanted))
            if not len(cases):
                raise InputError(f"No case has the use {use!r}. Correct the set's `use`.")
        cases = cases.filled(notices)
        answers = _answers(files[0], cases, targets, notices)
        is_cited = _are_cited(files, cases, targets, answers, notices)
        kept = (answers >= 0) & ~is_cited
        if len(set(answers[kept])) < 2:
            raise InputError(
                f"{np.sum(kept)} of {len(cases)} cases are left, with fewer than two targets "
                "between them: nothing to test. See the notices."
            )
        return cls(cases.names[kept], cases.sets[kept], answers[kept], targets.sets)


def without_doubts_of_facts(cases: Annotations) -> Annotations:
    """A column that is read as a case's target or paper is no rival for another role."""
    read = {_column(cases, headings) for headings in (_TARGET, _PAPER, _USE)} - {None}
    left = (
        notice
        for notice in cases.notices
        if cases.column(str(dict(notice.fields).get("heading", ""))) not in read
    )
    return replace(cases, notices=tuple(left))


def _column(annotations: Annotations, headings: Sequence[str]) -> str | None:
    return next(filter(None, map(annotations.column, headings)), None)


def _stated(annotations: Annotations, headings: Sequence[str]) -> pd.DataFrame | None:
    """Each `item` with each `value` that any of its rows has under one of these headings."""
    if (column := _column(annotations, headings)) is None:
        return None
    items = annotations.units["item"].to_numpy()[annotations.rows["unit"]]
    table = pd.DataFrame({"item": items, "value": texts(annotations.rows[column])}, dtype=object)
    return table[table["value"] != ""].drop_duplicates()


def _answers(
    file: Annotations, cases: Collection, targets: Collection, notices: list[Notice]
) -> Ints:
    if (stated := _stated(file, _TARGET)) is None:
        raise InputError("The cases need a column `target`, with each one's right target.")
    stated["row"] = targets.rows_of(stated["value"], CASES, notices)
    rows = stated.groupby("item")["row"].agg(["nunique", "max"]).reindex(cases.names)
    has_one = (rows["nunique"] == 1).to_numpy()
    answers: Ints = np.where(has_one, rows["max"], -1).astype(np.int64)
    _leave_out(cases, ~has_one, "no target or several", notices)
    _leave_out(cases, has_one & (answers < 0), "a target that is unknown or has no terms", notices)
    return answers


def _are_cited(
    files: Sequence[Annotations],
    cases: Collection,
    targets: Collection,
    answers: Ints,
    notices: list[Notice],
) -> Bools:
    """A target's terms may have been copied from the very paper that describes the case."""
    own, cited = (_papers(file) for file in files)
    own = own[own["item"].isin(cases.names)]
    if not cited.empty:
        unchecked = tuple(cases.names[~pd.Index(cases.names).isin(own["item"])])
        if unchecked:
            notices.append(Notice.of(Code.NO_PAPER, CASES, number=len(unchecked), items=unchecked))
    right = pd.DataFrame({"item": cases.names, "target": targets.names[answers]}, dtype=object)
    shared = right[answers >= 0].merge(own).merge(cited.rename(columns={"item": "target"}))
    is_cited: Bools = pd.Index(cases.names).isin(shared["item"])
    _leave_out(cases, is_cited, "a paper that the target's annotations cite", notices)
    return is_cited


def _papers(annotations: Annotations) -> pd.DataFrame:
    """Each `item` with each `paper`: a PubMed id however it is spelt, or any other name."""

    def papers(cell: str) -> list[str]:
        written = re.split(r"[;,|]|(?<=\d)\s+(?=\d)", cell.casefold())
        plain = (one.strip(" []'\"").removesuffix(".0") for one in written)
        return [*re.findall(r"(?:pmid|pubmed)\D*(\d+)", cell.casefold()), *filter(None, plain)]

    if (stated := _stated(annotations, _PAPER)) is None:
        return pd.DataFrame(columns=["item", "paper"], dtype=object)
    return stated.assign(paper=stated.pop("value").map(papers)).explode("paper").dropna()


def _leave_out(cases: Collection, which: Bools, reason: str, notices: list[Notice]) -> None:
    if names := tuple(cases.names[which]):
        notices.append(
            Notice.of(Code.CASES_LEFT_OUT, CASES, number=len(names), reason=reason, items=names)
        )
