"""Text in which each character has at most one term of each side, as the SNOMED CT challenge's."""

from typing import NamedTuple

import numpy as np

from semgauge.arrays import Ints, expand_ranges
from semgauge.errors import InputError
from semgauge.scoring.candidates import MAX_PAIRS, Fragments
from semgauge.scoring.side import Side, Written


class Stretches(NamedTuple):
    """Runs of characters, each with the row of the annotation that holds it on a side, or -1."""

    gold: Ints
    predicted: Ints
    lengths: Ints


def stretches(gold: Side, system: Side, written: tuple[Written, ...]) -> Stretches:
    """Where one side's spans overlap, the later row of its file holds the characters."""
    fragments = Fragments.of(gold), Fragments.of(system)
    cuts = np.unique(np.concatenate([at for _, *offsets in fragments for at in offsets]))
    holders = []
    for side, file, (rows, starts, ends) in zip((gold, system), written, fragments, strict=True):
        first, last = np.searchsorted(cuts, starts), np.searchsorted(cuts, ends)
        if (last - first).sum() > 4 * MAX_PAIRS:
            raise InputError("Thousands of one file's spans overlap. Check the offsets.")
        order = np.argsort(_last_rows(side, file), kind="stable")
        own, held = expand_ranges(first, last)
        latest = np.full(len(cuts[1:]), -1)
        np.maximum.at(latest, held, np.argsort(order)[rows[own]])
        holders.append(np.append(order, -1)[latest])
    return Stretches(holders[0], holders[1], np.diff(cuts))


def _last_rows(side: Side, file: Written) -> Ints:
    """An annotation that is written twice overwrites what came between."""
    last = np.zeros(file.twins.max(initial=-1) + 1, dtype=np.int64)
    np.maximum.at(last, file.twins, file.rows)
    return np.take(last, np.asarray(side.twins))
