"""Check offsets against the text, and name the pattern where they miss."""

import re
from collections.abc import Callable, Sequence

import numpy as np

from semgauge.annotations.model import Annotations
from semgauge.annotations.spans import NO_OFFSET
from semgauge.arrays import Bools, Ints
from semgauge.io.columns import each, texts, where
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.scoring.candidates import span_candidates
from semgauge.scoring.side import Side

# What must be added to a start and to an end.
PATTERNS = {
    (0, 1): "the ends look inclusive",
    (-1, -1): "offsets look counted from 1",
    (-1, 0): "offsets look counted from 1, with inclusive ends",
}
_RELATIVE = "offsets look counted from the passage or sentence"
_BOUNDARY = re.compile(r"^|(?<=[.?!\n])\s*(?=\S)")
_MOST = 0.8  # of the rows must follow a pattern for it to be the file's
_COMPARED = 20_000  # rows; a pattern that holds throughout shows among these


def checked_offsets(
    source: str,
    annotations: Annotations,
    documents: Callable[[], Sequence[str]],
    notices: list[Notice],
) -> tuple[Ints, Ints]:
    """Each row's start and end, moved if the documents' text (one per unit) proves a shift."""
    rows = annotations.rows
    starts, ends = rows["start"].to_numpy(), rows["end"].to_numpy()
    if "text" not in rows:
        return starts, ends
    by_unit, units = documents(), rows["unit"].to_numpy()
    quoted = (starts != NO_OFFSET) & where(rows["text"]) & ~where(rows["pieces"])
    checkable = np.flatnonzero(quoted & np.array(list(map(bool, by_unit)), dtype=bool)[units])
    if not len(checkable):
        excess = (each(rows["text"], len, np.int64) - (ends - starts))[quoted]
        if len(excess) and np.mean(excess == 1) >= _MOST:
            notices.append(_unproven(source, PATTERNS[0, 1], int(np.sum(excess == 1))))
        return starts, ends

    mentions, passages = texts(rows["text"])[checkable], [by_unit[u] for u in units[checkable]]
    cases = list(
        zip(passages, starts[checkable].tolist(), ends[checkable].tolist(), mentions, strict=True)
    )

    def fitting(shift: tuple[int, int]) -> Bools:
        return np.array(
            [_same(text[a + shift[0] : b + shift[1]], said) for text, a, b, said in cases]
        )

    if (fits := fitting((0, 0))).all():
        return starts, ends
    for shift, pattern in PATTERNS.items() if fits.mean() < 0.5 else ():
        if (shifted := fitting(shift)).mean() >= _MOST:
            moved = starts != NO_OFFSET
            starts, ends, fits = (
                np.maximum(starts + moved * shift[0], -1 + moved),
                ends + moved * shift[1],
                shifted,
            )
            notices.append(_shifted(source, pattern, int(moved.sum())))
            break
    else:
        missing = np.flatnonzero(~fits)
        origins = [_origins(*cases[n]) for n in missing]
        if np.mean(list(map(bool, origins))) >= _MOST and (len(missing) > 2 or fits.mean() <= 0.5):
            shifts = np.zeros(len(starts), dtype=np.int64)
            shifts[checkable[missing]] = [found[0] if len(found) == 1 else 0 for found in origins]
            starts, ends, fits = starts + shifts, ends + shifts, fits | (shifts[checkable] > 0)
            notices.append(_shifted(source, _RELATIVE, int(np.count_nonzero(shifts))))
    if len(wrong := checkable[~fits]):
        code = Code.MOST_MENTIONS_MISPLACED if fits.mean() < 0.5 else Code.MENTION_MISPLACED
        notices.append(Notice.of(code, source, len(wrong), place=annotations.place(int(wrong[0]))))
    return starts, ends


def _same(found: str, said: str) -> bool:
    """Corpora often tidy quotation marks, white space and case in one of the two."""
    return found == said or re.sub(r"\W", " ", found).lower() == re.sub(r"\W", " ", said).lower()


def _origins(text: str, start: int, end: int, said: str) -> list[int]:
    """The beginnings of sentences and lines from which the offsets find the mention."""
    beginnings = (boundary.end() for boundary in _BOUNDARY.finditer(text))
    return [at for at in beginnings if text[at + start : at + end] == said]


def _shifted(source: str, pattern: str, count: int) -> Notice:
    return Notice.of(Code.OFFSETS_SHIFTED, source, count, pattern=pattern)


def _unproven(source: str, pattern: str, count: int) -> Notice:
    return Notice.of(Code.OFFSETS_UNPROVEN, source, count, pattern=pattern)


def offsets_against_gold(source: str, gold: Side, system: Side) -> list[Notice]:
    """Where a system has the right term, its boundaries should not all be off in one way."""
    system = system[:_COMPARED]
    gold = gold[: int(np.searchsorted(gold.units, system.units.max(initial=-1), "right"))]
    given, wanted = (side.units * (1 << 32) + side.terms for side in (system, gold))
    if (right_terms := int(np.isin(given, wanted).sum())) < 3:
        return []
    for rows, columns, overlap in span_candidates(gold, system):
        same = gold.terms[rows] == system.terms[columns]
        rows, columns = rows[same], columns[same]
        if len(np.unique(columns)) < right_terms / 2 and right_terms >= 5:
            problem = (
                "most right terms miss gold's spans: offsets may count from the passage or sentence"
            )
            return [_unproven(source, problem, right_terms - len(np.unique(columns)))]
        starts, ends = (
            gold.starts[rows] - system.starts[columns],
            gold.ends[rows] - system.ends[columns],
        )
        for shift, pattern in PATTERNS.items():
            for sign, whose in ((1, ""), (-1, "in the gold standard, ")):
                count = int(np.sum((starts == sign * shift[0]) & (ends == sign * shift[1])))
                if (
                    count >= max(3, _MOST * len(np.unique(columns)))
                    and count > (overlap[same] == 1).sum()
                ):
                    return [_unproven(source, whose + pattern, count)]
    return []
