"""Run one contender in a process of its own, on one core, for its time and peak memory.

Uses the standard library alone, because the peers' environment imports it too.
"""

import importlib
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).parents[1]
PEERS_PYTHON = str(ROOT / ".venv-peers/bin/python")
_THREAD_VARIABLES = [f"{name}_NUM_THREADS" for name in ("OMP", "OPENBLAS", "NUMBA", "RAYON")]
_SHORT_SECONDS, _RUNS = 10, 3
_timed: list[float] = []


class Measure(NamedTuple):
    seconds: float
    peak_mb: float
    result: Any = None


class Row(NamedTuple):
    task: str
    ours: Measure
    beside: str = ""
    other: Measure | None = None


@contextmanager
def timed() -> Iterator[None]:
    """Marks the part of a contender that counts."""
    start = time.perf_counter()
    yield
    _timed.append(time.perf_counter() - start)


def measure(
    contender: Callable[..., Any],
    *arguments: object,
    python: str = sys.executable,
    threads: int = 1,
    environment: Mapping[str, str] | None = None,
) -> Measure:
    """A short contender's first run only warms it up, and the median of the next ones counts.

    Paths arrive as strings. The contender's result must fit JSON.
    """
    name = contender.__module__, contender.__name__
    command = [python, "-m", "benchmarks.harness", *name, json.dumps(arguments, default=str)]
    variables = {
        **os.environ,
        **dict.fromkeys(_THREAD_VARIABLES, str(threads)),
        **(environment or {}),
    }

    def run() -> Measure:
        printed = subprocess.check_output(command, cwd=ROOT, env=variables)
        return Measure(*json.loads(printed.splitlines()[-1]))

    first = run()
    return (
        first
        if first.seconds > _SHORT_SECONDS
        else sorted((run() for _ in range(_RUNS)), key=lambda one: one.seconds)[_RUNS // 2]
    )


def _contend(module: str, function: str, arguments: str) -> None:
    result = getattr(importlib.import_module(module), function)(*json.loads(arguments))
    # Not getrusage, whose figure includes the parent's memory.
    (peak_kb,) = re.findall(r"VmHWM:\s+(\d+)", Path("/proc/self/status").read_text())
    print(json.dumps([sum(_timed), int(peak_kb) / 1024, result]))


if __name__ == "__main__":
    importlib.import_module("benchmarks.harness")._contend(*sys.argv[1:])
