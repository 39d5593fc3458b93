"""The column of the terms: the one that holds ids of the ontology, or of the gold standard's kind.

Nothing here asks which of two columns would score better, since a copy of the gold standard would.
"""

from collections.abc import Callable, Iterator, Sequence

from semgauge.annotations.layout import KEY, VALUE
from semgauge.annotations.polarity import Sense, sense_of
from semgauge.annotations.roles.assignment import BY_HEADING
from semgauge.annotations.roles.choices import Choices, matching
from semgauge.annotations.roles.column import Column
from semgauge.annotations.roles.evidence import Evidence, Fit
from semgauge.annotations.roles.hints import Hint

GUESS = "nothing else could be the term"
LEADING = ("1", KEY)  # the first column of a table with no header, and a mapping's keys
_OTHER_NUMBERS = ("item", "start", "end", "length", "score", "rank", "run")

Sign = tuple[Callable[[Column], object], str]  # a test, and what passing it shows


class TermSearch:
    def __init__(self, columns: Sequence[Column], choices: Choices, evidence: Evidence) -> None:
        self._columns, self._choices, self._evidence = columns, choices, evidence
        self._plain = [column for column in columns if column.hint("term") == Hint.CLEAR]

    def likeliest(self) -> tuple[list[Column], str]:
        """Those that the strongest sign picks out, the preferred one first; and that sign."""
        for test, reason in self._signs():
            if found := list(filter(test, self._columns)):
                terms = [column for column in found if not self._is_item(column)] or found
                return sorted(terms, key=self._preference), reason
        return [], ""

    def _signs(self) -> Iterator[Sign]:
        evidence = self._evidence
        if evidence.knows_terms and not self._is_plain_one_foreign():
            whose = "the ontology's" if evidence.ontology else "the gold standard's"
            yield (lambda c: self._holds(c, Fit.AKIN)), f"it holds ids of {whose} kind"
        yield (lambda c: _is_hinted(c) and _holds_codes(c)), "it holds ids, and its heading fits"
        yield self._has_names_beside, "it holds the ids of the names beside it"
        # A system may have found nothing, but a gold standard will not be empty.
        may_be_empty = evidence.has_gold or not any(
            self._holds(c, Fit.SHAPED) for c in self._columns
        )
        yield (lambda c: c in self._plain and (c.values or may_be_empty)), BY_HEADING
        if not self._choices.needs_terms:
            return
        if [column.heading for column in self._columns] == [KEY, VALUE]:
            yield (lambda c: c.heading == VALUE), "it is what each key maps to"
        yield self._holds_known_numbers, "its numbers are like the known ids"
        yield (lambda c: _is_hinted(c) and c.holds_names), "it holds terms' names"
        if not any(column.holds_names for column in self._columns):
            yield (lambda c: self._holds(c, Fit.SHAPED)), "it holds ids"
        yield (lambda c: c.hint("term") == Hint.WEAK), "its heading fits"
        yield (lambda c: c.hint("label") >= Hint.WEAK), "it is headed as terms' names are"
        yield (lambda c: c.holds_names and not self._is_item(c)), "it holds terms' names"
        yield self._is_slot, "it is the first slot"
        yield (lambda c: self._may_be_terms(c) and c.fitting(Fit.AKIN)), GUESS
        yield (lambda c: _is_hinted(c) and not c.is_numeric), GUESS
        yield (lambda c: self._is_loose_number(c) and c is not self._columns[0] and c.kinds), GUESS
        if len(self._columns) == 2:
            yield (lambda c: not c.answers), "it is empty, as if nothing was found"
            if any(map(self._is_item, self._columns)):
                yield (lambda c: not self._is_item(c)), "the other column holds the items"

    def _is_plain_one_foreign(self) -> bool:
        """Whether the column that is headed as the terms holds other ids or no answers, while the
        known ids stand under no such heading. Those may then be the gold standard's.
        """
        fitting = [column for column in self._columns if self._holds(column, Fit.AKIN)]
        if any(column.hint("term") >= Hint.WEAK for column in fitting):
            return False
        is_system, are_golds = self._evidence.has_gold, all(one.hint("gold") for one in fitting)
        for column in self._plain:
            is_beside = all(one.heading.count(".") == column.heading.count(".") for one in fitting)
            if column.holds(Fit.SHAPED) or (
                is_system and is_beside and (are_golds or not column.answers)
            ):
                return True
        return False

    def _holds(self, column: Column, fit: Fit) -> bool:
        return self._may_be_terms(column) and column.holds(fit)

    def _may_be_terms(self, column: Column) -> bool:
        """Numbers fit by chance, and items may be ids too."""
        if _is_hinted(column) and column.hint("term") >= Hint.WEAK:
            return True
        if column.is_numeric and not (_is_hinted(column) and not column.hint("score")):
            return False
        return len(self._columns) == 1 or not self._is_item(column)

    def _is_item(self, column: Column) -> bool:
        if column.hint("term") >= Hint.WEAK:
            return False
        is_keylike = column.heading in LEADING or column.is_serial
        if column.hint("item") == Hint.CLEAR or (is_keylike and self._leaves_others(column)):
            return True
        return bool(column.item_fit()) and column is max(self._columns, key=Column.item_fit)

    def _leaves_others(self, column: Column) -> bool:
        """Items may look like ids, but not like the known ones."""
        has_others = any(one.holds(Fit.SHAPED) for one in self._columns if one is not column)
        return has_others and not column.holds(Fit.AKIN)

    def _has_names_beside(self, column: Column) -> bool:
        names = [one for one in self._plain if len(one.cells) == len(column.cells)]
        names = [one for one in names if one.distinct > 1 and one.is_worded and one is not column]
        if not names or not self._holds(column, Fit.SHAPED):
            return False
        # If the ontology knows the names, these ids are of something else.
        is_known = self._evidence.ontology is not None and names[0].holds_names
        return names[0].parts_rows_as(column) and not is_known

    def _is_loose_number(self, column: Column) -> bool:
        is_other = any(column.hint(topic) >= Hint.WEAK for topic in _OTHER_NUMBERS)
        return column.is_numeric and not (is_other or column.is_row_number or column.item_fit())

    def _holds_known_numbers(self, column: Column) -> bool:
        """Short ones, such as genes', must be known, and in this column alone."""
        if not self._is_loose_number(column):
            return False
        if column.kinds and column.holds(Fit.AKIN):
            return True
        others = (one for one in self._columns if one is not column and self._is_loose_number(one))
        rival = max((one.fitting(Fit.KNOWN) for one in others), default=0)
        return column.fitting(Fit.KNOWN) >= max(0.4, 2 * rival)

    def _is_slot(self, column: Column) -> bool:
        return any(matching(slot, [column.heading]) for slot in self._choices.slots[:1])

    def _preference(self, column: Column) -> tuple[object, ...]:
        """The least first. A system's file may hold the gold standard too, or the reverse."""
        is_system = self._evidence.has_gold
        others = (one for one in self._columns if one is not column and not one.holds(Fit.AKIN))
        ours, theirs = ("predicted", "gold") if is_system else ("gold", "predicted")
        return (
            column.hint(theirs) > column.hint(ours),
            sense_of(column.heading) is Sense.DENIES,
            not (is_system and column.hint(ours)),
            -column.hint("term"),
            column.is_worded,
            column.heading in LEADING and not any(one.item_fit() for one in others),
            column.hint("item") == Hint.WEAK and "." not in column.heading,
            not column.heading.casefold().endswith("id"),
        )


def is_plainly_headed(column: Column) -> bool:
    """A doubt between two such columns is one that --strict refuses."""
    return column.hint("term") == Hint.CLEAR and "." not in column.heading


def _is_hinted(column: Column) -> bool:
    """`concept_name` is not."""
    return bool(column.hint("term")) and column.hint("term") >= column.hint("label")


def _holds_codes(column: Column) -> bool:
    return column.holds(Fit.SHAPED) or (column.is_numeric and "number" in column.kinds)
