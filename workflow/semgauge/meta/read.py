"""A user's table of strata."""

import logging
import re

import pandas as pd

from semgauge.errors import InputError
from semgauge.io.files import PathLike, read_content
from semgauge.io.grid import find_table
from semgauge.io.numbers import real_columns, whole_column
from semgauge.io.tables import Headings, collect, require_filled
from semgauge.meta.columns import EXPECTED, IN_A_FILE, choose_columns, say_columns
from semgauge.meta.strata import check_strata, without_missing

log = logging.getLogger(__name__)

_LABELS = ("label", "study", "stratum", "relation", "name")
_REMARK = r"\s*(\(.*\)|\[.*\]|:)?"
_TOTAL = re.compile(rf"((grand |sub-? ?)?totals?|sum){_REMARK}", re.IGNORECASE)
_POOLED = re.compile(
    r"(overall|pooled|summary|combined|(re|fe|random|fixed|common)([ -]effects?)? model)"
    rf"( effect| estimate)?{_REMARK}",
    re.IGNORECASE,
)


def read_strata(path: PathLike) -> pd.DataFrame:
    """Read a label column and `n1 n2 n3 n4`, `ai n1i ci n2i`, `y sigma` or `yi vi`.

    Gives `label` and either `n1 n2 n3 n4` or `y sigma`, indexed by line number.
    """
    found = find_table(
        read_content(path), lambda cells: any(layout.locate(cells) for layout in IN_A_FILE)
    )
    if found is None:
        raise InputError(f"{path}: found no header with {EXPECTED}. Rename the columns.")
    header = [cell or f"unnamed {position}" for position, cell in enumerate(found.first)]
    chosen = choose_columns(str(path), header, IN_A_FILE, _LABELS)
    say_columns(str(path), header, chosen)
    wanted = Headings({role: [header[position]] for role, position in chosen.items()})
    place, numbers = f"{path}, line", list(chosen)[:-1]
    table = collect(path, found._replace(first=header), wanted)
    table = _without_totals(path, without_missing(table, place))
    require_filled(path, table, "label")
    values = (
        real_columns(path, table, *numbers)
        if len(numbers) == 2
        else [whole_column(path, table, column) for column in numbers]
    )
    return check_strata(table.assign(**dict(zip(numbers, values, strict=True))), place)


def _without_totals(path: PathLike, table: pd.DataFrame) -> pd.DataFrame:
    """A row that pools the others would count each of them twice."""
    labels = table["label"].astype(object)
    # Higher up, "Combined" may well be a treatment.
    closing = labels.str.fullmatch(_POOLED) | labels.str.fullmatch(_TOTAL)
    is_total = labels.str.fullmatch(_TOTAL) | closing[::-1].cummin()[::-1]
    # Each subgroup may close as the table does, but none closes in the first row.
    is_total |= labels.isin(labels[is_total]) & (table.index != table.index.min())
    if is_total.all():
        return table
    for line, label in labels[is_total].items():
        log.warning("%s, line %d: left out the row of totals, %r", path, line, label)
    return table[~is_total]
