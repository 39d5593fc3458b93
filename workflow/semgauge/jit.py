"""Numba, with the options that every kernel here uses."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

Kernel = TypeVar("Kernel", bound=Callable[..., Any])


def compiled(function: Kernel) -> Kernel:
    """Compile once per installation. NumPy's error model lets loops with a division vectorise."""
    return cast(Kernel, numba.njit(cache=True, error_model="numpy")(function))


def compiled_fast(function: Kernel) -> Kernel:
    """As `compiled`, but sums may be reordered: results repeat on one kind of processor."""
    return cast(Kernel, numba.njit(cache=True, error_model="numpy", fastmath=True)(function))
