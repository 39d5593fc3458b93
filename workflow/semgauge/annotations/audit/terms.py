"""The audit of terms: whether the right column was read, and all that it holds."""

import re
from collections.abc import Iterable

import numpy as np

from semgauge.annotations.cells import read_cell
from semgauge.annotations.roles.assignment import BY_FORMAT, Assignment
from semgauge.annotations.roles.column import Column, share
from semgauge.annotations.roles.evidence import Evidence, Fit
from semgauge.annotations.roles.hints import Hint, own_key, words_of
from semgauge.annotations.roles.terms import is_plainly_headed
from semgauge.notices.codes import Code
from semgauge.ontology.ids import local_name, normalise

_LONGEST_CUT_CODE = 4  # digits of a code of ICD-9-CM that has lost a zero


def audit_terms(assignment: Assignment) -> None:
    term, raw = assignment.of("term"), assignment.raw
    if term and not raw.has_own_reader and not raw.slots and not assignment.choices.slots:
        _audit_cells(assignment, term)
        if _were_numbers(assignment, term) or _differ_in_zeros(assignment.evidence, term):
            assignment.doubt(Code.CODES_AS_NUMBERS, term)
    if assignment.is_settled("term"):
        return
    for column in assignment.free():
        if column.values and _holds_other_terms(assignment, column):
            is_plain = term is not None and all(map(is_plainly_headed, (term, column)))
            read = term.heading if term else "(none)"
            assignment.doubt(Code.UNREAD_IDS, column, serious=is_plain, read=read)
    if term is None or raw.has_own_reader:
        return
    # A tool may keep both a mention and its id under one key, in entries of two kinds.
    is_mixed = raw.layout.title and 0 < term.fitting(Fit.SHAPED) < 0.8
    if is_mixed or (assignment.evidence.has_gold and term.hint("gold") > term.hint("predicted")):
        assignment.doubt(Code.COLUMN_GUESSED, term, role="term")
    for column in (*assignment.free(), *filter(None, [assignment.of("label")])):
        if _may_be_the_answers(assignment, column, term):
            assignment.doubt(Code.RIVAL_HEADINGS, column, role="term", read=term.heading)


def _audit_cells(assignment: Assignment, term: Column) -> None:
    """With no ontology, nothing else would show that the terms were not understood."""
    evidence = assignment.evidence
    if not evidence.has_gold or not assignment.choices.needs_terms or assignment.raw.layout.slots:
        return
    strange = [cell for cell in term.answers if evidence.fit(cell) < Fit.AKIN]

    def hides_an_id(cell: str) -> bool:
        words = re.findall(r"[A-Za-z]*\d[\w.]*\w", cell)
        is_hidden = any(evidence.fit(word) == Fit.KNOWN for word in words if not word.isdigit())
        return is_hidden and not evidence.is_name(cell)

    are_unlike = evidence.ontology is None and evidence.has_ids and len(term.answers) > 2
    unshared = (local_name(cell) not in evidence.gold_codes for cell in strange)
    are_unlike = are_unlike and sum(unshared) > 0.8 * len(term.answers)
    if any(map(hides_an_id, strange)) or (are_unlike and not term.holds_names):
        assignment.doubt(Code.TERMS_UNLIKE_GOLDS, term)


def _were_numbers(assignment: Assignment, term: Column) -> bool:
    """A spreadsheet or pandas makes 428 of the code 428.0, which is another code."""
    cells = term.answers
    if any(re.fullmatch(r"\d\.\d+[eE]\+\d\d", cell) for cell in cells):
        return True
    if not all(re.fullmatch(r"[1-9]\d{0,2}(\.\d?[1-9])?", cell) for cell in cells):
        return False
    fuller = (
        longer
        for cell in cells
        for longer in ("0" + cell, *([cell + "0"] if "." in cell else [cell + ".0", cell + ".00"]))
    )
    is_dotted = any("." in cell for cell in cells)
    return is_dotted and any(assignment.evidence.fit(one) == Fit.KNOWN for one in fuller)


def _differ_in_zeros(evidence: Evidence, term: Column) -> bool:
    """One side has the code 0389. The other has 389, and no code that begins with a zero."""
    own = _bare(one for cell in term.cells.categories for one in read_cell(cell).terms)
    if not own:
        return False
    if evidence.has_gold:
        golds = _bare(evidence.gold_terms)
        return _lost_zeros(own, golds) or _lost_zeros(golds, own)
    short = (code for code in own if code.isdigit() and len(code) <= _LONGEST_CUT_CODE)
    return not _padded(own) and any(
        evidence.fit(f"0{code}") == Fit.KNOWN != evidence.fit(code) for code in short
    )


def _bare(terms: Iterable[str]) -> set[str]:
    return {term for term in terms if ":" not in term}


def _padded(codes: Iterable[str]) -> list[str]:
    return [code for code in codes if code.startswith("0")]


def _lost_zeros(cut: set[str], whole: set[str]) -> bool:
    shortened = [code.lstrip("0") for code in _padded(whole)]
    if not any("." in code for code in cut):
        shortened = [code.replace(".", "") for code in shortened]
        whole = {code.replace(".", "") for code in whole}
    return not _padded(cut) and not (cut - whole).isdisjoint(shortened)


def _may_be_the_answers(assignment: Assignment, column: Column, term: Column) -> bool:
    """While the column that was read is a copy of the gold standard's."""
    words = words_of(own_key(column.heading))
    is_predicted = any(word.startswith("pred") for word in words) and not term.hint("predicted")
    is_headed = column.hint("term") == Hint.CLEAR and term.hint("term") < Hint.WEAK
    others = ("score", "rank", "type", "text", "start", "end", "not offsets")
    is_other = column.is_numeric or column.heading.count(".") != term.heading.count(".")
    if not (is_predicted or is_headed) or is_other or any(map(column.hint, others)):
        return False
    if not column.answers:  # it found nothing
        return assignment.evidence.has_gold
    if column.holds_names and assignment.evidence.ontology:
        pairs = list(zip(column.at(assignment.sample), term.at(assignment.sample), strict=True))
        agreeing = share(pairs, lambda pair: assignment.evidence.are_one_term(*pair))
        if agreeing > 0.9:
            return False
        if is_predicted or not (agreeing or term.hint("term")):
            return True
    elif column.parts_rows_as(term) and not column.is_unique:
        return False
    is_name = bool({"name", "label"} & set(words))
    is_answer = is_predicted and not is_name and assignment.evidence.has_gold
    return is_answer or _is_all_golds(assignment, term)


def _is_all_golds(assignment: Assignment, term: Column) -> bool:
    """This only raises a doubt, and never chooses a column."""
    gold, item, rows = assignment.evidence.gold, assignment.of("item"), assignment.sample
    if gold is None or item is None:
        return False
    items, names = item.at(rows), gold.units["item"]
    own = gold.rows[gold.rows["unit"].isin(np.flatnonzero(names.isin(set(items))))]
    known = set(zip(names.to_numpy()[own["unit"]], map(normalise, own["term"]), strict=True))
    cells = zip(items, map(read_cell, term.at(rows)), strict=True)
    return known.issuperset((name, normalise(one)) for name, cell in cells for one in cell.terms)


def _holds_other_terms(assignment: Assignment, column: Column) -> bool:
    term = assignment.of("term")
    if term is None or not term.values:
        is_key = column.item_fit() or column.hint("item") >= Hint.WEAK
        return assignment.choices.needs_terms and column.holds(Fit.SHAPED) and not is_key
    is_long = column.kinds - {"number"} or column.hint("term") or "number" in term.kinds
    holds_ids = is_long and (column.holds(Fit.AKIN) or not column.kinds.isdisjoint(term.kinds))
    if column.is_numeric and not column.hint("term"):
        may_be_codes = term.is_numeric or bool(column.kinds - {"number"})  # the others are dotted
        holds_ids = holds_ids and may_be_codes and column.holds(Fit.KNOWN)
    elif holds_ids and not column.holds(Fit.AKIN):
        holds_ids = column.holds(Fit.SHAPED) or column.is_numeric
    if assignment.reasons["term"] == BY_FORMAT and not term.holds(Fit.SHAPED):
        holds_ids = holds_ids or column.holds(Fit.SHAPED)  # so the format's own term is a type
    is_other = column.item_fit() or (column.is_prose and not column.hint("term"))
    return bool(holds_ids and not is_other and not _repeats_terms(assignment, column, term))


def _repeats_terms(assignment: Assignment, column: Column, term: Column) -> bool:
    """As an IRI does beside its id."""
    pairs = column.cells.codes.astype(np.int64) * len(term.cells.categories) + term.cells.codes
    rows = np.flatnonzero(column.filled)
    rows = rows[np.unique(pairs[rows], return_index=True)[1]]

    def ids(cell: str) -> set[str]:
        return {local_name(one).casefold() for one in read_cell(cell).terms}

    if len(assignment.roles["term"]) > 1 or len(rows) > column.distinct + term.distinct:
        return False
    return all(ids(a) <= ids(b) for a, b in zip(column.at(rows), term.at(rows), strict=True))
