"""The rules of entity linking that go by the mention: which rows are one, and what its ids are."""

from itertools import pairwise

import numpy as np
import pandas as pd

from semgauge.annotations.spans import NO_OFFSET
from semgauge.arrays import Bools, Ints, numbered, packed, run_starts
from semgauge.io.columns import where
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.selection import Rows
from semgauge.scoring.side import NO_TERM


def mention_numbers(table: pd.DataFrame) -> Ints:
    """Rows of one span, type and polarity are one mention. With no span, a row is one."""
    starts, ends = table["start"].to_numpy(), table["end"].to_numpy()
    keys = [table["unit"].to_numpy(), starts, ends, table["pieces"].array.codes]
    keys.append(table["source_row"].to_numpy() * (starts == NO_OFFSET))
    keys += [table["type"].array.codes] if "type" in table else []
    keys += [table["negated"].to_numpy()] if "negated" in table else []
    return numbered(packed(*keys))


def unlinked(table: pd.DataFrame) -> Bools:
    """The rows of mentions that have no id at all. An item with an empty cell has no mention."""
    lines, has_id = table["source_row"].to_numpy(), where(table["term"])
    is_mention: Bools = table["start"].to_numpy() != NO_OFFSET
    if "unlinked" in table:
        is_mention = is_mention | table["unlinked"].to_numpy()
    return is_mention & ~np.isin(lines, lines[has_id])


def keep_later_rows(rows: Rows) -> None:
    mentions, lines = mention_numbers(rows.table), rows.table["source_row"].to_numpy()
    last = np.zeros(len(lines), dtype=np.int64)
    np.maximum.at(last, mentions[rows.kept], lines[rows.kept])
    rows.keep(lines == last[mentions], "a later row has the same span")


def as_alternatives(
    source: str, table: pd.DataFrame, terms: Ints, codebook: Codebook, notices: list[Notice]
) -> Ints:
    """Each row of a mention that has several ids gets the one code that stands for them all."""
    used = np.flatnonzero(terms != NO_TERM)
    mentions = mention_numbers(table)[used]
    if (table["start"].to_numpy() == NO_OFFSET).all():
        items = table["unit"].to_numpy()[used] * 2
        items += table["negated"].to_numpy()[used] if "negated" in table else 0
        # If no cell has two ids, then only an item's rows can be what is meant.
        is_by_item = len(np.unique(mentions)) == len(used)
        if len(np.unique(items)) < len(np.unique(mentions)):
            unit = "item" if is_by_item else "row"
            notices.append(Notice.of(Code.MENTIONS_WITHOUT_SPANS, source, unit=unit))
        mentions = items if is_by_item else mentions
    several = np.flatnonzero(np.bincount(mentions)[mentions] > 1)
    several = several[np.argsort(mentions[several], kind="stable")]
    terms, rows = terms.copy(), used[several]
    for first, last in pairwise([*run_starts(mentions[several]).tolist(), len(rows)]):
        terms[rows[first:last]] = codebook.code_of_any(terms[rows[first:last]].tolist())
    return terms
