"""Columns of text as categoricals, so work is done once per distinct value and not per cell."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import DTypeLike, NDArray

from semgauge.arrays import Bools, Ints

Column: TypeAlias = pd.Categorical | pd.Series


def objects(values: Iterable[object]) -> NDArray[np.object_]:
    return np.fromiter(values, dtype=object)


def coded(codes: Ints, values: Iterable[str]) -> pd.Categorical:
    """The column whose cell i is values[codes[i]]. The values may repeat."""
    merged, distinct = pd.factorize(objects(values))
    kind = pd.CategoricalDtype(pd.Index(distinct, dtype=object))
    return pd.Categorical.from_codes(merged[codes], dtype=kind, validate=False)


def column_of(cells: Sequence[str] | NDArray[np.object_]) -> pd.Categorical:
    return coded(np.arange(len(cells)), cells)


def constant(text: str, length: int) -> pd.Categorical:
    return coded(np.zeros(length, dtype=np.int8), [text])


def parts(column: Column) -> tuple[Ints, list[str]]:
    """The codes, and the values that they stand for. Some values may be unused."""
    array = column.array if isinstance(column, pd.Series) else column
    return array.codes, array.categories.tolist()


def recode(column: Column, change: Callable[[str], str]) -> pd.Categorical:
    codes, values = parts(column)
    return coded(codes, map(change, values))


def each(column: Column, function: Callable[[str], object], dtype: DTypeLike) -> NDArray[Any]:
    codes, values = parts(column)
    results: NDArray[Any] = np.fromiter(map(function, values), dtype, len(values))[codes]
    return results


def where(column: Column, test: Callable[[str], object] = bool) -> Bools:
    """By default, where the cell is filled."""
    if test is bool:
        array = column.array if isinstance(column, pd.Series) else column
        blank = array.categories.get_loc("") if "" in array.categories else -1
        filled: Bools = array.codes != blank
        return filled
    return each(column, test, bool)


def texts(column: Column) -> NDArray[np.object_]:
    codes, values = parts(column)
    return objects(values)[codes]


def counted(column: Column) -> dict[str, int]:
    """Each value that is used, with its count."""
    codes, values = parts(column)
    counts = np.bincount(codes, minlength=len(values))
    return {values[code]: int(counts[code]) for code in np.flatnonzero(counts).tolist()}


def choose(condition: Bools, if_true: Column, if_false: Column) -> pd.Categorical:
    (codes, values), (other_codes, others) = parts(if_true), parts(if_false)
    shifted = other_codes.astype(np.int64) + len(values)
    return coded(np.where(condition, codes, shifted), values + others)


def joined(columns: Sequence[Column]) -> pd.Categorical:
    """One after another."""
    codes = [np.empty(0, dtype=np.int64)]
    values: list[str] = []
    for own_codes, own_values in map(parts, columns):
        codes.append(own_codes.astype(np.int64) + len(values))
        values += own_values
    return coded(np.concatenate(codes), values)


def as_text(value: object) -> str:
    """What a file would hold for a value from Python or from a workbook."""
    if isinstance(value, str):
        return value
    if isinstance(value, list | tuple | set | frozenset | np.ndarray):
        listed = sorted(value, key=str) if isinstance(value, set | frozenset) else value
        return repr([as_text(part) for part in listed])
    # A column of whole numbers with a gap in it is stored as floats. A huge one has lost digits.
    if isinstance(value, float | np.floating) and float(value).is_integer():
        return str(int(value) if abs(float(value)) < 2**53 else value)
    return "" if value is None or pd.isna(value) is True else str(value)
