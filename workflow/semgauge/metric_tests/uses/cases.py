"""Cases whose right target is known, such as patients with a diagnosis."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from semgauge.annotations.model import Annotations
from semgauge.annotations.names import CASES, TARGETS
from semgauge.arrays import Bools, Ints
from semgauge.errors import InputError
from semgauge.io.columns import texts
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.retrieval.collections import Collection
from semgauge.retrieval.term_sets import TermSets

# The dotted headings are a phenopacket's. For a target, a case's first filled one counts.
_LISTED_DISEASES = "diseases.term.id"
_TARGET = (
    *(f"{word}{end}" for word in ("target", "diagnosis", "disease") for end in (" id", "")),
    _LISTED_DISEASES,
)
_PAPER = (
    *("pmid", "pmids", "pubmed", "pubmed id", "paper", "reference", "references", "db_reference"),
    "metaData.externalReferences.id",
)
_USES = ("design", "confirm")


@dataclass(frozen=True, eq=False)
class Cases:
    names: NDArray[Any]
    written: TermSets  # with any ids that are no terms, if systems are scored against them
    answers: Ints  # each one's row among the targets, by which cases are also grouped
    targets: TermSets

    @cached_property
    def terms(self) -> TermSets:
        return self.written[:, : self.targets.shape[1]]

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
        cases = _of_use(files[0], cases, use, notices).filled(notices)
        answers = _answers(files[0], cases, targets, notices)
        kept = (answers >= 0) & ~_are_cited(files, cases, targets, answers, notices)
        if len(set(answers[kept])) < 2:
            raise InputError(
                f"{np.sum(kept)} of {len(cases)} cases are left, with fewer than two targets "
                "between them: nothing to test. See the notices."
            )
        return cls(cases.names[kept], cases.sets[kept], answers[kept], targets.sets)


def without_doubts_of_facts(cases: Annotations) -> Annotations:
    """A column that is read as a case's target or paper is no rival for another role."""
    read = set(map(cases.column, (*_TARGET, *_PAPER, "use"))) - {None}
    left = (
        notice
        for notice in cases.notices
        if cases.column(str(dict(notice.fields).get("heading", ""))) not in read
    )
    return replace(cases, notices=tuple(left))


def _stated(annotations: Annotations, *headings: str) -> pd.DataFrame:
    """Each `item` with each `value` that any of its rows has under each `heading`."""
    items = annotations.units["item"].to_numpy()[annotations.rows["unit"]]
    tables = [pd.DataFrame(columns=["item", "value", "heading"])]
    for heading in headings:
        if column := annotations.column(heading):
            own = pd.DataFrame({"item": items, "value": texts(annotations.rows[column])})
            tables.append(own[own["value"] != ""].drop_duplicates().assign(heading=heading))
    return pd.concat(tables, ignore_index=True).astype(object)


def _of_use(file: Annotations, cases: Collection, use: str, notices: list[Notice]) -> Collection:
    if not file.column("use"):
        return cases
    stated = _stated(file, "use")
    uses = stated["value"].str.casefold().groupby(stated["item"]).agg("+".join)
    uses = uses.reindex(cases.names)
    _leave_out(cases, ~uses.isin(_USES).to_numpy(), "a use other than design or confirm", notices)
    if not (uses == use).any():
        raise InputError(f"No case has the use {use!r}. Correct the set's `use`.")
    return cases.only((uses == use).to_numpy())


def _answers(
    file: Annotations, cases: Collection, targets: Collection, notices: list[Notice]
) -> Ints:
    if (stated := _stated(file, *_TARGET)).empty:
        raise InputError("The cases need a column `target`, with each one's right target.")
    # A phenopacket's list of diseases, as a cell, does not show which of them are excluded.
    flags = _stated(file, "diseases.excluded")
    denying = flags["item"][flags["value"].str.contains("true", case=False)]
    stated = stated[~((stated["heading"] == _LISTED_DISEASES) & stated["item"].isin(denying))]
    stated = stated[stated["heading"] == stated.groupby("item")["heading"].transform("first")]
    values = stated.assign(value=stated["value"].map(_listed)).explode("value")
    named = values.groupby("item")["value"].agg(["nunique", "first"]).reindex(cases.names)
    has_one, answers = (named["nunique"] == 1).to_numpy(), np.full(len(cases), -1)
    answers[has_one] = targets.rows_of(named["first"][has_one], CASES, notices)
    _leave_out(cases, ~has_one, "no target, several, or an excluded disease", notices)
    _leave_out(cases, has_one & (answers < 0), "a target that is unknown or has no terms", notices)
    return answers


def _listed(cell: str) -> list[str]:
    """A nested list is flattened to a cell like ['a', 'b']."""
    return re.findall(r"'([^']+)'", cell) if cell.startswith("['") else [cell]


def _are_cited(
    files: Sequence[Annotations],
    cases: Collection,
    targets: Collection,
    answers: Ints,
    notices: list[Notice],
) -> Bools:
    """A target's terms may have been copied from the very paper that describes the case."""
    own, cited = map(_papers, files)
    unchecked = tuple(cases.names[~pd.Index(cases.names).isin(own["item"])])
    if cited.empty and not own.empty:
        notices.append(Notice.of(Code.NO_REFERENCES, TARGETS))
    elif unchecked and not cited.empty:
        notices.append(Notice.of(Code.NO_PAPER, CASES, number=len(unchecked), items=unchecked))
    right = pd.DataFrame({"item": cases.names, "target": targets.names[answers]}, dtype=object)
    shared = right[answers >= 0].merge(own).merge(cited.rename(columns={"item": "target"}))
    is_cited: Bools = pd.Index(cases.names).isin(shared["item"])
    _leave_out(cases, is_cited, "a paper that the target's annotations cite", notices)
    return is_cited


def _papers(annotations: Annotations) -> pd.DataFrame:
    """Each `item` with the number of each `paper` in PubMed, however that is spelt."""

    def numbers(cell: str) -> list[str]:
        is_bare = re.fullmatch(r"[\d.\s;,|\[\]']+", cell)
        return re.findall(r"(?<![.\d])\d+" if is_bare else r"(?i)(?:pmid|pubmed)\D*(\d+)", cell)

    stated = _stated(annotations, *_PAPER)
    return stated[["item"]].assign(paper=stated["value"].map(numbers)).explode("paper").dropna()


def _leave_out(cases: Collection, which: Bools, reason: str, notices: list[Notice]) -> None:
    if names := tuple(cases.names[which]):
        notices.append(
            Notice.of(Code.CASES_LEFT_OUT, CASES, number=len(names), reason=reason, items=names)
        )
