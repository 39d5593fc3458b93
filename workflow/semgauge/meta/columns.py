"""Which of a table's columns hold the strata."""

import logging
from collections.abc import Mapping, Sequence

from semgauge.errors import InputError, some
from semgauge.io.tables import Headings, heading_key, require_distinct
from semgauge.meta.effects import CELLS

log = logging.getLogger(__name__)

EVENTS_AND_TOTALS = ["ai", "n1i", "ci", "n2i"]
EXPECTED = (
    "a label column and then the columns n1, n2, n3, n4 (counts), ai, n1i, ci, n2i (events and "
    "totals), y, sigma (an effect and its standard error) or yi, vi (an effect and its variance)"
)


def _headed(roles: Sequence[str], headings: Sequence[str] = ()) -> Headings:
    return Headings({role: [name] for role, name in zip(roles, headings or roles, strict=True)})


_CELLS, _VARIANCES, _ERRORS = map(_headed, (CELLS, ("yi", "vi"), ("y", "sigma")))
_Y = ("yi", "y", "effect", "estimate", "log odds ratio")
# Whole sets of headings first: beside a b c d, n1 and n2 are the sizes of the arms.
IN_A_FILE = (
    _CELLS,
    _headed(CELLS, ("ai", "bi", "ci", "di")),
    _headed(CELLS, "abcd"),
    Headings(
        {cell: (cell, f"{letter}i", letter) for cell, letter in zip(CELLS, "abcd", strict=True)}
    ),
    _headed(("y", "sigma"), ("yi", "sei")),
    _VARIANCES,
    _ERRORS,
    Headings({"y": _Y, "sigma": ("sigma", "sei", "se", "standard error")}),
    Headings({"yi": _Y, "vi": ("vi", "v", "var", "variance", "sampling variance")}),
    # Last, since effects beside them need not be odds ratios.
    _headed(EVENTS_AND_TOTALS),
)
# A caller's frame goes by the names that `meta_analyse` documents before any others.
IN_A_FRAME = (_CELLS, _VARIANCES, _ERRORS, *IN_A_FILE)

_MEANINGS = {
    "n1": "a 2x2 table, row by row",
    "ai": "each arm's events and total",
    "y": "an effect and its standard error",
    "yi": "an effect and its variance",
}
_EFFECTS = {*map(heading_key, _Y), "sigma", "se", "vi"}


def choose_columns(
    source: str, header: Sequence[str], layouts: Sequence[Headings], labels: Sequence[str]
) -> dict[str, int]:
    """The position of each number's column, by its role, and then the label's."""
    numbers = next(filter(None, (layout.locate(header) for layout in layouts)), None)
    if numbers is None:
        raise InputError(f"{source} needs {EXPECTED}. Rename the columns.")
    spare = [n for n in range(len(header)) if n not in numbers.values()]
    if not spare:
        raise InputError(f"{source}: there is no label column. Add one before the numbers.")
    named = [n for label in labels for n in spare if heading_key(header[n]) == label]
    # R and pandas write row numbers under an empty heading, so a named column goes first.
    others = sorted(spare, key=lambda n: header[n].lower().startswith("unnamed"))
    chosen = numbers | {"label": (named or others)[0]}
    require_distinct(source, header, list(chosen.values()))
    return chosen


def say_columns(source: str, header: Sequence[str], chosen: Mapping[str, int]) -> None:
    """As a warning, if other columns could have been meant."""
    *numbers, label = (header[position] for position in chosen.values())
    role = next(iter(chosen))
    taken = f"{source}: took {', '.join(numbers)} as {_MEANINGS[role]}, and {label} as the label"
    twin = "vi" if numbers[-1] == "sei" else None  # metafor's summaries have both
    rest = [cell for cell in header if cell not in (*numbers, twin)]
    rivals = [cell for cell in rest if heading_key(cell) in _EFFECTS]
    if role not in ("n1", "ai") and (counts := IN_A_FILE[-1].locate(rest)):
        rivals += [rest[position] for position in counts.values()]
    if not rivals:
        log.info("%s", taken)
    else:
        log.warning("%s. Not taken as numbers: %s", taken, some(rivals, 10))
