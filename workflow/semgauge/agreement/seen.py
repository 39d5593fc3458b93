"""Which items each annotator answered. An item that one never saw costs nothing."""

import numpy as np

from semgauge.annotations.model import Annotations
from semgauge.arrays import Bools, Ints
from semgauge.io.columns import where
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.scoring.panel import Panel
from semgauge.scoring.selection import has_value

AGREEMENT = "agreement"


def seen_by(panel: Panel, notices: list[Notice]) -> dict[str, Bools]:
    def note(code: Code, source: str, units: Bools) -> None:
        if len(items := panel.units.names[units]):
            notices.append(Notice.of(code, source, number=len(items), items=tuple(items)))

    size, seen = len(panel.units.names), {}
    excluded, emptied, answered = np.zeros((3, size), dtype=bool)
    for name, own in panel.annotators.items():
        units = panel.numbers[name][own.rows["unit"].to_numpy()]
        seen[name] = panel.listed_by(name)
        if not own.has_spans:  # with spans, NA stands beside a text in which nothing was marked
            is_filled = _any(units, where(own.rows["term"]), size)
            is_filled[panel.sides[name].units] = True
            missing, nan = (
                _any(units, own.rows[flag].to_numpy(), size) & ~is_filled
                if flag in own.rows
                else np.zeros(size, dtype=bool)
                for flag in ("missing", "nan")
            )
            note(Code.MISSING_ANSWERS, name, missing)
            note(Code.NAN_ANSWERS, name, nan)
            seen[name] &= ~missing
        outside = _outside_the_study(panel, own, units)
        excluded |= seen[name] & outside
        seen[name] &= ~outside
        emptied |= panel.emptied[name] & seen[name]
        answered[panel.sides[name].units] = True

    void = emptied & ~answered  # that nobody has anything left of is no agreement
    note(Code.ITEMS_FILTERED_OUT, AGREEMENT, void | excluded)
    for name, own_units in seen.items():
        own_units &= ~void
        if not panel.protocol.by_span:
            note(Code.ANSWERS_EMPTIED, name, panel.emptied[name] & own_units)
    return seen


def _any(units: Ints, marked: Bools, size: int) -> Bools:
    return np.bincount(units[marked], minlength=size) > 0


def _outside_the_study(panel: Panel, own: Annotations, units: Ints) -> Bools:
    """`where` on a column with one value to an item, such as a round, chooses items.

    Any other filter chooses among an item's annotations, and may leave an answer empty.
    """
    size = len(panel.units.names)
    outside = np.zeros(size, dtype=bool)
    for heading, values in panel.protocol.asked.where:
        if (column := own.column_for(heading)) and not own.is_type(column):
            passes = has_value(own.rows[column], values)
            failing = _any(units, ~passes, size)
            if not (failing & _any(units, passes, size)).any():
                outside |= failing
    return outside
