"""Whether a table's rows are tokens with their tags. Codes such as I-10 or L-DOPA are no tags."""

import re

import numpy as np

from semgauge.annotations.raw import RawTable
from semgauge.annotations.roles.choices import Choices, heading_for
from semgauge.annotations.roles.column import Column
from semgauge.annotations.roles.evidence import Evidence, Fit
from semgauge.annotations.roles.hints import Hint
from semgauge.annotations.tags.scheme import OUTSIDE, entities_in, is_class_number, is_tag
from semgauge.annotations.tags.tokens import BLOCK, FORMAT, KEY
from semgauge.io.columns import counted, where
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice

_WORDED_TAG = re.compile(r"[BIESLU]-\d*[^\W\d].*")
_FEWEST_TAGS = 0.25  # the share of a column's first cells, below which it is not looked into
_FIRST_CELLS = 200


def may_hold_tags(column: Column) -> bool:
    first = column.at(np.arange(min(len(column.cells), _FIRST_CELLS)))
    if sum(map(bool, map(is_tag, first))) <= _FEWEST_TAGS * len(first):
        return False
    is_outside = where(column.cells, OUTSIDE.__eq__)
    return bool(where(column.cells, is_tag).mean() > 0.5 or is_outside.mean() > 0.25)


def holds_class_numbers(column: Column) -> bool:
    return all(map(is_class_number, column.values))


def are_tags(table: RawTable, choices: Choices, evidence: Evidence) -> bool:
    if table.has_own_reader or table.layout.title:
        return False
    columns = [Column(heading, cells, evidence) for heading, cells in table.columns.items()]
    tagged = list(filter(may_hold_tags, columns))
    others = [column for column in columns if column not in tagged]
    if not tagged and table.format == FORMAT:  # its reader may have seen numbers in their place
        numbers = [c for c in columns if c.hint("tag") and holds_class_numbers(c)]
        has_terms = any(_holds_terms(column, table) for column in others)
        return evidence.expects_tags or (bool(numbers) and not has_terms)
    named = {
        role: heading
        for role, names in {**table.layout.columns, **choices.named}.items()
        for name in names
        if (heading := heading_for(name, list(table.columns)))
    }
    if not tagged or named.keys() & {"start", "spans"}:
        return False
    if "term" in named:
        tagged = [column for column in tagged if column.heading == named["term"]]
    if evidence.expects_tags:
        return bool(tagged)
    is_conll = table.row_word == "line" and BLOCK in table.roles
    if "term" not in named and not is_conll and any(_holds_terms(c, table) for c in others):
        return False
    return any(_is_telling(c, table, others) and not _are_terms(c, evidence) for c in tagged)


def _are_terms(column: Column, evidence: Evidence) -> bool:
    """As the leukaemias B-ALL and B-CLL may be."""
    ontology = evidence.ontology
    return ontology is not None and all(value in ontology.positions for value in column.values)


def _holds_terms(column: Column, table: RawTable) -> bool:
    """If one does, the tags are only a remark on annotations of another kind."""
    if column.hint("term") == Hint.CLEAR:
        return True
    is_key = column.heading == "1" or column.hint("item") >= Hint.WEAK
    if is_key or column.hint("token") or column.hint("sentence key"):
        return False
    # A record may say where it is from, with an address.
    is_lone = table.row_word == "sentence" and not any("; " in cell for cell in column.values)
    fit = Fit.AKIN if is_lone and not column.hint("term") else Fit.SHAPED
    return column.holds(fit) or column.holds_names


def _is_telling(column: Column, table: RawTable, others: list[Column]) -> bool:
    """Tags have an O among them, or else an entity of several tokens, or no room for an item."""
    values = set(counted(column.cells))
    all_tags, is_listed = all(map(is_tag, values)), table.row_word == "sentence"
    blocks = table.roles[BLOCK].codes if BLOCK in table.roles else np.arange(len(column.cells))
    opens = np.diff(blocks, prepend=-1) != 0
    if OUTSIDE not in values:
        marked = entities_in(column.cells, opens)
        has_long = bool(((marked.lasts > marked.firsts) & ~marked.lacks_opening).any())
        are_letters = all(len(tag) == 1 for tag in values) and not values <= {"B", "I"}
        if are_letters and KEY in table.roles:  # an item's classes
            return False
        has_no_items = is_listed and KEY not in table.roles and not others
        is_worded = all(len(tag) == 1 or _WORDED_TAG.fullmatch(tag) for tag in values)
        are_bio = is_listed and not opens.all() and all(tag[:2] in ("B-", "I-") for tag in values)
        return all_tags and (has_long or (is_worded and (has_no_items or are_bio)))
    has_tokens = any(other.hint("token") == Hint.CLEAR for other in others)
    if not has_tokens and opens.all() and any(map(_names_each_row, others)):
        return False
    if any(is_tag(value) and len(value) > 1 for value in values):
        return True
    is_outside = where(column.cells, OUTSIDE.__eq__)
    if not all_tags:  # like the labels of blood groups, unless a sentence has O again and again
        return bool(np.bincount(blocks[is_outside]).max() > 1)
    is_bare_pair = values >= {"B", "I"} or (values == {OUTSIDE} and len(others) < 2)
    return is_bare_pair or has_tokens or not opens.all()


def _names_each_row(column: Column) -> bool:
    return column.is_unique and (column.heading == KEY or column.hint("item") == Hint.CLEAR)


def on_tags_read_as_terms(raw: RawTable) -> list[Notice]:
    """For tags in a form that is not known, since any two sets of them are much alike."""
    terms = raw.role("term")
    pattern = re.compile(r"(?<![\w-])(?:O\W+[BSU]-\w|[BIESLU]-[^\s,;|]+[\s,;|'\"]+O(?![\w-]))")
    listed = where(terms, lambda cell: "O" in cell and pattern.search(cell))
    if not listed.any() and not {OUTSIDE, OUTSIDE.lower()}.isdisjoint(terms.categories):
        listed = where(terms, re.compile(r"[BIbi][-_]\d*[^\W\d]\S*").fullmatch)
        listed &= (listed | where(terms, lambda cell: is_tag(cell.upper()))).mean() > 0.5
    return [
        Notice.of(
            Code.TAGS_DOUBTED,
            "",
            pattern="its terms look like token tags",
            place=raw.place(int(row)),
            outcome="read as terms, wherever they stand",
            remedy="give a list a sentence or a line a token, with --column term=HEADING",
        )
        for row in np.flatnonzero(listed)[:1]
    ]
