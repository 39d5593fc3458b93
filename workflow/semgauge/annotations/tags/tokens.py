"""A flat table with a row for each token, which every source of tags is first brought to."""

from collections.abc import Mapping, Sequence

import numpy as np

from semgauge.annotations.raw import RawTable
from semgauge.arrays import Ints
from semgauge.io.columns import coded, column_of, constant

FORMAT = "token tags"
# What a source may say of a token by other means than a column. Each is a role of the table.
BLOCK = "block"  # the number of its list, or of the lines between two blank ones
KEY = "key"  # the key of its list
CHAPTER = "chapter"  # the number of the -DOCSTART- before it
FILLER = "filler"  # it is no token, and stands for a sentence that has none


def token_table(
    file: str,
    columns: Mapping[str, Sequence[str]],
    lines: Sequence[int] | Ints,
    numbered: Mapping[str, Sequence[int] | Ints],
    row_word: str = "line",
) -> RawTable:
    """`numbered` has those of the roles above that are numbers."""
    roles = {"file": constant(file, len(lines))}
    for role, numbers in numbered.items():
        values = np.asarray(numbers, dtype=np.int64)
        roles[role] = coded(values, map(str, range(values.max(initial=0) + 1)))
    return RawTable(
        FORMAT,
        roles,
        np.asarray(lines, dtype=np.int64),
        {heading: column_of(cells) for heading, cells in columns.items()},
        row_word=row_word,
    )
