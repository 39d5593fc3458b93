"""Metrics on term vectors."""

from collections.abc import Callable

import numpy as np

from semgauge.arrays import Floats, Ints
from semgauge.jit import compiled_fast
from semgauge.similarity.context import Context
from semgauge.similarity.metric import Metric, random_pairs

CREDIT_AT_MEAN_DISTANCE = 0.1
_DOT = 0


def cosine(context: Context) -> Metric:
    """Negative values earn no credit. A zero vector has cosine 0 with every other term."""
    dots = _Pairwise(context.vectors)

    def score(a: Ints, b: Ints) -> Floats:
        scale = dots.lengths[a] * dots.lengths[b]
        cosines = np.clip(dots(a, b, _DOT) / np.where(scale == 0, 1, scale), -1, 1)
        return np.where(np.isnan(scale), np.nan, np.where(a == b, 1.0, cosines))

    return Metric(context.size, score, explain=dots.explain)


def dot(context: Context) -> Metric:
    """Credit is tanh of the product over the mean squared length, and 0 below 0."""
    dots = _Pairwise(context.vectors)
    learned = dots.lengths[dots.lengths > 0]
    scale = np.mean(learned**2) if len(learned) else 1.0
    return Metric(
        context.size,
        lambda a, b: dots(a, b, _DOT),
        to_credit=lambda raw, _a, _b: np.tanh(raw / scale),
        explain=dots.explain,
    )


def row_dots(vectors: Floats) -> Callable[[Ints, Ints], Floats]:
    """For rows of finite values. It reads only the rows that it is asked for."""
    rows = np.ascontiguousarray(vectors, dtype=np.float32)
    return lambda a, b: _sums(rows, a, b, _DOT)


def manhattan(context: Context) -> Metric:
    return _distance(context, 1)


def euclidean(context: Context) -> Metric:
    return _distance(context, 2)


def minkowski(context: Context) -> Metric:
    return _distance(context, 3)


def _distance(context: Context, order: int) -> Metric:
    """Credit falls exponentially with distance, to 0.1 at the mean distance of random pairs."""
    pairwise = _Pairwise(context.vectors)
    learned = pairwise.lengths > 0
    rows = np.flatnonzero(learned)
    first, second = random_pairs(max(len(rows), 1))
    scale = (pairwise(rows[first], rows[second], order).mean() if len(rows) else 0.0) or 1.0

    def to_credit(raw: Floats, a: Ints, b: Ints) -> Floats:
        # Two zero vectors coincide only because nothing is known of either.
        return np.where(learned[a] & learned[b], CREDIT_AT_MEAN_DISTANCE ** (raw / scale), 0.0)

    return Metric(
        context.size,
        lambda a, b: pairwise(a, b, order),
        to_credit,
        is_distance=True,
        explain=pairwise.explain,
    )


class _Pairwise:
    """Products and distances of chosen rows, without copying the rows out."""

    def __init__(self, vectors: Floats) -> None:
        self.missing = np.asarray(np.isnan(vectors).any(axis=1))
        self.vectors = np.ascontiguousarray(np.nan_to_num(vectors), dtype=np.float32)
        every = np.arange(len(vectors))
        self.lengths = np.sqrt(self(every, every, _DOT))

    def __call__(self, a: Ints, b: Ints, order: int) -> Floats:
        sums = _sums(self.vectors, a, b, order)
        sums[self.missing[a] | self.missing[b]] = np.nan
        return sums if order <= 1 else sums ** (1 / order)

    def explain(self, a: int, b: int) -> dict[str, str]:
        product = self(np.array([a]), np.array([b]), _DOT)[0]
        return {
            "vector lengths": f"{self.lengths[a]:.6g} and {self.lengths[b]:.6g}",
            "dot product": f"{product:.6g}",
        }


@compiled_fast
def _sums(vectors: Floats, a: Ints, b: Ints, order: int) -> Floats:
    sums = np.empty(len(a))
    for pair in range(len(a)):
        u, v, total = vectors[a[pair]], vectors[b[pair]], 0.0
        if order == _DOT:
            for d in range(len(u)):
                total += np.float64(u[d]) * np.float64(v[d])
        else:
            for d in range(len(u)):
                gap = abs(np.float64(u[d]) - np.float64(v[d]))
                total += gap if order == 1 else gap * gap if order == 2 else gap * gap * gap
        sums[pair] = total
    return sums
