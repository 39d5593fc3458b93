"""The rules of entity linking that go by the mention: which rows are one, and what its ids are."""

from itertools import pairwise

import numpy as np
import pandas as pd

from semgauge.annotations.spans import NO_OFFSET
from semgauge.arrays import Bools, Ints, numbered, packed, run_starts
from semgauge.io.columns import recode, where
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.selection import Rows
from semgauge.scoring.side import NO_TERM


def mention_numbers(table: pd.DataFrame) -> Ints:
    """Rows of one span, type and polarity are one mention. With no span, a row is one."""
    starts, ends = table["start"].to_numpy(), table["end"].to_numpy()
    lines = table["source_row"].to_numpy() * (starts == NO_OFFSET)
    return numbered(packed(*_item_keys(table), starts, ends, table["pieces"].array.codes, lines))


def _item_keys(table: pd.DataFrame) -> list[Ints]:
    types = [recode(table["type"], str.casefold).codes] if "type" in table else []
    polarity = [table["negated"].to_numpy()] if "negated" in table else []
    return [table["unit"].to_numpy(), *types, *polarity]


def unlinked(table: pd.DataFrame) -> Bools:
    """The rows of mentions that have no id at all. A row with no span may only list an item."""
    lines, has_id = table["source_row"].to_numpy(), where(table["term"])
    is_located: Bools = table["start"].to_numpy() != NO_OFFSET
    return (is_located | ~is_located.any()) & ~np.isin(lines, lines[has_id])


def superseded(rows: Rows) -> Bools:
    """The rows that are kept so far, and whose mention a later row has too."""
    mentions, lines = mention_numbers(rows.table), rows.table["source_row"].to_numpy()
    last = np.zeros(len(lines), dtype=np.int64)
    np.maximum.at(last, mentions[rows.kept], lines[rows.kept])
    is_earlier: Bools = rows.kept & (lines < last[mentions])
    return is_earlier


def gold_mentions(source: str, table: pd.DataFrame, notices: list[Notice]) -> Ints:
    """With no spans and no cell of two ids, only an item's rows can be the alternatives meant."""
    mentions, filled = mention_numbers(table), where(table["term"])
    if (table["start"].to_numpy() != NO_OFFSET).any():
        return mentions
    items = numbered(packed(*_item_keys(table)))
    count = len(np.unique(mentions[filled]))
    is_by_item = count == filled.sum()
    if len(np.unique(items[filled])) < count:
        unit = "item" if is_by_item else "row"
        notices.append(Notice.of(Code.MENTIONS_WITHOUT_SPANS, source, unit=unit))
    return items if is_by_item else mentions


def as_alternatives(mentions: Ints, terms: Ints, codebook: Codebook) -> Ints:
    """Each row of a mention that has several ids gets the one code that stands for them all."""
    used = np.flatnonzero(terms != NO_TERM)
    mentions = mentions[used]
    several = np.flatnonzero(np.bincount(mentions)[mentions] > 1)
    several = several[np.argsort(mentions[several], kind="stable")]
    terms, rows = terms.copy(), used[several]
    for first, last in pairwise([*run_starts(mentions[several]).tolist(), len(rows)]):
        terms[rows[first:last]] = codebook.code_of_any(terms[rows[first:last]].tolist())
    return terms
