"""Import PecanPy under NumPy 2.

PecanPy imports nptyping, which fails under NumPy 2, and uses it only in type annotations. So a
stand-in with the six names that it subscripts is registered for the length of the import.
"""

import importlib
import sys
from types import ModuleType


class _Subscriptable:
    def __class_getitem__(cls, _: object) -> type:
        return cls


def import_pecanpy() -> ModuleType:
    stand_in = ModuleType("nptyping")
    for name in ("Bool", "Float32", "NDArray", "Shape", "UInt32", "UInt64"):
        setattr(stand_in, name, _Subscriptable)
    sys.modules.setdefault("nptyping", stand_in)
    try:
        return importlib.import_module("pecanpy.pecanpy")
    finally:
        if sys.modules["nptyping"] is stand_in:
            del sys.modules["nptyping"]
