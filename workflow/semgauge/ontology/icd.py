"""ICD-9-CM and ICD-10-CM from lists of codes, with the hierarchy that the codes imply."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from semgauge.errors import InputError
from semgauge.io.files import Content
from semgauge.io.grid import PADDING, find_table, is_workbook, rows_of
from semgauge.io.text import decode, split_lines
from semgauge.ontology.icd_codes import CLASSIFICATIONS, DIAGNOSES_10, Classification
from semgauge.ontology.model import IS_A, Edge
from semgauge.ontology.statements import Statements

# The order file: a number, the code, whether it can be billed, and two descriptions.
_ORDERED = re.compile(r"\d{5} (?P<code>[A-Z\d]{3}[A-Z\d ]{4}) [01] (?P<short>.{1,60})(?P<long>.*)")
_LISTED = re.compile(r'[\s"]*(?P<code>[A-Za-z]{0,2}\d[A-Za-z\d.]*)(?:["\s,;|]+(?P<long>.*))?')
_NUMBERED = re.compile(r'[\s"]*(?P<number>0|[1-9]\d{0,8})"?[\t,;|](?P<rest>.*)')
_OF_ROWS = re.compile(r'(?i)"?(?:row\w*|index|unnamed: 0|)"?[\t,;|]')  # their heading
_WORD = re.compile(r"(?<![\w:/.-])[^\W\d_]{3,}(?![\w:/])")  # and no part of an id
_OF_MESH = re.compile(r"[CD]\d{6}")  # as a few codes of ICD-10-CM are too
_MOST = 0.6  # of the lines; the others may be a title and a header


class Line(NamedTuple):
    number: int
    code: str  # as written, in upper case
    names: tuple[str, ...]
    column: int  # of the description


class CodeList(NamedTuple):
    name: str
    lines: list[Line]


def find_code_list(content: Content) -> CodeList | None:
    """None unless most lines are a code and words, or a code alone."""
    lines, others = [], []
    for number, text in _without_row_numbers(_filled_lines(content)):
        found = _ORDERED.fullmatch(text) or _LISTED.fullmatch(text)
        code = found["code"].strip().upper() if found else ""
        if found and any(one.fits(code) for one in CLASSIFICATIONS):
            lines.append(Line(number, code, _names(found), found.start("long")))
        else:
            others.append((number, text))
    described = [" ".join(line.names) for line in lines if line.names]
    if not lines or len(lines) < _MOST * (len(lines) + len(others)):
        return None
    if sum(bool(_WORD.search(text)) for text in described) < _MOST * len(described):
        return None
    if _are_parents(described, {line.code for line in lines}):
        return None
    if sum(bool(_OF_MESH.fullmatch(line.code)) for line in lines) > _MOST * len(lines):
        return None
    if faults := [(number, text) for number, text in others if number > lines[0].number]:
        number, text = faults[0]
        raise InputError(
            f"{content.name}, line {number}: {text[:40]!r} is no code of ICD-9-CM or ICD-10-CM, as "
            "most lines are. Repair or delete the line."
        )
    return CodeList(content.name, lines)


def _without_row_numbers(lines: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """MIMIC's dictionaries have them, as does what pandas writes, and they would pass for codes."""
    numbered = {line: found for line, text in lines if (found := _NUMBERED.fullmatch(text))}
    listed = filter(None, (_LISTED.fullmatch(found["rest"]) for found in numbered.values()))
    codes = {found["code"] for found in listed if _WORD.search(found["long"] or "")}
    if len(codes) < _MOST * len(lines) or not numbered:
        return lines
    numbers = sorted(int(found["number"]) for found in numbered.values())
    are_serial = numbers[0] <= 1 and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    first = min(numbered)
    if not (are_serial or any(_OF_ROWS.match(text) for line, text in lines if line < first)):
        return lines
    return [(line, numbered[line]["rest"] if line in numbered else text) for line, text in lines]


def _are_parents(described: Sequence[str], codes: set[str]) -> bool:
    """In a table of edges the second cells are single words, which repeat or are codes too."""
    if not described or any(" " in text for text in described):
        return False
    return len(set(described)) < len(described) or not codes.isdisjoint(map(str.upper, described))


def _names(line: re.Match[str]) -> tuple[str, ...]:
    cells = [line["long"] or "", line.groupdict().get("short", "")]
    if (separator := line.string[line.end("code") :].lstrip('" ')[:1]) in ("\t", ",", ";", "|"):
        cells = next(csv.reader([line.string], delimiter=separator, skipinitialspace=True))[1:]
    return tuple(filter(None, map(str.strip, cells)))


def _filled_lines(content: Content) -> list[tuple[int, str]]:
    if is_workbook(content):
        found = find_table(content, lambda cells: True)
        return [(line, "\t".join(cells)) for line, cells in rows_of(found)] if found else []
    lines = enumerate((line.rstrip(PADDING) for line in split_lines(decode(content.data))), 1)
    filled = ((number, line) for number, line in lines if line.strip('",;|\t '))
    return [(number, line) for number, line in filled if not line.startswith(("#", "```"))]


def read_icd(lists: Sequence[CodeList], statements: Statements) -> None:
    names = defaultdict[Classification, defaultdict[str, set[str]]](lambda: defaultdict(set))
    for listed in lists:
        own = names[_classification_of(listed, statements)]
        for line in listed.lines:
            own[line.code.replace(".", "")].update(line.names)
    # V10.0 is a code of both revisions, so together their terms need prefixes.
    is_mixed = DIAGNOSES_10 in names and len(names) > 1
    for classification, codes in names.items():
        _add(classification, codes, classification.prefix * is_mixed, statements)


def _add(kind: Classification, names: dict[str, set[str]], prefix: str, to: Statements) -> None:
    to.declare_system(kind.names, prefix)
    to.concepts.add(kind.root)
    for listed, own in names.items():
        for place, name in enumerate(sorted(own, key=lambda name: (-len(name), name))):
            to.note(prefix + kind.dotted(listed), "synonym" if place else "label", name)
        code: str | None = listed
        while code:  # most lists have only the codes that can be billed
            term, parent = prefix + kind.dotted(code), kind.parent(code)
            to.concepts.add(term)
            to.edges.add(Edge(term, IS_A, prefix + kind.dotted(parent) if parent else kind.root))
            for spelling in {code, prefix + code, kind.dotted(code)} - {term}:
                to.spellings[spelling].add(term)
            code = parent


def _classification_of(listed: CodeList, statements: Statements) -> Classification:
    """Without its dot, 0010 is cholera or a procedure, and V100 is in both revisions."""
    name, lines = listed
    fitting = [one for one in CLASSIFICATIONS if all(one.fits(line.code) for line in lines)]
    if not fitting:
        usual = max(CLASSIFICATIONS, key=lambda one: sum(one.fits(line.code) for line in lines))
        odd = next(line for line in lines if not usual.fits(line.code))
        raise InputError(
            f"{name}, line {odd.number}: {odd.code} is no code of {usual.root}, as most are. Give "
            "each list as a file of its own, with the zeros that its codes begin with."
        )
    file_name = re.split(r"[/\\]", name)[-1].casefold()
    by_name = [one for one in fitting if re.search(one.file_name, file_name)]
    columns = Counter(line.column for line in lines)
    # Only padding shows a fixed width, since any list has one space after its longest codes.
    is_padded = len(columns) == 1 and any(line.column > len(line.code) + 1 for line in lines)
    by_column = [one for one in fitting if is_padded and one.column in columns]
    are_numbers = all(line.code.isdigit() for line in lines)  # of anything at all
    for found in (fitting * (not are_numbers), by_column, by_name):
        if len(found) == 1:
            return found[0]
    statements.doubt(
        "the codes do not show which classification they are of",
        file_name,
        f"read as {fitting[0].root}",
        "put _DX (ICD-9-CM diagnoses), _SG (procedures) or icd10 in the --ontology file's name",
    )
    return fitting[0]
