"""Tags in lists, from Python or JSON: one list a sentence, alone, under a key or in a record."""

from collections.abc import Sequence
from itertools import chain, islice
from typing import Any

import numpy as np
import pandas as pd

from semgauge.annotations.formats.flatten import plain
from semgauge.annotations.formats.survey import scalars_in
from semgauge.annotations.raw import RawTable
from semgauge.annotations.roles.column import share
from semgauge.annotations.roles.hints import Hint, hint
from semgauge.annotations.tags.scheme import OUTSIDE, is_class_number, is_tag
from semgauge.annotations.tags.tokens import BLOCK, FILLER, KEY, token_table
from semgauge.io.columns import as_text, coded

_TAGS, _TOKENS = "tags", "tokens"  # the headings of lists that have none
_SENTENCES_SAMPLED, _TOKENS_SAMPLED = 50, 200

Record = dict[Any, Any]


def as_lists(source: object) -> Any:
    """What Python holds sentences in, as lists and dicts."""
    if isinstance(source, pd.DataFrame):
        first = plain(source.iloc[0].tolist()) if len(source) else []
        return source.to_dict("records") if list in map(type, first) else None
    if isinstance(source, pd.Series):
        values = plain(source.tolist())
        index = source.index
        if list in map(type, values[:1]):  # joined batches each count from 0
            is_unnamed = isinstance(index, pd.RangeIndex) or not index.is_unique
        else:
            is_unnamed = index.inferred_type == "integer" and index.is_unique
        if is_unnamed:
            return values
        keyed: dict[object, list[Any]] = {}
        for key, value in zip(index, values, strict=True):
            keyed.setdefault(key, []).extend(value if type(value) is list else [value])
        return keyed
    return plain([source])[0]


def read_lists(name: str, value: Any, *, expects_tags: bool) -> RawTable | None:
    """None unless some lists may hold tags."""
    keys: list[Any] | None = None
    if isinstance(value, dict):
        keys, value = _keyed(value)
    if not isinstance(value, list) or not value:
        return None
    records = _as_records(value)
    if records is None or (keys is not None and len(keys) != len(records)):
        return None
    listed = _lists_by_token(records[:_SENTENCES_SAMPLED], expects_tags=expects_tags)
    return _table(name, records, listed, keys) if listed else None


def _keyed(mapping: Record) -> tuple[list[Any] | None, Any]:
    """The keys, if they are the sentences' names, and the sentences."""
    values = plain(list(mapping.values()))
    inner = [plain(one[:1])[0] for one in values[:20] if type(one) is list and one]
    first_keys = map(str, islice(mapping, 20))
    is_headed = any(Hint.CLEAR in (hint("tag", key), hint("token", key)) for key in first_keys)
    if len(values) == 1 and inner and type(inner[0]) is dict:  # as under "data"
        return None, values[0]
    if not is_headed:
        return list(mapping), values
    if not any(type(first) is list for first in inner):
        return None, [mapping]
    # Columns of a data set, with an entry for each sentence.
    if set(map(type, values)) != {list} or len(set(map(len, values))) > 1:
        return None, None
    return None, [dict(zip(mapping, row, strict=True)) for row in zip(*values, strict=True)]


def _as_records(sentences: list[Any]) -> list[Record] | None:
    kinds = set(map(type, plain(sentences[:_SENTENCES_SAMPLED])))
    if not kinds & {list, dict}:
        return [{_TAGS: sentences}]
    sentences = plain(sentences)
    if kinds == {dict}:
        return sentences if set(map(type, sentences)) == kinds else None
    if set(map(type, sentences)) != {list}:
        return None
    first = plain(next(filter(None, sentences), [])[:1])
    if first and type(first[0]) is list:  # as NLTK has them: (token, ..., tag)
        pairs = list(map(plain, sentences))
        if not all(type(pair) is list and pair for pair in chain.from_iterable(pairs)):
            return None
        return [{_TOKENS: [p[0] for p in one], _TAGS: [p[-1] for p in one]} for one in pairs]
    return None if _are_rows(sentences) else [{_TAGS: one} for one in sentences]


def _are_rows(lists: Sequence[list[Any]]) -> bool:
    """Of a table, in which only some columns hold tags."""
    sample = lists[:_TOKENS_SAMPLED]
    if len(sample) < 2 or len(set(map(len, sample))) > 1:
        return False
    shares = [share(list(map(as_text, cells)), is_tag) for cells in zip(*sample, strict=True)]
    return bool(shares) and shares[0] < 0.5 and max(shares) == 1


def _list_in(record: Record, key: Any) -> list[Any]:
    value = plain([record.get(key)])[0]
    return value if type(value) is list else []


def _lists_by_token(records: Sequence[Record], *, expects_tags: bool) -> list[Any]:
    """The keys of the tokens and of what may be their tags. Empty if nothing may be."""
    keys = dict.fromkeys(key for record in records for key in record if _list_in(record, key))
    tokens = [key for key in keys if hint("token", str(key)) == Hint.CLEAR]
    tagged, unusable = [], []
    for key in (key for key in keys if key not in tokens):
        lists = [_list_in(record, key) for record in records]
        sample = [list(map(as_text, one[:_TOKENS_SAMPLED])) for one in lists]
        if share(list(chain.from_iterable(sample)), is_tag) > 0.5 or any(
            one.count(OUTSIDE) > 1 for one in sample
        ):
            tagged.append(key)
        elif hint("tag", str(key)):
            sizes = [len(_list_in(record, tokens[0])) for record in records] if tokens else []
            is_by_token = expects_tags or list(map(len, lists)) == sizes
            unusable += [key] if _are_class_numbers(sample, is_by_token=is_by_token) else []
    return [*tokens, *tagged, *unusable] if tagged or unusable else []


def _are_class_numbers(lists: Sequence[list[str]], *, is_by_token: bool) -> bool:
    """And not terms that are numbers, of which no item would list one again and again."""
    cells = list(chain.from_iterable(lists))
    if not all(map(is_class_number, cells)):
        return False
    outside = [sum(cell in ("0", "-100") for cell in one) for one in lists]
    return is_by_token or (max(outside) > 1 and 3 * sum(outside) > len(cells))


def _table(
    name: str, records: Sequence[Record], listed: list[Any], keys: list[Any] | None
) -> RawTable:
    columns: dict[str, list[str]] = {str(key): [] for key in listed}
    sizes, faults = list[int](), list[str]()
    for number, record in enumerate(records, 1):
        lists = {str(key): _list_in(record, key) for key in listed}
        size = max(map(len, lists.values()))
        if len(set(map(len, lists.values()))) > 1 and not faults:
            counts = " and ".join(f"{len(own)} under {key!r}" for key, own in lists.items())
            faults.append(f"{name}, sentence {number}: it has {counts}. Give each token one tag.")
        for key, own in lists.items():
            columns[key] += own + [OUTSIDE] * (max(size, 1) - len(own))
        sizes.append(size)
    owners = np.repeat(np.arange(len(records)), np.maximum(sizes, 1))
    numbered = {BLOCK: owners, FILLER: (np.array(sizes) == 0)[owners]}
    cells = {key: list(map(as_text, own)) for key, own in columns.items()}
    table = token_table(name, cells, owners + 1, numbered, row_word="sentence")
    table.faults += faults
    for key in dict.fromkeys(key for record in records for key in record if key not in listed):
        table.columns[str(key)] = coded(owners, (_as_cell(record.get(key)) for record in records))
    if keys is not None:
        table.roles[KEY] = coded(owners, map(as_text, keys))
    return table


def _as_cell(value: Any) -> str:
    """Enough of a record's other field to filter by it, and to tell whether it holds ids."""
    return "; ".join(map(as_text, scalars_in(value)))
