"""A system's scores and ranks as numbers, and the doubts about what they mean."""

import numpy as np

from semgauge.annotations.model import Annotations
from semgauge.arrays import Bools, Floats, Ints, numbered, sorted_runs
from semgauge.errors import InputError
from semgauge.io.columns import where
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.scoring.side import Side

_ROUNDING = 1e-6  # single precision may leave a probability just past 1
_PAST_ONE = 0.2  # of percentages at least; fewer are strays among probabilities


def numbers_of(
    source: str,
    annotations: Annotations,
    role: str,
    side: Side,
    is_unlinked: Bools,
    needed: bool,
    notices: list[Notice],
) -> Floats | None:
    """A score or rank for every row, if all of the side's have one. The unlinked need none."""
    if role not in annotations.rows:
        return None
    numbers, is_stated = annotations.numbers(role), where(annotations.rows[role])[side.rows]
    is_blank = is_unlinked & ~is_stated
    if not len(faulty := side.rows[np.isnan(numbers[side.rows]) & ~is_blank]):
        return _with_last_places(numbers, role, side, is_blank) if is_blank.any() else numbers
    fault = annotations.number_fault(role, int(faulty[0]))
    if needed:
        raise InputError(fault)
    if is_stated.any():
        notices.append(Notice.of(Code.NOT_A_NUMBER, source, len(faulty), role=role, fault=fault))
    return None


def _with_last_places(numbers: Floats, role: str, side: Side, is_blank: Bools) -> Floats:
    filled, own = numbers.copy(), numbers[side.rows]
    if role == "score":
        lowest = np.nanmin(own, initial=1)
        filled[side.rows[is_blank]] = 0 if lowest > 0 else lowest - 1
    else:
        sites = numbered(side.site)
        worst = np.full(len(side), np.nanmin(own, initial=1) - 1)
        np.fmax.at(worst, sites, own)
        filled[side.rows[is_blank]] = worst[sites[is_blank]] + 1
    return filled


def on_unit_scale(
    source: str,
    annotations: Annotations,
    scores: Floats,
    rows: Ints,
    threshold: float | None,
    notices: list[Notice],
) -> Floats:
    """For a fixed grid of thresholds from 0 to 1. A `threshold` past 1 keeps the file's scale."""
    used = scores[rows]
    if not len(outside := rows[(used < -_ROUNDING) | (used > 1 + _ROUNDING)]):
        return scores
    outcome = "Fmax and Smin try only thresholds from 0.01 to 0.99"
    is_percent = used.min() >= 0 and 2 <= used.max() <= 100 and np.mean(used > 1) >= _PAST_ONE
    if is_percent and (threshold or 0) <= 1:
        scores, outcome = scores / 100, "taken as percentages"
    notices.append(
        Notice.of(
            Code.SCORES_OUT_OF_RANGE,
            source,
            len(outside),
            place=annotations.place(int(outside[0])),
            outcome=outcome,
            remedy="write them from 0 to 1, or name another column with --column score=HEADING",
        )
    )
    return scores


def against_ranks(source: str, annotations: Annotations, side: Side, ranks: Floats) -> list[Notice]:
    """Neither is turned round: a p-value is as likely as ranks that were counted upwards."""
    scores, ranks = np.asarray(side.scores), ranks[side.rows]
    order, new_site = sorted_runs(side.site, ranks)
    firsts = np.flatnonzero(new_site | (np.diff(ranks[order], prepend=np.nan) != 0))
    if not len(firsts):
        return []
    # Each rank's best, since a document may hold the lists of several mentions.
    steps = np.diff(np.maximum.reduceat(scores[order], firsts)) * ~new_site[firsts[1:]]
    if len(rising := side.rows[order[firsts[1:][steps > 0]]]) <= np.sum(steps < 0):
        return []
    notice = Notice.of(
        Code.SCORES_AGAINST_RANKS,
        source,
        len(rising),
        place=annotations.place(int(rising.min())),
        outcome="Fmax and --threshold prefer a high score, and all else a low rank",
        remedy="negate the scores if lower is better, or give --column score=none or rank=none",
    )
    return [notice]
