"""Predictions that arrive in parts. They are read only together, as one call would read them."""

import os
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from typing import Any

import pandas as pd

from semgauge.annotations.read import Source
from semgauge.errors import InputError

_KINDS = (pd.DataFrame, pd.Series, Mapping, Iterable)


class Batches:
    def __init__(self) -> None:
        self._batches: list[Any] = []

    def add(self, batch: Source) -> None:
        """A copy, since a training loop may fill the same buffer again."""
        if isinstance(batch, str | bytes | os.PathLike) or not isinstance(batch, Iterable):
            raise InputError(f"A batch is a DataFrame, a dict or a list, and not {batch!r:.60}.")
        if self._batches and _kind(batch) is not _kind(self._batches[0]):
            first, given = (type(one).__name__ for one in (self._batches[0], batch))
            raise InputError(f"Give batches of one kind: the first was a {first}, not a {given}.")
        self._batches.append(deepcopy(list(batch) if _kind(batch) is Iterable else batch))

    def joined(self) -> Source:
        if not self._batches:
            raise InputError("There is nothing to score yet. Give a batch to `update` first.")
        if isinstance(self._batches[0], pd.DataFrame | pd.Series):
            filled = [one for one in self._batches if len(one)] or self._batches
            return pd.concat(filled, ignore_index=all(map(_counts_from_zero, filled)))
        return _united(self._batches)


def _kind(batch: object) -> type:
    return next(kind for kind in _KINDS if isinstance(batch, kind))


def _counts_from_zero(batch: pd.DataFrame | pd.Series) -> bool:
    """Its index is then only an order, which the next batch goes on from."""
    index = batch.index
    if not isinstance(index, pd.RangeIndex):
        return False
    return index.name is None and index.start == 0 and index.step == 1


def _united(values: Sequence[Any], *, is_nested: bool = False) -> Any:
    """Lists end to end, and mappings key by key."""
    if not all(isinstance(value, Mapping) for value in values):
        lists = (v if isinstance(v, Iterable) and not isinstance(v, str) else [v] for v in values)
        return [one for own in lists for one in own]
    by_key: dict[object, list[Any]] = {}
    for key, value in (pair for mapping in values for pair in mapping.items()):
        by_key.setdefault(key, []).append(value)
    return {key: _of_one_key(own, may_be_scores=is_nested) for key, own in by_key.items()}


def _of_one_key(values: Sequence[Any], *, may_be_scores: bool) -> Any:
    """A term that is scored twice keeps its highest score, as it does in a table."""
    filled = [value for value in values if not _is_empty(value)] or values[:1]
    if len(filled) == 1 or (may_be_scores and all(isinstance(value, float) for value in filled)):
        return max(filled)
    return _united(filled, is_nested=True)


def _is_empty(value: object) -> bool:
    return isinstance(value, Sequence | Mapping) and not value
