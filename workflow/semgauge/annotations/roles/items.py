"""The column of the items: the finest that holds the gold standard's, or else the likeliest key."""

import re

import numpy as np

from semgauge.annotations.layout import FILE, FOLDER, RECORD
from semgauge.annotations.roles.assignment import BY_HEADING, BY_LAYOUT, Assignment
from semgauge.annotations.roles.column import Column
from semgauge.annotations.roles.hints import Hint
from semgauge.annotations.roles.keys import Keys, is_document
from semgauge.notices.codes import Code

_BY_GOLD = "it holds the gold standard's items"


def assign_item(assignment: Assignment, reserved: list[Column]) -> None:
    """Only the gold standard can show that one of the `reserved` columns is the item."""
    if assignment.reasons.get("item") == BY_LAYOUT:
        _review_layouts(assignment)
    if not assignment.is_open("item"):
        return
    keys = Keys(assignment)
    if not _by_gold(assignment, keys):
        keys.candidates = [column for column in keys.candidates if column not in reserved]
        _without_gold(assignment, keys)
    item, documents = assignment.of("item"), list(filter(is_document, assignment.free()))
    if item and documents and keys.is_part(item) and assignment.is_open("document"):
        assignment.take("document", documents[0].heading, BY_HEADING)


def _review_layouts(assignment: Assignment) -> None:
    """A tool may know a document by its name and by a number, or by neither."""
    given = assignment.roles["item"]
    named = [assignment.columns[name] for name in given if name in assignment.columns]
    if len(named) > 1 and not named[0].item_fit() and any(one.item_fit() for one in named):
        assignment.take("item", max(named, key=Column.item_fit).heading, _BY_GOLD)
    elif given == (FILE,) and assignment.raw.layout.title and _has_several_texts(assignment):
        _number_records(assignment)


def _by_gold(assignment: Assignment, keys: Keys) -> bool:
    gold = assignment.evidence.gold
    if gold is None or ("document" in gold.units and any(map(keys.is_part, keys.headed))):
        return False
    pool = [*keys.headed, *(one for one in keys.candidates if one not in keys.headed)]
    pool += [assignment.file] if assignment.is_file else []
    pool += [assignment.column(FOLDER)] if assignment.in_folder else []
    for loosely in (False, True):
        fits = {one: fit for one in pool if (fit := one.item_fit(loosely=loosely))}
        if any(not one.is_numeric or one in keys.headed[:1] for one in fits):
            break
    if not fits:
        return False
    chosen, *rivals = _best_fitting(fits, keys)
    if keys.plain and keys.plain not in fits and chosen.is_numeric and fits[chosen] < 0.8:
        return False
    assignment.take("item", chosen.heading, _BY_GOLD)
    for rival in rivals:
        if rival.heading not in (FILE, FOLDER) and not _are_alike(rival, chosen):
            assignment.doubt(Code.RIVAL_HEADINGS, rival, role="item", read=chosen.heading)
    return True


def _best_fitting(fits: dict[Column, float], keys: Keys) -> list[Column]:
    """The column to take, and then those that the evidence leaves as likely."""

    def closest(columns: list[Column], margin: float) -> list[Column]:
        best = max(map(fits.__getitem__, columns))
        close = [one for one in columns if fits[one] > margin * best]
        if not any(one.hint("item") for one in close):
            return sorted(close, key=fits.__getitem__, reverse=True)
        return [one for one in close if one.hint("item") >= close[0].hint("item")]

    if names := [one for one in fits if not one.is_numeric]:
        return closest(names, 0.9)
    # Small numbers are among the gold standard's items by chance.
    counters = [one for one in fits if keys.numbers_rows(one)]
    others = [one for one in fits if one not in counters]
    hinted = [one for one in others if one.hint("item")]
    if not others:
        return [*closest(counters, 0.9), *(one for one in keys.headed if not one.is_unique)][:2]
    chosen, *rivals = closest(hinted, 0.9) if hinted else closest(others, 0.6)
    better = [one for one in fits if fits[one] > 1.2 * fits[chosen] and one.determines(chosen)]
    if finer := [one for one in better if one in others and one.is_in_blocks]:
        return closest(finer, 0.6)
    if exact := [one for one in better if fits[one] > 0.95 and chosen.hint("item") < Hint.CLEAR]:
        return [exact[0], chosen]
    return [chosen, *rivals]


def _are_alike(one: Column, other: Column) -> bool:
    def spelt(column: Column) -> list[str]:
        cells = column.at(np.arange(min(len(column.cells), 1000)))
        return [re.sub(r"\.\w+$", "", cell).casefold().lstrip("0") for cell in cells]

    return spelt(one) == spelt(other)


def _without_gold(assignment: Assignment, keys: Keys) -> None:
    if listing := list(filter(keys.names_entries, keys.headed)):
        assignment.take("item", listing[0].heading, "the annotations are listed under it")
        return
    headed = [one for one in keys.headed if one.hint("item") >= Hint.WEAK or keys.is_part(one)]
    firm = [one for one in headed if not keys.numbers_rows(one)]
    if firm and (firm[0] is keys.plain or not _is_named_by_files(assignment, firm[0])):
        _take_headed(assignment, keys, firm[0], keys.headed)
        return
    others = keys.unheaded()
    unheaded = keys.candidates if assignment.raw.layout.header is False else []
    first = next((one for one in unheaded if one.heading == "1"), None)
    # A key that is to take the place of a row's number must hold several rows together.
    firmer = [one for one in others if one.is_in_blocks and not one.is_unique]
    if first and not (first.is_row_number and (firmer or assignment.in_folder)):
        if assignment.in_folder and first not in others and assignment.has_spans:
            _take_files(assignment)
        else:
            assignment.take("item", first.heading, "it is the first column")
    elif assignment.in_folder and (not others or _is_named_by_files(assignment, others[0])):
        _take_files(assignment)
    elif headed and not any(assignment.has_spans or one.is_like_key for one in firmer):
        _take_headed(assignment, keys, headed[0], [*keys.headed, *others[:1]])
    elif others:
        _take_likeliest(assignment, keys, others)
        for counter in [one for one in (first, *headed) if one and not assignment.has_spans][:1]:
            assignment.doubt(Code.RIVAL_HEADINGS, counter, role="item", read=others[0].heading)
    elif _has_several_texts(assignment):
        _number_records(assignment)
    elif counters := [
        one for one in keys.candidates if one.is_row_number and not assignment.has_spans
    ]:
        assignment.take("item", counters[0].heading, "nothing else could be a key")
    elif assignment.is_file and (assignment.has_spans or assignment.raw.layout.header is False):
        assignment.take("item", FILE, "nothing else names the item")


def _take_headed(assignment: Assignment, keys: Keys, chosen: Column, headed: list[Column]) -> None:
    assignment.take("item", chosen.heading, BY_HEADING)
    for rival in headed:
        if rival is chosen or (keys.is_part(chosen) and is_document(rival)):
            continue
        is_plain = chosen.hint("item") == rival.hint("item") == Hint.CLEAR
        if is_plain:  # offsets count in the finer one
            is_open = not (assignment.has_spans and chosen.determines(rival))
        else:  # beside a patient, a row's number may be that of what was annotated
            is_numbered = chosen.is_row_number or rival.is_row_number
            is_sure = chosen is keys.plain or chosen.hint("document") or assignment.has_spans
            is_open = is_numbered and not is_sure and rival.hint("item") >= Hint.WEAK
        if is_open and rival.distinct > 1 and not rival.parts_rows_as(chosen):
            assignment.doubt(
                Code.RIVAL_HEADINGS, rival, serious=is_plain, role="item", read=chosen.heading
            )


def _take_likeliest(assignment: Assignment, keys: Keys, others: list[Column]) -> None:
    chosen, *rest = others
    assignment.take("item", chosen.heading, "it is the likeliest key")
    for rival in rest:
        is_outranked = chosen in keys.headed and rival not in keys.headed
        is_outranked = is_outranked or (chosen.is_serial and not rival.is_like_key)
        is_scattered = chosen.is_in_blocks and not rival.is_in_blocks
        if not (is_outranked or is_scattered or rival.parts_rows_as(chosen)):
            assignment.doubt(Code.RIVAL_HEADINGS, rival, role="item", read=chosen.heading)
            return


def _is_named_by_files(assignment: Assignment, column: Column) -> bool:
    """Whether a folder's files are its documents, sooner than this column."""
    if not assignment.in_folder or column.hint("document"):
        return False
    file = assignment.file
    if column.hint("item") >= Hint.WEAK or column.heading.startswith("key"):
        return file.determines(column) and column.distinct < file.distinct
    return column.is_unique or not (column.determines(file) and column.is_in_blocks)


def _take_files(assignment: Assignment) -> None:
    if _has_several_texts(assignment):
        _number_records(assignment)
    elif assignment.file.distinct == 1 < assignment.column(FOLDER).distinct:
        assignment.take("item", FOLDER, "each folder is named after its item")
    else:
        assignment.take("item", FILE, "each file is named after its item")


def _has_several_texts(assignment: Assignment) -> bool:
    """Whether one file has several records, each with a text and with its annotations."""
    raw = assignment.raw
    if raw.row_word != "record" or not any(raw.layout.rows):
        return False
    texts = [assignment.of("context"), *(one for one in assignment.free() if one.is_prose)]
    outer = [one for one in texts if one and "." not in one.heading]
    return any(not assignment.file.determines(one) for one in outer)


def _number_records(assignment: Assignment) -> None:
    """They have no names, so they are matched by their order."""
    assignment.take("item", RECORD, "the records have no names")
    numbers, context = assignment.column(RECORD), assignment.of("context")
    rows, evidence = assignment.sample, assignment.evidence
    is_proven = context is not None and all(
        evidence.text_of(number).strip() == text
        for number, text in zip(numbers.at(rows), context.at(rows), strict=True)
    )
    if (evidence.has_gold and not is_proven) or assignment.file.distinct > 1:
        assignment.doubt(Code.COLUMN_GUESSED, numbers, role="item")
