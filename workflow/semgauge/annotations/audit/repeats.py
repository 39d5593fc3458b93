"""The audit of keys: a finer one than the item, and a label or files under which items repeat."""

import re
from pathlib import PurePosixPath

import numpy as np
import pandas as pd

from semgauge.annotations.raw import RawTable
from semgauge.annotations.roles.assignment import Assignment
from semgauge.annotations.roles.choices import Choices
from semgauge.annotations.roles.column import Column, share
from semgauge.annotations.roles.hints import Hint, hint
from semgauge.annotations.roles.proofs import REASONS, Proof
from semgauge.arrays import Ints
from semgauge.errors import InputError
from semgauge.io.columns import each, where
from semgauge.io.numbers import whole
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice

_MOST_RUNS = 200
_SPANS_TO_TELL = 100  # by others than the busiest annotator
_ROWS = 50_000  # about so many show whether an unnamed label is a run


def audit_keys(assignment: Assignment) -> None:
    item, term = assignment.of("item"), assignment.of("term")
    if item is None:
        return
    free = [column for column in assignment.free() if column.distinct > 1]
    if not assignment.choices.is_off("run"):
        annotators = [c for c in [assignment.of("annotator")] if c and c.distinct > 1]
        kinds = [c for c in [assignment.of("type")] if c and _names_runs(c)]
        groups = [c for c in [assignment.of("group")] if c and c.distinct > 1]
        for column in (*annotators, *free, *kinds, *groups):
            is_annotator = column in annotators
            if column.distinct <= _MOST_RUNS and _labels_runs(assignment, column, is_annotator):
                if is_annotator:
                    flag = assignment.choices.flag
                    assignment.notices.append(Notice.of(Code.ANNOTATORS_UNITED, "", flag=flag))
                else:
                    assignment.doubt(Code.REPEATED_ITEMS, column)
    if assignment.is_settled("item") and assignment.choices.named.get("item"):
        return
    for column in () if assignment.raw.has_own_reader else free:
        is_key = column.filled.mean() > 0.9 and not column.is_prose
        if is_key and _is_finer(assignment, column, item, term):
            assignment.doubt(Code.FINER_KEY, column, read=item.heading)


def _count(rows: Ints, *columns: Column | None) -> int:
    """Of the combinations of these columns' cells."""
    codes = np.zeros(len(rows), dtype=np.int64)
    for column in filter(None, columns):
        codes = pd.factorize(codes * len(column.cells.categories) + column.cells.codes[rows])[0]
    return int(codes.max(initial=-1)) + 1


def _names_runs(label: Column) -> bool:
    """As seed1 and seed2 do, or gold and pred."""

    def is_run(value: str) -> object:
        is_numbered = hint("run", value) and re.search(r"\d", value)
        return is_numbered or re.fullmatch(r"gold\w*|pred(icted|iction)?", value.casefold())

    return label.distinct > 1 and share(label.values, is_run) > 0.5 and not label.is_prose


def _labels_runs(assignment: Assignment, label: Column, is_annotator: bool) -> bool:
    item, term = assignment.of("item"), assignment.of("term")
    if item is None or label.filled.mean() < 0.5:
        return False
    # Runs give some term under two labels. A term's type or its vocabulary never does.
    if (
        not is_annotator
        and term
        and len(term.cells) - term.distinct > 10
        and term.determines(label)
    ):
        return False
    run = assignment.of("run")  # runs that are named are kept apart already
    is_of_terms = term is not None and term.distinct < len(term.cells) and term.determines(label)
    # An item is in one group. A column so headed may also be the terms' semantic group.
    is_group = label is assignment.of("group") and not is_of_terms
    if is_annotator and _shared_the_work(assignment, item, label):
        return False
    if is_annotator or is_group or label.hint("run") or _names_runs(label):
        key = [item, run, assignment.of("document") if is_group else None]
        rows = np.flatnonzero(label.filled)
        return _count(rows, *key, label) - _count(rows, *key) >= max(1, 0.1 * item.distinct)
    # Whole items, from all over the table.
    rows = np.flatnonzero(item.cells.codes.astype(np.int64) % (1 + len(item.cells) // _ROWS) == 0)
    labels_per_item = _count(rows, item, run, label) / max(_count(rows, item, run), 1)
    if (
        labels_per_item < max(1.75, 0.7 * label.distinct)
        or label.hint("type")
        or label.hint("rank")
    ):
        return False
    site = [item, run, term, *(assignment.of(role) for role in ("start", "spans"))]
    distinct, labelled = _count(rows, *site), _count(rows, *site, label)
    across, within = labelled - distinct, len(rows) - labelled
    is_in_blocks = label.is_in_blocks and item.distinct > 1
    return not is_of_terms and (is_in_blocks or across > max(0.15 * labelled, 5 * within))


def _shared_the_work(assignment: Assignment, item: Column, annotator: Column) -> bool:
    """Two who each read a whole text would begin some of many spans alike, and overlap in more."""
    first = assignment.of("start") or assignment.of("spans")
    last = assignment.of("end") or assignment.of("spans")
    rows = np.flatnonzero(annotator.filled)
    by_others = len(rows) - np.bincount(annotator.cells.codes[rows]).max()
    if first is None or last is None or by_others < _SPANS_TO_TELL:
        return False
    if _count(rows, item, first, annotator) > _count(rows, item, first):
        return False
    columns = {"item": item.cells.codes, "annotator": annotator.cells.codes}
    columns |= {"start": _offsets(first, 0), "end": _offsets(last, -1)}
    spans = pd.DataFrame(columns).iloc[rows].sort_values(["item", "start"])
    before = spans.shift()
    meets = (spans["item"] == before["item"]) & (spans["start"] < before["end"])
    return bool((meets & (spans["annotator"] != before["annotator"])).sum() < 0.01 * by_others)


def _offsets(column: Column, which: int) -> Ints:
    """The first or the last number in each cell, or -1."""
    return each(
        column.cells, lambda cell: whole((re.findall(r"\d+", cell) or [""])[which]), np.int64
    )


def _is_finer(assignment: Assignment, key: Column, item: Column, term: Column | None) -> bool:
    is_named = key.hint("item") >= Hint.WEAK or key.is_like_key
    is_document = bool(is_named and (key.hint("document") or key.hint("sentence")))
    is_hinted = is_document or key.hint("item") >= Hint.WEAK
    if item.determines(key) or (key.is_unique and not is_document):
        return False
    if not is_document:
        repeats = len(key.cells) - key.distinct
        if not (key.determines(item) and (is_hinted or (key.is_like_key and repeats > 3))):
            return False
        is_of_terms = term is not None and term.determines(key)
        if not is_hinted and (is_of_terms or (item.distinct < 3 and not key.is_in_blocks)):
            return False
    if assignment.has_spans:
        is_proven = assignment.reasons.get("start") in (
            REASONS[Proof.MENTION],
            REASONS[Proof.WORDS],
        )
        return not is_proven and _overlap(assignment, key, item)
    # Without spans, the gold standard has the say on what an item is.
    return not (item.item_fit() or (item.hint("item") == Hint.CLEAR and not key.hint("document")))


def _overlap(assignment: Assignment, key: Column, item: Column) -> bool:
    """Whether the parts of an item count their offsets each from their own beginning."""
    column = assignment.of("start") or assignment.of("spans")
    if column is None:
        return False
    starts = _offsets(column, 0)
    table = pd.DataFrame({"item": item.cells.codes, "key": key.cells.codes, "start": starts})
    hulls = table[starts >= 0].groupby(["item", "key"])["start"].agg(["min", "max"])
    hulls = hulls.reset_index().sort_values(["item", "min"])
    follows = hulls["item"].diff() == 0
    overlaps = follows & (hulls["min"] <= hulls["max"].shift())
    return bool(overlaps.sum() >= max(1, 0.2 * follows.sum()))


def audit_files(source: str, raw: RawTable, choices: Choices, *, by_layout: bool) -> list[Notice]:
    """Files over the same items are two runs or two annotators, unless they are named as such."""
    files, items = raw.role("file"), raw.role("item")
    names = files.categories.tolist()
    if len(names) < 2 or by_layout:
        return []
    size = len(items.categories)
    in_runs = raw.role("run").codes.astype(np.int64) * size + items.codes
    pairs = np.unique((in_runs * len(names) + files.codes)[where(items)])
    item, file = np.divmod(pairs, len(names))
    sizes, repeated = np.bincount(file, minlength=len(names)), np.flatnonzero(np.diff(item) == 0)
    twins = pd.DataFrame(
        {"one": file[repeated], "other": file[repeated + 1], "item": item[repeated] % size}
    )
    for (one, other), shared in twins.groupby(["one", "other"])["item"]:
        first, second = PurePosixPath(names[one]), PurePosixPath(names[other])
        if first.parent != second.parent:
            raise InputError(
                f"{source}: {items.categories[shared.iloc[0]]!r} is in both {first} and {second}. "
                "Name the folder of one annotator."
            )
        is_pair = first.with_suffix(".a2") == second and first.suffix == ".a1"
        # A file that was cut into parts may have one item on both sides of the cut.
        is_cut = len(shared) == 1 and min(sizes[one], sizes[other]) > 2
        if not (is_pair or is_cut or choices.is_off("run")):
            fields = {"place": f"{first.name} and {second.name}", "flag": choices.flag}
            return [Notice.of(Code.FILES_UNITED, "", number=len(shared), **fields)]
    return []
