"""What a user says of a metric. Nothing here reads a file, so settings can be checked early."""

import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from semgauge.arguments import pairs_of
from semgauge.errors import InputError
from semgauge.similarity.registry import METRICS

_NAME = re.compile(r"[a-z][a-z0-9_]{0,60}")
_RESERVED = {*METRICS, "all", "none", "term1", "term2"}
_IN_A_FILE = re.compile(r"(.+\.py)(?::(\w*))?", re.IGNORECASE)


@dataclass(frozen=True, eq=False)  # a DataFrame can be neither hashed nor compared
class OwnMetric:
    name: str
    source: Any  # a path, a function or a DataFrame
    function: str | None = None  # its name, if the path is of Python code

    @property
    def path(self) -> str | None:
        return self.source if isinstance(self.source, str) else None

    @property
    def is_function(self) -> bool:
        return bool(self.function) or callable(self.source)

    def __str__(self) -> str:
        """For the methods, and so without the file's folder."""
        if self.path is None:
            name = getattr(self.source, "__name__", type(self.source).__name__)
            return f"the function {name}" if self.is_function else "a table of scored pairs"
        file = Path(self.path).name
        return f"the function {self.function} in {file}" if self.function else f"the table {file}"


def own_metrics(given: object) -> tuple[OwnMetric, ...]:
    """From `NAME=SOURCE` texts, or a mapping in which a source may be a function or a DataFrame."""
    if given is None:
        return ()
    if not isinstance(given, Iterable) or hasattr(given, "columns"):
        raise InputError("Give own_metric a name, as in own_metric={'mine': my_function}.")
    found: dict[str, OwnMetric] = {}
    for name, source in _named(given):
        metric = _parsed(str(name).strip().lower(), source)
        if found.setdefault(metric.name, metric) is not metric:
            raise InputError(f"Two metrics of yours are called {metric.name!r}. Rename one.")
    return tuple(found.values())


def _named(given: Iterable[Any]) -> Iterable[tuple[object, object]]:
    if isinstance(given, Mapping):
        return given.items()
    listed: list[Any] = [given] if isinstance(given, str) else list(given)
    if all(isinstance(one, OwnMetric) for one in listed):  # checked before
        return [(one.name, one) for one in listed]
    return pairs_of("own-metric", listed)


def _parsed(name: str, source: Any) -> OwnMetric:
    if isinstance(source, OwnMetric):
        return source
    if name in _RESERVED:
        raise InputError(f"The name {name!r} is taken. Give your metric another.")
    if not _NAME.fullmatch(name):
        raise InputError(f"{name!r} cannot name a metric. Use a letter, then letters, digits or _.")
    if callable(source) or hasattr(source, "columns"):
        return OwnMetric(name, source)
    if not isinstance(source, str | os.PathLike) or not source:
        raise InputError(f"The metric {name} needs a table of scored pairs, or FILE.py:FUNCTION.")
    path = os.path.expanduser(source)  # noqa: PTH111 (Path would rewrite what follows the colon)
    if not (code := _IN_A_FILE.fullmatch(path)):
        return OwnMetric(name, path)
    if not code[2]:
        raise InputError(f"The metric {name} needs its function's name: {code[1]}:FUNCTION.")
    return OwnMetric(name, code[1], code[2])
