"""The roles that go with an annotation: its polarity, its score, its name and the like."""

import numpy as np

from semgauge.annotations.layout import VALUE
from semgauge.annotations.polarity import NEGATED, Sense, as_flag, is_outright, polarity, sense_of
from semgauge.annotations.polarity_words import AFFIRMING_WORDS, NEGATING_WORDS
from semgauge.annotations.roles.assignment import BY_HEADING, Assignment
from semgauge.annotations.roles.column import Column, is_number, share
from semgauge.annotations.roles.evidence import Fit
from semgauge.annotations.roles.hints import Hint, is_meaningless
from semgauge.arrays import Bools
from semgauge.io.columns import counted, where
from semgauge.io.numbers import reals
from semgauge.io.tables import heading_key
from semgauge.notices.codes import Code

# These may as well be a test's result or a sentiment.
_TWO_EDGED = {"negative", "neg", "positive", "pos", "without"}


def assign_details(assignment: Assignment) -> None:
    _assign_polarity(assignment)
    for role in ("score", "rank"):
        _assign_number(assignment, role)
    # In a format with a reader of its own, an attribute named `text` is not the mention.
    of_tables = () if assignment.raw.has_own_reader else ("text", "context", "type", "group")
    for role in (*of_tables, "annotator"):
        plain = [column for column in assignment.free() if column.hint(role) == Hint.CLEAR]
        plain = [column for column in plain if role != "text" or not column.holds(Fit.AKIN)]
        # A record's entries have their own type and mention, and it has their context.
        plain.sort(key=lambda column: column.heading.count(".") * (1 if role == "context" else -1))
        if plain and assignment.is_open(role):
            assignment.take(role, plain[0].heading, BY_HEADING)
        if role == "text" and assignment.has_spans and assignment.is_open("context"):
            for column in [one for one in plain if one in assignment.free() and one.is_prose][-1:]:
                assignment.take("context", column.heading, BY_HEADING)
    if not assignment.raw.has_own_reader:
        _assign_label(assignment)


def negates(column: Column) -> bool:
    return any(polarity(column.heading, value) == NEGATED for value in _all_values(column))


def states_polarity(column: Column) -> bool:
    """A heading such as `status` may stand over anything, so there the values must bear it out."""
    sense, values = sense_of(column.heading), _all_values(column)
    if is_outright(column.heading):
        return True
    if sense is Sense.QUALIFIES:
        return negates(column)
    words = set(map(heading_key, values))
    if sense in (Sense.DENIES, Sense.AFFIRMS):
        flags = [v for v in values if as_flag(v) is not None or v in ("-1", "+1", "-", "+")]
        # Beside ticks alone, a blank may mean no or may mean nothing.
        are_ticks = sense is Sense.AFFIRMS and all(map(as_flag, flags)) and not column.filled.all()
        if flags and 2 * len(flags) >= len(column.answers) and not are_ticks:
            return True
    if sense is not Sense.NONE:
        return not NEGATING_WORDS.isdisjoint(words)
    is_plain = words & NEGATING_WORDS - _TWO_EDGED or (
        words & _TWO_EDGED and column.heading.isdecimal()
    )
    return bool(is_plain) and words <= NEGATING_WORDS | AFFIRMING_WORDS | {"", "na", "none"}


def _all_values(column: Column) -> list[str]:
    """A rare one may be missing from a sample. Under no such heading, polarity has few."""
    if sense_of(column.heading) is Sense.NONE and column.distinct > len(column.values):
        return []
    return list(filter(None, counted(column.cells)))


def _bears_on_terms(assignment: Assignment, column: Column) -> bool:
    """A tool may put polarity in an entry of its own, beside the one with the term."""
    term = assignment.of("term")
    return term is None or not negates(column) or bool((_negated_rows(column) & term.filled).any())


def _assign_polarity(assignment: Assignment) -> None:
    if not assignment.is_open("negated") or "affirmed" in assignment.roles:
        return
    stating = list(filter(states_polarity, assignment.free()))
    stating = [c for c in stating if is_outright(c.heading) or _bears_on_terms(assignment, c)]
    stating.sort(key=lambda column: (not is_outright(column.heading), not negates(column)))
    if not stating:
        return
    first, *others = stating
    # Attributes each mark their own annotations, and any of them negates.
    together = stating if assignment.raw.has_own_reader else [first]
    assignment.take("negated", [column.heading for column in together], "it states polarity")
    for rival in () if assignment.raw.has_own_reader else others:
        if not np.array_equal(_negated_rows(first), _negated_rows(rival)):
            is_plain = is_outright(first.heading) and is_outright(rival.heading)
            assignment.doubt(
                Code.RIVAL_HEADINGS, rival, serious=is_plain, role="negated", read=first.heading
            )
        assignment.ignored.add(rival.heading)


def _negated_rows(column: Column) -> Bools:
    return where(column.cells, lambda value: polarity(column.heading, value) == NEGATED)


def _assign_number(assignment: Assignment, role: str) -> None:
    if not assignment.is_open(role):
        return
    free = assignment.free()
    found = [column for column in free if column.hint(role) == Hint.CLEAR]
    reason = BY_HEADING
    if not found and not assignment.raw.has_own_reader and not assignment.more_terms:
        numbers = [
            c for c in free if share(c.answers, is_number) > 0.5 and not c.hint("not a score")
        ]
        found = [column for column in numbers if column.hint(role)]
        if not found and role == "score":
            found, reason = [c for c in numbers if _holds_scores(assignment, c)], "it holds scores"
        found = found[:1] if len(found) == 1 or assignment.raw.layout.header is False else []
    found.sort(key=lambda column: (-column.heading.count("."), heading_key(column.heading) != role))
    if found:
        assignment.take(role, found[0].heading, reason)
    for rival in found[1:]:
        is_beside = rival.heading.count(".") == found[0].heading.count(".")
        if is_beside and rival.at(assignment.sample) != found[0].at(assignment.sample):
            assignment.doubt(Code.RIVAL_HEADINGS, rival, role=role, read=found[0].heading)


def _holds_scores(assignment: Assignment, column: Column) -> bool:
    """Whole numbers may be ranks, counts or flags, and are left for the user to name."""
    values = reals([value for value in column.values if is_number(value)])
    if (values > 1).any() and column.holds(Fit.KNOWN):  # codes, such as ICD-9's 401.9
        return False
    if assignment.raw.layout.header is False:
        is_third = assignment.choices.expects_scores and column.heading == "3"
        is_written_so = any(is_number(v) and not v.lstrip("-").isdigit() for v in column.answers)
        return is_third or is_written_so or bool((values == 1).all())
    if column.heading.rpartition(".")[2] == VALUE and "*" in "".join(assignment.raw.layout.rows):
        return True  # as in {term: score}
    is_unit = bool(((values >= 0) & (values <= 1)).all() and (values % 1).any())
    return is_unit and (column.distinct > 1 or is_meaningless(column.heading))


def _assign_label(assignment: Assignment) -> None:
    """A name stands in where a row has no id, so a type or a second id must not pass for one."""
    term = assignment.of("term")
    if not assignment.is_open("label") or term is None:
        return

    def is_label(column: Column) -> bool:
        is_named = column.hint("label") >= Hint.WEAK or column.hint("term") == Hint.CLEAR
        if not is_named or column.hint("gold") > term.hint("gold") or column.is_numeric:
            return False
        if column.heading.count(".") < term.heading.count(".") or column.holds(Fit.SHAPED):
            return False
        if term.hint("predicted") > column.hint("predicted") and not _goes_with(column, term):
            return False
        return 2 * column.distinct > term.distinct or column.holds_names

    found = sorted(filter(is_label, assignment.free()), key=lambda column: -column.hint("label"))
    if found:
        assignment.take("label", found[0].heading, BY_HEADING)


def _goes_with(names: Column, ids: Column) -> bool:
    """Beside a prediction, `label` may be the gold standard's."""
    return not (names.filled & ~ids.filled).any() or names.hint("label") == Hint.CLEAR
