"""Which column of a table has which role, where there is no header to say."""

import re
from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from semgauge.annotations.cells import NOTHING, read_cell
from semgauge.annotations.headed import holds_ids
from semgauge.annotations.polarity import states_polarity
from semgauge.annotations.roles import Columns
from semgauge.annotations.spans import parse_spans
from semgauge.io.columns import counted, each, where
from semgauge.io.numbers import reals, whole
from semgauge.ontology.ids import is_bare_id

_SPAN = re.compile(r"[\[(]?(\d+\s*(?:[-:,;]|::)\s*)+\d+[\])]?")
_ID = re.compile(r"[A-Za-z][\w.-]*:[\w.-]+|https?://\S+")


def has_id(cells: Sequence[str]) -> bool:
    """Whether this may be a row of annotations, and not a title, a header or prose."""
    if not cells or cells[0].startswith(("#", "!")):
        return False
    # A cell that holds a whole row shows that the separator is another one.
    if any("\t" in cell for cell in cells) or (len(cells) == 1 and re.search(r"[,; ]", cells[0])):
        return False
    found = [n for n, cell in enumerate(cells[:7]) if _is_id(cell, n)]
    return bool(found) and len(cells) - found[-1] <= 5 and cells[0].count(" ") < 4


def _is_id(cell: str, position: int) -> bool:
    term = next(iter(read_cell(cell).terms), "")
    is_bare = is_bare_id(term) and not term.isdigit() and len(term) > 5 and position > 0
    return bool(_ID.fullmatch(term) or is_bare) and cell.lstrip("<(['\"")[:1] == term[0]


def infer_roles(body: pd.DataFrame, columns: Columns, *, per_document: bool) -> dict[str, int]:
    """The layout is: item, unless each document has its own file; offsets; and the rest."""
    numbered = {role: columns.number(role) for role in columns.named}
    roles = {role: n for role, n in numbered.items() if n is not None and n < body.shape[1]}
    free = [n for n in body.columns if n not in roles.values() and where(body[n]).any()]

    def take(role: str, candidates: Sequence[int]) -> None:
        if role not in roles and candidates and "none" not in columns.named.get(role, ()):
            roles[role] = candidates[0]
            free.remove(candidates[0])

    def mostly(position: int, test: Callable[[str], object]) -> bool:
        filled = where(body[position], lambda cell: cell.casefold() not in NOTHING)
        return bool(filled.any() and where(body[position], test)[filled].mean() > 0.5)

    ids = [n for n in free if holds_ids(body[n]) and not mostly(n, str.isdigit)]
    take("term", [n for n in ids if n > 0] or ids)
    before = [n for n in free if n < roles.get("term", 0)]
    if "start" not in roles:
        take(
            "spans",
            [n for n in free if (n or per_document or n + 1 in ids) and mostly(n, _is_span)],
        )
    if "spans" not in roles:
        for n in reversed(free):
            pair = n + 1 in free and mostly(n, str.isdigit) and mostly(n + 1, str.isdigit)
            if pair and (n or per_document) and _ascends(body[n], body[n + 1]):
                take("start", [n])
                take("end", [n + 1])
                break
    take("item", [n for n in before if n == 0 and n in free])
    if roles.keys() & {"start", "spans"}:
        lengths = _span_lengths(body, roles)
        fits = {n: np.mean(each(body[n], len, np.int64) == lengths) for n in free}
        take("text", sorted((n for n in free if fits[n] > 0.5), key=lambda n: -fits[n]))
    take("negated", [n for n in free if states_polarity("", counted(body[n]))])
    take("score", [n for n in free if _holds_scores(body[n])])
    return roles


def _is_span(cell: str) -> bool:
    try:
        return bool(
            _SPAN.fullmatch(cell) and not re.fullmatch(r"[01],\d+", cell) and parse_spans(cell)
        )
    except ValueError:
        return False


def _ascends(starts: pd.Series, ends: pd.Series) -> bool:
    return bool(np.mean(each(starts, whole, np.int64) < each(ends, whole, np.int64)) > 0.8)


def _span_lengths(body: pd.DataFrame, roles: dict[str, int]) -> object:
    if "spans" in roles:
        return each(
            body[roles["spans"]],
            lambda cell: sum(b - a for a, b in parse_spans(cell)) if _is_span(cell) else -1,
            np.int64,
        )
    starts, ends = (
        each(body[roles.get(r, roles["start"])], whole, np.int64) for r in ("start", "end")
    )
    return ends - starts


def _holds_scores(cells: pd.Series) -> bool:
    """Whole numbers may be ranks or counts, and are left for the user to name."""
    written = [cell for cell in counted(cells) if cell]
    values = reals(written)
    values = values[~np.isnan(values)]
    return 2 * len(values) > len(written) and bool((values % 1).any() or (values == 1).all())
