"""Fill a flat table's roles from the columns that they were given, under its layout's rules."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import reduce
from itertools import accumulate

import numpy as np
import pandas as pd

from semgauge.annotations.layout import FILE
from semgauge.annotations.names import ROLES
from semgauge.annotations.polarity import AFFIRMED, NEGATED, polarity
from semgauge.annotations.raw import RawTable, document_name, stem_of
from semgauge.annotations.roles.assignment import TEMPLATE_PART, Assignment
from semgauge.annotations.roles.choices import matching
from semgauge.annotations.roles.evidence import says_nothing
from semgauge.arrays import Bools
from semgauge.io.columns import (
    choose,
    coded,
    column_of,
    constant,
    counted,
    each,
    parts,
    recode,
    texts,
    where,
)
from semgauge.io.numbers import whole
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice

_OF_THE_ITEM = (
    *("file", "item", "namespace", "group", "document", "part", "context", "annotator", "run"),
)


def cast(assignment: Assignment) -> RawTable:
    raw, layout = assignment.raw, assignment.raw.layout
    roles = {role: cells for role, cells in raw.roles.items() if role not in ROLES}
    roles |= {role: _cells(assignment, role, names) for role, names in assignment.roles.items()}
    taken = {role: " or ".join(names) for role, names in assignment.roles.items()}
    if raw.has_own_reader:
        taken = {role: heading for role, heading in taken.items() if heading != f"({role})"}
    raw = replace(raw, roles=roles, taken=taken, notices=[*raw.notices, *assignment.notices])
    if not raw.has_own_reader:  # so far these are the files that hold no row
        is_by_file = assignment.roles.get("item", (FILE,))[-1:] == (FILE,)
        raw.items = list(map(stem_of, raw.items)) if is_by_file and assignment.in_folder else []
        if assignment.roles.get("item") == (FILE,):
            raw.items += map(stem_of, raw.role("file").categories)
    if (nans := raw.nans.get(taken.get("term", ""))) is not None:
        roles["nan"] = coded(nans.astype(np.int8), ["", "yes"])
    if layout.slots:
        raw.slots = tuple(h for slot in layout.slots for h in matching(slot, list(raw.columns))[:1])
        roles["underscored"] = constant("", len(raw.lines))
    if "affirmed" in roles:
        roles["negated"] = roles.pop("affirmed")
    if "term" in roles and not layout.slots:
        roles["term"] = _without_float_ends(roles["term"])
    _join_document(raw)
    _settle_offsets(raw)
    if not assignment.choices.is_off("negated"):
        _negate(raw)
    raw = _leave_out(_with_more_terms(raw, assignment.more_terms))
    return _without_overlong(
        raw, [h for h in raw.spare if h not in assignment.more_terms], assignment
    )


def without_unseen(raw: RawTable) -> RawTable:
    """Unlike rows that are left out, these do not even show that their item was seen."""
    if not (unseen := raw.meeting(raw.layout.not_seen)).any():
        return raw
    notice = Notice.of(Code.ROWS_LEFT_OUT, "", int(unseen.sum()), layout=raw.format)
    return replace(raw.at(np.flatnonzero(~unseen)), notices=[*raw.notices, notice])


def _cells(assignment: Assignment, role: str, names: Sequence[str]) -> pd.Categorical:
    def one(name: str) -> pd.Categorical:
        if name not in assignment.columns and TEMPLATE_PART.search(name):
            return _filled_in(name, assignment.raw.columns)
        if role == "context" and name in assignment.raw.untrimmed:
            return assignment.raw.untrimmed[name]
        cells = assignment.column(name).cells
        if role in ("negated", "affirmed"):
            return _polarities(name if role == "negated" else "present", cells)
        return cells

    def either(first: pd.Categorical, second: pd.Categorical) -> pd.Categorical:
        is_first = where(first, AFFIRMED.__ne__) if role == "negated" else where(first)
        return choose(is_first, first, second)

    return reduce(either, map(one, names))


def _polarities(heading: str, cells: pd.Categorical) -> pd.Categorical:
    zero = ("0", "0.0") if not {"-1", "-1.0"}.isdisjoint(cells.categories) else ()  # as in cTAKES
    return recode(cells, lambda value: AFFIRMED if value in zero else polarity(heading, value))


def _without_float_ends(terms: pd.Categorical) -> pd.Categorical:
    """pandas writes a column of whole numbers with a gap in it as 7157.0. ICD-9's 250.0 stays."""
    used = [cell for cell in counted(terms) if not says_nothing(cell)]
    are_floats = all(re.fullmatch(r"\d+\.0", cell) for cell in used)
    if are_floats and any(len(cell) > len("250.0") for cell in used):
        return recode(terms, lambda cell: cell.removesuffix(".0"))
    return terms


def _filled_in(template: str, columns: Mapping[str, pd.Categorical]) -> pd.Categorical:
    """Empty unless all its cells are filled."""
    before, first, *rest = TEMPLATE_PART.split(template)
    cells = columns[first]
    for joint, heading in zip(rest[:-1:2], rest[1::2], strict=True):
        cells = _paired(cells, joint, columns[heading])
    return recode(cells, lambda cell: cell and before + cell + rest[-1])


def _paired(first: pd.Categorical, joint: str, second: pd.Categorical) -> pd.Categorical:
    """Empty unless both are filled."""
    (codes, firsts), (other_codes, seconds) = parts(first), parts(second)
    filled = where(first) & where(second)
    keys = np.where(filled, codes.astype(np.int64) * len(seconds) + other_codes, -1)
    picked, distinct = pd.factorize(keys)
    pairs = (divmod(key, len(seconds)) for key in distinct.tolist())
    return coded(picked, (f"{firsts[a]}{joint}{seconds[b]}" if a >= 0 else "" for a, b in pairs))


def _join_document(raw: RawTable) -> None:
    """An item's name may mean one thing only within its document, or within its namespace."""
    roles = raw.roles
    if "document" in roles and "item" in roles:
        roles["document"], roles["part"] = recode(roles["document"], document_name), roles["item"]
        roles.setdefault("group", roles["document"])
        both = _paired(roles["document"], "/", roles["part"])
        if len(np.unique(both.codes)) > len(np.unique(roles["part"].codes)):
            roles["item"] = both
    if "namespace" in roles and "item" in roles and len(roles["namespace"].categories) > 1:
        item, both = roles["item"], _paired(roles["namespace"], ":", roles["item"])
        rows = np.unique(both.codes, return_index=True)[1]
        is_shared = np.bincount(item.codes[rows], minlength=len(item.categories)) > 1
        roles["item"] = choose(is_shared[item.codes] & where(both), both, item)


def _settle_offsets(raw: RawTable) -> None:
    roles = raw.roles
    if "length" in roles and "start" in roles:
        starts, lengths = (each(roles[name], whole, np.int64) for name in ("start", "length"))
        codes, ends = pd.factorize(np.where(np.minimum(starts, lengths) < 0, -1, starts + lengths))
        roles["end"] = coded(codes, (str(end) * (end >= 0) for end in ends.tolist()))
    if ("start" in roles) != ("end" in roles):
        roles.pop("start", None), roles.pop("end", None)
    if raw.layout.offsets == "utf-16" and roles.keys() >= {"start", "context"}:
        _count_characters(raw)


def _count_characters(raw: RawTable) -> None:
    """From UTF-16 units, of which a character past U+FFFF takes two."""
    roles, item = raw.roles, raw.role("item")
    owners = raw.role("file").codes.astype(np.int64) * len(item.categories) + item.codes
    offsets = {role: each(roles[role], whole, np.int64) for role in ("start", "end")}
    wide = np.flatnonzero(where(roles["context"], lambda text: text and max(text) > "\uffff"))
    documents = dict(zip(owners[wide].tolist(), texts(roles["context"])[wide], strict=True))
    rows_of = pd.Series(owners).groupby(owners).indices
    for owner, text in documents.items():
        units, rows = [0, *accumulate(1 + (mark > "\uffff") for mark in text)], rows_of[owner]
        for values in offsets.values():
            values[rows] = np.where(values[rows] < 0, -1, np.searchsorted(units, values[rows]))
    for role, values in offsets.items():
        roles[role] = choose(values >= 0, column_of(list(map(str, values.tolist()))), roles[role])


def _negate(raw: RawTable) -> None:
    layout, roles = raw.layout, raw.roles
    if not (layout.negate or layout.negate_unless_affirmed):
        return
    negated = raw.meeting(layout.negate) | where(raw.role("negated"), NEGATED.__eq__)
    if (unless := raw.meeting(layout.negate_unless_affirmed)).any():
        item, term = raw.role("item"), raw.role("term")
        pairs = item.codes.astype(np.int64) * len(term.categories) + term.codes
        negated |= unless & ~np.isin(pairs, pairs[~(unless | negated)])
    stated = roles.get("negated", constant(AFFIRMED, len(negated)))
    roles["negated"] = choose(negated, constant(NEGATED, len(negated)), stated)


def _with_more_terms(raw: RawTable, headings: Sequence[str]) -> RawTable:
    """A row for each of a row's columns of terms."""
    if not headings:
        return raw
    columns = [raw.roles["term"], *(raw.columns[heading] for heading in headings)]
    filled = np.column_stack([np.ones(len(raw.lines), dtype=bool), *map(where, columns[1:])])
    rows, which = np.nonzero(filled)
    raw = raw.at(rows)
    raw.roles["term"] = column_of(np.column_stack(list(map(texts, columns)))[rows, which])
    if "label" in raw.roles:  # it is the first term's
        raw.roles["label"] = choose(which == 0, raw.roles["label"], constant("", len(rows)))
    return raw


def _leave_out(raw: RawTable) -> RawTable:
    """A row that is left out still shows that its item was seen, and may hold its text."""
    if not (out := raw.meeting(raw.layout.leave_out)).any():
        return raw
    if count := int((out & where(raw.role("term"))).sum()):
        raw.notices.append(Notice.of(Code.ROWS_LEFT_OUT, "", count, layout=raw.format))
    for role in raw.roles.keys() - _OF_THE_ITEM:
        raw.roles[role] = choose(out, constant("", len(out)), raw.roles[role])
    keys = pd.DataFrame({role: raw.role(role).codes for role in _OF_THE_ITEM})
    order = np.argsort(out, kind="stable")
    is_new = np.empty(len(out), dtype=bool)
    is_new[order] = ~keys.iloc[order].duplicated().to_numpy()
    return raw.at(np.flatnonzero(~out | is_new))


def _without_overlong(raw: RawTable, spare: Sequence[str], assignment: Assignment) -> RawTable:
    if not spare:
        return raw
    filled = np.column_stack([where(raw.columns[heading]) for heading in spare])
    overlong = filled.any(axis=1) & ~_only_ends_long(raw, spare, assignment)
    width, rows = len(raw.columns) - len(raw.spare), np.flatnonzero(overlong).tolist()
    raw.faults += [
        f"{raw.place(row)}: {spare[np.flatnonzero(filled[row])[-1]]} cells under {width} "
        "headings. Quote cells that hold the separator, or add the missing heading."
        for row in rows
    ]
    if rows:
        place = raw.place(rows[0])
        raw.notices.append(Notice.of(Code.ROWS_TOO_LONG, "", number=len(rows), place=place))
    raw.columns = {heading: cells for heading, cells in raw.columns.items() if heading not in spare}
    return raw.at(np.flatnonzero(~overlong))


def _only_ends_long(raw: RawTable, spare: Sequence[str], assignment: Assignment) -> Bools:
    """An unquoted separator shifts what follows it. Where the term stands in its place, and nothing
    after it is read or holds an id, the row is sound.
    """
    headings, term = [h for h in raw.columns if h not in raw.spare], assignment.of("term")
    after = (
        headings[headings.index(term.heading) + 1 :] if term and term.heading in headings else []
    )
    if not after or not set(after).isdisjoint(assignment.used()):
        return np.zeros(len(raw.lines), dtype=bool)
    with_ids = [where(raw.columns[h], assignment.evidence.fit) for h in (*after, *spare)]
    sound: Bools = where(raw.roles["term"], assignment.evidence.fit) & ~np.any(with_ids, axis=0)
    return sound
