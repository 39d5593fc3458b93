"""The roles in a table of tokens: the tags, the tokens, and what names their sentences."""

import numpy as np
import pandas as pd

from semgauge.annotations.names import GOLD
from semgauge.annotations.roles.assignment import BY_HEADING, Assignment
from semgauge.annotations.roles.column import Column, share
from semgauge.annotations.roles.given import take_given
from semgauge.annotations.roles.hints import Hint
from semgauge.annotations.tags.scheme import OUTSIDE, is_tag, type_of
from semgauge.annotations.tags.signs import holds_class_numbers, may_hold_tags
from semgauge.annotations.tags.tokens import BLOCK, KEY
from semgauge.arrays import run_starts
from semgauge.errors import InputError
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice

_ROLES = {"term", "text", "item", "document", "group", "annotator", "run"}
_PHRASES = {"NP", "VP", "PP", "ADJP", "ADVP", "SBAR", "PRT", "CONJP", "INTJ", "LST", "UCP"}


def assign_tags(source: str, assignment: Assignment) -> None:
    take_given(source, assignment)
    for role in sorted(assignment.roles.keys() - _ROLES):
        raise InputError(f"{source}: it holds token tags, which have no {role}. Leave that out.")
    if assignment.more_terms:
        raise InputError(f"{source}: it holds token tags. Name one column of them, not several.")
    if "term" not in assignment.roles:
        _assign_tags(assignment)
    free = [
        column for column in assignment.free() if _holds_tokens(column) or not may_hold_tags(column)
    ]
    for role in ("annotator", "group", "document"):
        found = [column for column in free if column.hint(role) == Hint.CLEAR]
        if found and assignment.is_open(role):
            assignment.take(role, found[0].heading, BY_HEADING)
    if assignment.is_open("item") and KEY not in assignment.raw.roles:
        _assign_sentence(assignment, [column for column in free if column in assignment.free()])
    if assignment.is_open("text"):
        _assign_tokens(assignment, [column for column in free if column in assignment.free()])


def _assign_tags(assignment: Assignment) -> None:
    free = assignment.free() or list(assignment.columns.values())
    tagged = list(filter(may_hold_tags, free))
    tagged = [column for column in tagged if not _holds_tokens(column)] or tagged
    numbers = [c for c in free if holds_class_numbers(c) and c.hint("tag") == Hint.CLEAR]
    found = [c for c in tagged if not _holds_phrases(c)] or numbers[-1:] or tagged or free[-1:]
    # conlleval's last two columns are the gold standard's and the system's.
    is_gold = assignment.choices.file == GOLD
    own, other = ("gold", "predicted") if is_gold else ("predicted", "gold")
    chosen = max(
        found[-2:] + found[:-2] if is_gold else found[::-1],
        key=lambda column: column.hint(own) - column.hint(other),
    )
    assignment.take("term", chosen.heading, "it holds token tags")
    for rival in found:
        if not np.array_equal(np.asarray(rival.cells), np.asarray(chosen.cells)):
            assignment.doubt(Code.RIVAL_HEADINGS, rival, role="term", read=chosen.heading)
    only_open = all(tag.startswith("B-") for tag in chosen.values)
    if only_open and KEY in assignment.raw.roles and not assignment.evidence.has_gold:
        assignment.raw.notices.append(Notice.of(Code.TAGS_OR_TERMS, ""))


def _holds_tokens(column: Column) -> bool:
    """Of which, in a short text, many may be I or O."""
    is_first = column.heading == "1" or column.hint("token") == Hint.CLEAR
    return is_first and share(column.values, is_tag) < 0.9


def _holds_phrases(column: Column) -> bool:
    """As CoNLL-2003 has them, before its entities."""
    types = [type_of(tag) for tag in column.values if tag != OUTSIDE and is_tag(tag)]
    return "NP" in types and share(types, _PHRASES.__contains__) > 0.5


def _assign_sentence(assignment: Assignment, free: list[Column]) -> None:
    raw = assignment.raw
    named = [column for column in free if column.hint("sentence key")]
    if raw.row_word == "sentence":  # a record's id is its name, if no other has it
        named += [column for column in free if column.hint("item") >= Hint.WEAK]
        named = [column for column in named if _names_records(assignment, column)]
    elif not named and BLOCK not in raw.roles:
        keys = [c for c in free if c.hint("item") >= Hint.WEAK or c.is_like_key]
        named = [c for c in keys if not c.hint("token") and _stands_in_runs(c)]
        named.sort(key=lambda column: -len(run_starts(column.cells.codes)))
    if named:
        assignment.take("item", named[0].heading, "it names the sentences")


def _names_records(assignment: Assignment, column: Column) -> bool:
    raw = assignment.raw
    within = filter(None, map(assignment.of, ("document", "run", "annotator")))
    keys = pd.DataFrame(dict(enumerate(one.cells.codes for one in (column, *within))))
    records = keys.assign(file=raw.role("file").codes, line=raw.lines).drop_duplicates()
    is_unique = not records.drop(columns="line").duplicated().any()
    return is_unique and bool(column.filled.all()) and not column.is_prose


def _stands_in_runs(column: Column) -> bool:
    """Unlike the number of a row or of a token."""
    return len(run_starts(column.cells.codes)) <= 0.7 * len(column.cells)


def _assign_tokens(assignment: Assignment, free: list[Column]) -> None:
    is_listed = assignment.raw.row_word == "sentence"
    found = [column for column in free if column.hint("token") == Hint.CLEAR]
    if not (found or is_listed):
        found = [c for c in free if c.hint("token") or c.heading.isdecimal()]
        found = [c for c in found if not c.is_numeric and not c.is_prose]
        found.sort(key=lambda column: (not column.is_worded, -column.distinct))
    if found:
        assignment.take("text", found[0].heading, "it holds the tokens")
