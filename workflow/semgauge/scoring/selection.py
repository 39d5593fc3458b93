"""Which annotations a protocol keeps: by type, by a column's values, by term, score and rank."""

from dataclasses import replace

import numpy as np

from semgauge.annotations.model import Annotations
from semgauge.arrays import Bools, Floats, Ints, first_of_run, sorted_runs
from semgauge.errors import InputError, some
from semgauge.io.columns import counted, where
from semgauge.notices import Notice
from semgauge.scoring.protocol import Protocol
from semgauge.scoring.side import GOLD, NO_TERM, Side

_HEADINGS = {"evidence code": "evidence", "evidence_code": "evidence"}  # GAF has no header


def own_column(annotations: Annotations, heading: str) -> str | None:
    """The name in `rows` of the column that an option names."""
    role = heading.lower() if heading.lower() in ("type", "annotator") else ""
    found = annotations.column(heading) or annotations.column(_HEADINGS.get(heading.lower(), ""))
    return found or (role if role in annotations.rows else None)


def selected(
    source: str, annotations: Annotations, protocol: Protocol, notices: list[Notice]
) -> Bools:
    """The rows of the kind that is scored, and that pass `type` and `where`."""
    rows = annotations.rows
    kept = np.ones(len(rows), dtype=bool)
    if "relation" in rows:
        kept = rows["relation"].to_numpy() == protocol.statements
    filters = [("type" if "type" in rows else None, "type", protocol.type)] * bool(protocol.type)
    filters += [(own_column(annotations, name), name, values) for name, values in protocol.where]
    for column, name, values in filters:
        if column is None or not kept.any():
            continue
        wanted = {
            part.strip().casefold() for value in values for part in (value, *value.split(","))
        }
        passes = where(rows[column], lambda cell, wanted=wanted: cell.casefold() in wanted)  # type: ignore[misc]
        if not (passes & kept).any():
            found = some(counted(rows[column][kept]), 12)
            problem = f"no annotation has the {name} {some(values)}"
            if source == GOLD:
                raise InputError(f"In the gold standard, {problem}. It has: {found}.")
            notices.append(Notice(source, problem, f"it has {found}", "all left out", 0, True))
        if count := int((kept & ~passes).sum()):
            notices.append(Notice(source, f"{name} is not {some(values)}", "", "left out", count))
        kept &= passes
    return kept


def numbers_of(
    source: str,
    annotations: Annotations,
    role: str,
    rows: Ints,
    needed: bool,
    notices: list[Notice],
) -> Floats | None:
    """A score or rank for every row, if all of `rows` have one."""
    if role not in annotations.rows:
        return None
    numbers = annotations.numbers(role)
    if not len(faulty := rows[np.isnan(numbers[rows])]):
        return numbers
    fault = annotations.number_fault(role, int(faulty[0]))
    if needed:
        raise InputError(fault)
    if where(annotations.rows[role])[rows].any():
        notices.append(
            Notice(
                source, f"a {role} is no number", fault, "the column is passed over", len(faulty)
            )
        )
    return None


def with_places(side: Side, ranks: Floats | None, is_nil: Bools) -> Side:
    """Each candidate's place for its item or span. One with no term keeps its place, too.

    A rank that is stated holds, even if those before it are absent.
    """
    order_by = ranks if ranks is not None else -np.asarray(side.scores)
    own_codes = NO_TERM - np.cumsum(is_nil)  # so that these are not taken for repeats
    numbered = replace(
        side, terms=np.where(is_nil, own_codes, side.terms), places=np.arange(len(side))
    )
    kept = np.sort(np.asarray(numbered.distinct(order_by).places))
    kept = kept[~np.isnan(order_by[kept])]
    order, new_site = sorted_runs(side[kept].site, order_by[kept])
    kept = kept[order]
    keys = order_by[kept]
    new_place = new_site | (keys != np.roll(keys, 1))
    site_starts, place_starts = first_of_run(new_site), first_of_run(new_place)
    places = place_starts - site_starts
    if ranks is not None and len(keys) and not (keys % 1).any():
        places = np.maximum(places, np.minimum(keys - min(keys.min(), 1), 1e9).astype(np.int64))
    ties = np.bincount(place_starts, minlength=len(kept))[place_starts]
    ordinals = places + np.arange(len(kept)) - place_starts
    return replace(side[kept], places=places, ties=ties, ordinals=ordinals)


def first_few(side: Side, top: int | None) -> Side:
    return side if top is None or side.ordinals is None else side[side.ordinals < top]


def above(side: Side, threshold: float | None) -> Side:
    """A threshold that was printed to 10 digits still keeps the score that it came from."""
    if threshold is None or side.scores is None:
        return side
    return side[side.scores >= threshold - 1e-9 * abs(threshold)]
