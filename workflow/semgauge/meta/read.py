"""A user's table of strata."""

import pandas as pd

from semgauge.errors import InputError
from semgauge.io.files import PathLike, read_content
from semgauge.io.grid import find_table
from semgauge.io.numbers import real_columns, whole_column
from semgauge.io.tables import Headings, collect, require_filled
from semgauge.meta.columns import EXPECTED, IN_A_FILE, choose_columns, say_columns
from semgauge.meta.strata import check_strata, without_missing
from semgauge.meta.totals import without_totals

_LABELS = ("label", "study", "stratum", "relation", "name")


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
    table = without_totals(without_missing(table, place), place)
    require_filled(path, table, "label")
    values = (
        real_columns(path, table, *numbers)
        if len(numbers) == 2
        else [whole_column(path, table, column) for column in numbers]
    )
    return check_strata(table.assign(**dict(zip(numbers, values, strict=True))), place)
