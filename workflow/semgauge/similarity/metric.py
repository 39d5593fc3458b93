"""The interface of every metric: arrays of term indices in, an array of values out."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from semgauge.arrays import Floats, Ints

_CHANCE_PAIRS = 20_000


class HasSize(Protocol):
    @property
    def size(self) -> int: ...


@dataclass(frozen=True)
class Metric:
    size: int  # of the ontology
    score: Callable[[Ints, Ints], Floats]  # the raw value, for live terms; NaN if undefined
    to_credit: Callable[[Floats, Ints, Ints], Floats] = lambda raw, _a, _b: raw
    is_distance: bool = False
    explain: Callable[[int, int], dict[str, str]] = lambda _a, _b: {}
    unit: str = ""
    broadcasts: bool = False  # `score` also takes a column and a row of terms, and is faster so

    def credit(self, a: Ints, b: Ints) -> Floats:
        """Partial credit in [0, 1]. Codes from `size` up are ids that match only themselves."""
        credit: Floats = (a == b).astype(np.float64)
        live = np.flatnonzero((a != b) & (a < self.size) & (b < self.size))
        a, b = a[live], b[live]
        credit[live] = np.clip(np.nan_to_num(self.to_credit(self.score(a, b), a, b)), 0, 1)
        return credit

    def closeness(self, a: Ints, b: Ints) -> Floats:
        """The raw value, signed so that larger is closer. For tests that use only its order."""
        raw = self.score(a, b)
        return np.where(np.isnan(raw), -np.inf, -raw if self.is_distance else raw)

    def likeness(self, a: Ints, b: Ints) -> Floats:
        """The raw value from 0 up, or a distance's credit. For averages over best matches."""
        if self.is_distance:
            return self.credit(a, b)
        raw = self.score(a, b)
        return np.where(np.isnan(raw), a == b, np.maximum(raw, 0))

    def likeness_of_all(self, rows: Ints, columns: Ints) -> Floats:
        if self.broadcasts:
            return self.likeness(rows[:, None], columns)
        values = self.likeness(rows.repeat(len(columns)), np.tile(columns, len(rows)))
        return values.reshape(len(rows), len(columns))

    def chance(self) -> float:
        """The mean credit of two different terms drawn at random."""
        return float(self.credit(*random_pairs(self.size)).mean()) if self.size else 0.0


def random_pairs(size: int) -> tuple[Ints, Ints]:
    """Always the same draw, so that a chance level is a property of the metric."""
    rng = np.random.default_rng(0)
    first = rng.integers(size, size=_CHANCE_PAIRS)
    return first, (first + rng.integers(1, max(size, 2), size=_CHANCE_PAIRS)) % size


def exact(context: HasSize) -> Metric:
    return Metric(context.size, lambda a, b: (a == b).astype(np.float64), broadcasts=True)
