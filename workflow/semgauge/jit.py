"""Numba, with the options that every kernel here uses."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache

Kernel = TypeVar("Kernel", bound=Callable[..., Any])


def compiled(function: Kernel) -> Kernel:
    """Compile once per installation. NumPy's error model lets loops with a division vectorise."""
    return _cached(function, numba.njit(error_model="numpy")(function))


def compiled_fast(function: Kernel) -> Kernel:
    """As `compiled`, but sums may be reordered: results repeat on one kind of processor."""
    return _cached(function, numba.njit(error_model="numpy", fastmath=True)(function))


def _cached(function: Kernel, dispatcher: Any) -> Kernel:
    """What `cache=True` does, but a cache that cannot be used only costs a compilation."""
    with suppress(RuntimeError):  # no folder can be written
        dispatcher._cache = _DispensableCache(function)
    return cast(Kernel, dispatcher)


class _DispensableCache(FunctionCache):  # type: ignore[misc]
    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # a damaged entry can raise nearly anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(Exception):  # saving reads the index again
            super().save_overload(sig, data)
