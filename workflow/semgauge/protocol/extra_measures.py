"""The measures that `--measure` adds: their names, and what the methods say of them."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from semgauge.errors import InputError

if TYPE_CHECKING:
    from semgauge.protocol.applied import Facts

MAP, IOU, PRECISION_AT = "map", "iou", "precision_at_K"
_MAX_MEASURES = 50
_SENTENCES = {
    MAP: "Average precision was averaged over the gold standard's items or mentions.",
    PRECISION_AT: "Precision at {cuts} was averaged over the gold standard's items or mentions.",
    IOU: "Intersection over union was of {unit}s, and averaged over the terms of either side; "
    "where spans overlapped, the later row counted.",
}


def cut_of(name: str) -> int | None:
    """The K of precision_at_K."""
    found = re.fullmatch(r"precision_at_([1-9]\d{0,8})", name)
    return int(found[1]) if found else None


def checked_measures(given: Sequence[str]) -> tuple[str, ...]:
    names = dict.fromkeys(name.strip().lower() for one in given for name in one.split(",") if name)
    for name in names:
        if name not in (MAP, IOU) and cut_of(name) is None:
            raise InputError(
                f"--measure: there is no {name!r} to add. Choose map, iou, or precision_at_K with "
                "any number for K, as in precision_at_5."
            )
    if len(names) > _MAX_MEASURES:
        raise InputError(f"--measure: give no more than {_MAX_MEASURES}.")
    return tuple(names)


def measures_sentence(names: Sequence[str], facts: "Facts") -> str:
    cuts = " and ".join(str(cut) for cut in map(cut_of, names) if cut)
    kinds = dict.fromkeys(PRECISION_AT if cut_of(name) else name for name in names)
    return " ".join(_SENTENCES[kind].format(cuts=cuts, unit=facts.span_unit) for kind in kinds)
