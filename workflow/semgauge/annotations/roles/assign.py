"""Give each role its column: first what is given, and then what the values show."""

import re

from semgauge.annotations.layout import ANY_KEY
from semgauge.annotations.roles.assignment import Assignment
from semgauge.annotations.roles.column import Column
from semgauge.annotations.roles.details import assign_details
from semgauge.annotations.roles.evidence import Fit
from semgauge.annotations.roles.given import take_given
from semgauge.annotations.roles.hints import Hint
from semgauge.annotations.roles.items import assign_item
from semgauge.annotations.roles.offsets import OffsetSearch
from semgauge.annotations.roles.terms import GUESS, LEADING, TermSearch, is_plainly_headed
from semgauge.errors import InputError, some
from semgauge.notices.codes import Code


class NoAnnotationsError(InputError):
    """A table in which no terms or no items can be told. In a folder it is some other file."""


def assign(source: str, assignment: Assignment) -> None:
    take_given(source, assignment)
    _assign_terms(assignment)
    if not assignment.raw.has_own_reader:
        offsets = OffsetSearch(assignment)
        offsets.by_own_columns()
        assign_item(assignment, offsets.reserved())
        offsets.by_gold()
    assign_details(assignment)
    raw = assignment.raw
    lacks_terms = "term" not in assignment.roles and not (raw.layout.title or raw.has_own_reader)
    if len(raw.lines) and (
        "item" not in assignment.roles
        or (lacks_terms and (assignment.choices.needs_terms or not assignment.has_spans))
    ):
        raise NoAnnotationsError(
            f"{source}: cannot tell the item and the term among the headings "
            f"{some(map(repr, raw.columns), 30)}. Name them with --item-column and --term-column, "
            "or with --column item=HEADING --column term=HEADING."
        )


def _assign_terms(assignment: Assignment) -> None:
    if assignment.is_open("term"):
        rows = ".".join(
            key for key in "".join(assignment.raw.layout.rows).split(".") if key != ANY_KEY
        )
        free = sorted(assignment.free(), key=lambda column: not column.heading.startswith(rows))
        if assignment.raw.has_own_reader:  # whose mentions may have no terms
            free = [column for column in free if column.holds(Fit.SHAPED)]
        found, reason = TermSearch(free, assignment.choices, assignment.evidence).likeliest()
        if found:
            _take_terms(assignment, found, reason)
    _take_spare(assignment)


def _take_terms(assignment: Assignment, found: list[Column], reason: str) -> None:
    first, *others = found
    # Each row's id may stand under a key of its own kind.
    apart = [c for c in others if c.holds(Fit.SHAPED) and not (c.filled & first.filled).any()]
    apart = [column for column in apart if _says(column) == _says(first)]
    assignment.take("term", [column.heading for column in (first, *apart)], reason)
    if reason == GUESS:
        assignment.doubt(Code.COLUMN_GUESSED, first, role="term")
    siblings = [c for c in others if c not in apart and _stem(c) == _stem(first)]
    if first.heading.isdecimal():
        assignment.more_terms = _ragged_end(assignment, first, [*apart, *siblings])
    elif siblings and first.hint("term"):
        assignment.more_terms = [column.heading for column in siblings]
        assignment.doubt(Code.TERMS_UNITED, siblings[0], read=first.heading)
    for rival in others:
        is_read = rival.heading in assignment.used()
        is_outranked = rival.hint("term") < first.hint("term") or rival.is_worded > first.is_worded
        is_key = rival.heading in LEADING or rival.hint("item") >= Hint.WEAK
        if is_read or is_key or is_outranked or rival.holds(Fit.AKIN):
            continue  # the audit sees to ids of the terms' own kind
        if rival.at(assignment.sample) != first.at(assignment.sample):
            is_plain = is_plainly_headed(rival) and is_plainly_headed(first)
            assignment.doubt(
                Code.RIVAL_HEADINGS, rival, serious=is_plain, role="term", read=first.heading
            )


def _ragged_end(assignment: Assignment, first: Column, others: list[Column]) -> list[str]:
    """With no header, rows of unequal length list as many ids as they have cells."""
    headings = list(assignment.columns)
    later = [assignment.columns[h] for h in headings[headings.index(first.heading) + 1 :]]
    later = [column for column in later if column.values]
    if not later or any(column not in others for column in later):
        return []
    is_ragged = (first.filled & ~later[-1].filled).any()
    return [column.heading for column in later] if is_ragged else []


def _says(column: Column) -> tuple[Hint, Hint]:
    """Whose terms they are."""
    return column.hint("gold"), column.hint("predicted")


def _stem(column: Column) -> str:
    """`term`, for `term 2` and `term_3`."""
    return re.sub(r"[\W_]*\d+\)?$", "", column.heading).casefold()


def _take_spare(assignment: Assignment) -> None:
    """A row may go on with more ids past the last heading, if that is the terms'."""
    raw, term = assignment.raw, assignment.of("term")
    headed = [heading for heading in raw.columns if heading not in raw.spare]
    spare = [assignment.columns[heading] for heading in raw.spare]
    if not (spare and term and headed[-1] in (term.heading, *assignment.more_terms)):
        return
    are_ids = all(one.fitting(Fit.SHAPED) == 1 and one.kinds <= term.kinds for one in spare)
    if are_ids and not any((one.filled & ~term.filled).any() for one in spare):
        assignment.more_terms += [one for one in raw.spare if one not in assignment.more_terms]
