"""What a user's metric must satisfy, whether it is a function or a table."""

from typing import Any

import numpy as np

from semgauge.arrays import Ints

ROUNDING = 1e-6  # of float32, in which a cosine can pass 1


def is_credit(value: Any) -> Any:
    """For a number, or for each of an array."""
    return (value >= -ROUNDING) & (value <= 1 + ROUNDING)


def no_credit(value: object) -> str:
    return f"{value!r:.60} is no credit. Give a number from 0 to 1."


def asymmetry(one: str, other: str, forth: float, back: float) -> str:
    return (
        f"{one} and {other} get both {forth:g} and {back:g}. "
        "Give a pair one credit, whichever of its terms comes first."
    )


def pair_keys(a: Ints, b: Ints, size: int) -> Ints:
    """One number per pair of terms, whichever comes first."""
    keys: Ints = np.minimum(a, b).astype(np.int64) * size + np.maximum(a, b)
    return keys
