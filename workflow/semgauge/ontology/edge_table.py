"""A table of edges with no header. Which column has the parents is told from the graph."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath

from semgauge.errors import InputError
from semgauge.io.files import Content
from semgauge.io.grid import Found, Row, Sheet, rows_of, sheets_of
from semgauge.ontology.model import IS_A, Edge
from semgauge.ontology.statements import Statements
from semgauge.ontology.vocabulary import NO_PARENT, Named, by_role

_MOST = 0.6  # of the first rows have two cells; the others are titles, or roots
_HEADINGS = re.compile("parent|child|source|target|from|broader|narrower", re.IGNORECASE)
_LEAVES_PER_ROOT = 2  # at least, for the direction to be plain

Pair = tuple[str, str]


def numbered_columns(named: Named) -> tuple[int, int] | None:
    """The children's and the parents' columns, from 0, if the user gave them by number."""
    given = {role: headings[0] for role, headings in by_role(named).items()}
    if not given or not all(heading.isdecimal() for heading in given.values()):
        return None
    child, parent = int(given.pop("term", 0)), int(given.pop("parents", 0))
    child, parent = child or 3 - parent, parent or 3 - child
    if given or child == parent or min(child, parent) < 1:
        raise InputError(
            "--column: in an ontology with no header, give parent=1 or parent=2, or the numbers "
            "of both child and parent."
        )
    return child - 1, parent - 1


def read_edge_table(content: Content, statements: Statements, named: Named) -> bool:
    """False if the file is no such table."""
    columns = numbered_columns(named)
    if not (rows := _rows(content, columns)):
        return False
    first, second = columns or (0, 1)
    pairs = [(_cell(cells, first), _cell(cells, second)) for _, cells in rows]
    pairs = [
        (one and statements.name(one), other and statements.name(other)) for one, other in pairs
    ]
    pairs = pairs[_is_header(pairs) :]
    edges = {(one, other) for one, other in pairs if one and other and one != other}
    if columns is None:
        if not _is_hierarchy(edges):
            return False
        _require_edges(content.name, rows)
        if _has_parents_first(edges, content.name, statements):
            edges = {(child, parent) for parent, child in edges}
    statements.concepts.update(term for pair in pairs for term in pair if term)
    statements.edges.update(Edge(child, IS_A, parent) for child, parent in edges)
    return True


def _rows(content: Content, columns: tuple[int, int] | None) -> list[Row]:
    def is_comment(cells: Sequence[str]) -> bool:
        return cells[0].startswith(("#", "!", "```"))

    def has_pair(cells: Sequence[str]) -> bool:
        return not is_comment(cells) and (len(cells) > max(columns) if columns else len(cells) == 2)

    def share(sheet: Sheet) -> float:
        rows = [cells for _, cells in sheet.opening if not is_comment(cells)]
        return sum(map(has_pair, rows)) / max(len(rows), 1)

    sheet = max(sheets_of(content), key=share, default=None)
    if sheet is None or share(sheet) < _MOST:
        return []
    line, first = next(row for row in sheet.opening if has_pair(row[1]))
    rows = [row for row in rows_of(Found(first, sheet.batches(line))) if not is_comment(row[1])]
    # A root may stand alone above the first edge, and so may a title.
    cited = {cell for _, cells in rows for cell in cells}
    return [r for r in sheet.opening if r[0] < rows[0][0] and cited.issuperset(r[1])] + rows


def _require_edges(name: str, rows: Sequence[Row]) -> None:
    """A term may stand alone, but not two that another separator joins."""
    cited = {cell for _, cells in rows if len(cells) == 2 for cell in cells}
    for line, cells in rows:
        if len(cells) > 2 or (cells[0] not in cited and re.search(r"[\s,;|]", cells[0])):
            raise InputError(
                f"{name}, line {line}: not two cells, as the other edges are. Repair it, or add "
                "the headings 'id' and 'parent'."
            )


def _cell(cells: Sequence[str], column: int) -> str:
    cell = cells[column] if column < len(cells) else ""
    return "" if cell.casefold() in NO_PARENT else cell


def _is_like_id(text: str) -> bool:
    return " " not in text and bool(re.search(r"\d", text))


def _begins_apart(pairs: Sequence[Pair]) -> bool:
    return set(pairs[0]).isdisjoint(cell for pair in pairs[1:] for cell in pair)


def _is_header(pairs: Sequence[Pair]) -> bool:
    """Such as `source target`, or the `0 1` that pandas writes: unlike the rest, and apart."""
    if len(pairs) < 2 or not _begins_apart(pairs):
        return False
    rest = [cell for pair in pairs[1:] for cell in pair if cell]
    if pairs[0] in (("0", "1"), ("V1", "V2")):
        return not any(re.fullmatch(r"V?\d+", cell) for cell in rest)
    are_words = all(cell and not _is_like_id(cell) for cell in pairs[0])
    are_ids = sum(map(_is_like_id, rest)) >= _MOST * len(rest)
    return are_words and (are_ids or any(map(_HEADINGS.match, pairs[0])))


def _is_hierarchy(edges: set[Pair]) -> bool:
    """With no term in both columns, it may as well be ids with their names, or annotations."""
    if not edges:
        return False
    if {one for one, _ in edges} & {other for _, other in edges}:
        return True
    uses = Counter(term for edge in edges for term in edge)
    first, second = ({re.sub(r"\d+", "0", edge[side]) for edge in edges} for side in (0, 1))
    is_star = 1 < max(uses.values()) == len(edges)
    are_nested = all(one.startswith(other) or other.startswith(one) for one, other in edges)
    return is_star or (all(map(_is_like_id, uses)) and (are_nested or bool(first & second)))


def _has_parents_first(edges: set[Pair], name: str, statements: Statements) -> bool:
    """A hierarchy has few roots and many leaves, and each is in one column only."""
    first, second = {one for one, _ in edges}, {other for _, other in edges}
    only_first, only_second = len(first - second), len(second - first)
    roots, leaves = sorted((only_first, only_second))
    has_depth = bool(first & second) or (roots == 1 and leaves > _LEAVES_PER_ROOT)
    is_first = only_first < only_second
    if not has_depth or leaves < _LEAVES_PER_ROOT * max(roots, 1):
        statements.doubt(
            "the edges have no header, and do not show which column has the parents",
            PurePath(name).name,
            f"column {2 - is_first} was taken",
            "give --column ontology:parent=1 or =2, or add the headings child and parent",
        )
    return is_first
