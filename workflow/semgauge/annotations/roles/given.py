"""The roles that need no inference: the user's, the layout's, and those of a format's reader."""

from dataclasses import replace

from semgauge.annotations.layout import FILE, FOLDER, RECORD
from semgauge.annotations.names import OFF, ROLES
from semgauge.annotations.roles.assignment import (
    BY_FORMAT,
    BY_LAYOUT,
    BY_USER,
    TEMPLATE_PART,
    Assignment,
)
from semgauge.annotations.roles.choices import heading_for, matching, parts_of
from semgauge.annotations.roles.evidence import Fit
from semgauge.errors import InputError, some, suggest
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice

# These belong to a record, and not to its entries.
_OUTER = ("item", "context", "group", "document", "annotator", "run")
_RIVALS = {"spans": ("start", "end", "length"), "start": ("spans",), "length": ("end",)}


def take_given(source: str, assignment: Assignment) -> None:
    raw = assignment.raw
    off = {role: names for role, names in raw.layout.columns.items() if names == (OFF,)}
    choices = assignment.choices = replace(
        assignment.choices, named={**off, **assignment.choices.named}
    )
    for role, names in choices.named.items():
        if role == "ignore":
            assignment.ignore([heading_for(name, list(raw.columns)) or name for name in names])
        elif not choices.is_off(role):
            _take_named(source, assignment, role, names)
    named = set(assignment.used())
    barred = {rival for role in assignment.roles for rival in _RIVALS.get(role, ())}
    if choices.is_off("start") or choices.is_off("spans"):
        barred |= {"start", "end", "length", "spans"} if raw.has_own_reader else {"end", "length"}
    for role, names in raw.layout.columns.items():
        found = [one for name in names if (one := _in_layout(assignment, name))]
        if assignment.is_open(role) and role not in barred:
            if free := [one for one in found if one not in named or role == "group"]:
                assignment.take(role, free, BY_LAYOUT)
            elif role in ("item", "term") and names and choices.layout and not found:
                _require_layouts_column(source, assignment, role, names)
    if assignment.reasons.get("term") == BY_LAYOUT:
        assignment.more_terms = [
            h for n in raw.layout.more_terms if (h := _in_layout(assignment, n))
        ]
    for role in raw.roles.keys() & set(ROLES) - barred:
        if assignment.is_open(role):
            assignment.take(role, f"({role})", BY_FORMAT)
    if "term_from" in raw.roles and assignment.reasons.get("term") == BY_FORMAT:
        assignment.ignored.update(raw.roles["term_from"].categories)
    for name in () if raw.layout.title else raw.layout.ruled:  # a known format may lack some
        if not raw.heading_for(name):
            notice = Notice.of(Code.NO_SUCH_COLUMN, "", named=name, headings=tuple(raw.columns))
            assignment.notices.append(notice._replace(serious=False))
    assignment.ignore([*raw.layout.ignore, *raw.layout.ruled, *raw.slots])
    if (out := raw.meeting(raw.layout.leave_out)).any():  # what only these rows have has no bearing
        assignment.ignored.update(c.heading for c in assignment.free() if not c.filled[~out].any())


def _take_named(source: str, assignment: Assignment, role: str, names: tuple[str, ...]) -> None:
    raw, is_own = assignment.raw, role in assignment.choices.own
    headings = list(raw.columns)
    # A number that is given for every file is meant for those whose columns have an order.
    is_fixed = raw.has_own_reader or (raw.layout.title and raw.row_word == "record")
    is_composed = any(map(TEMPLATE_PART.search, raw.layout.columns.get(role, ())))
    for numbers in (False, is_own or not (is_fixed or is_composed)):
        for name in names:
            parts = parts_of(name, headings) if role == "term" else [name]
            found = [_named(assignment, role, part, numbers=numbers) for part in parts]
            if all(found):
                assignment.take(role, str(found[0]), BY_USER)
                assignment.more_terms += map(str, found[1:])
                return
    if role == "term" and raw.layout.slots:
        advice = suggest(names[0], raw.layout.slots)
        raise InputError(f"{source}: a {raw.format} table has no column {names[0]!r}. {advice}")
    if is_own and len(raw.lines):
        raise InputError(
            f"{source}: there is no column {names[0]!r} for the {role}. "
            f"The headings are {some(map(repr, headings), 30) or OFF}."
        )


def _named(assignment: Assignment, role: str, name: str, *, numbers: bool) -> str | None:
    raw = assignment.raw
    if name in (FILE, FOLDER, RECORD):
        return name
    found = matching(name, list(raw.columns))
    if name.isdecimal():  # and not a place in a list, such as label.2
        found = [heading for heading in found if heading == name]
    if len(found) > 1 and raw.row_word == "record" and role not in _OUTER:
        found.sort(key=lambda heading: -heading.count("."))
        if role == "term":
            found.sort(key=lambda heading: not assignment.columns[heading].holds(Fit.SHAPED))
    elif len(found) > 1 and found[0] != name and "." not in found[1]:
        raise InputError(f"Two columns are headed {name!r}. Rename one, or give its number.")
    if not found and raw.has_own_reader and name.lower() in raw.roles.keys() & set(ROLES):
        return f"({name.lower()})"
    is_number = numbers and name.isdecimal()
    return found[0] if found else heading_for(name, list(raw.columns)) if is_number else None


def _in_layout(assignment: Assignment, name: str) -> str | None:
    """With its headings spelt as the file has them."""
    headings = list(assignment.columns)
    if name in (FILE, FOLDER, RECORD) or name in headings:
        return name
    if name[1:-1] in assignment.raw.roles and name[0] == "(":
        return name
    if parts := TEMPLATE_PART.findall(name):
        found = {part: heading_for(part, headings, numbers=False) for part in parts}
        is_whole = all(found.values())
        return TEMPLATE_PART.sub(lambda part: f"{{{found[part[1]]}}}", name) if is_whole else None
    heading = assignment.raw.heading_for(name)
    # Where records stand at several depths, `id` is a record's own, and never that of an entry.
    is_own = assignment.raw.layout.records and "." not in name
    return None if is_own and "." in str(heading) else heading


def _require_layouts_column(
    source: str, assignment: Assignment, role: str, names: tuple[str, ...]
) -> None:
    has_entries = any(map(len, (column.values for column in assignment.free())))
    rows = assignment.raw.layout.row_path
    if has_entries and not (rows and role == "term" and matching(rows, list(assignment.columns))):
        raise InputError(
            f"{source}: the layout takes the {role} from {names[0]!r}, and there is no such "
            f"column. The headings are {some(map(repr, assignment.columns), 30)}."
        )
