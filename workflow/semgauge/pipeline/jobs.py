"""What rules hand to their steps, and what they ask of the scheduler."""

import fcntl
import json
import math
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from semgauge.errors import InputError
from semgauge.io.code import code_digest
from semgauge.io.files import files_under

Modules = Iterable[str] | Callable[[Any], Iterable[str]]


def step(name: str, /, uses: Modules = (), **settings: object) -> Callable[[Any], str]:
    """The parameter that decides whether a job reruns: its settings, and a digest of its code.

    One JSON string, because Snakemake does not notice two scalar parameters swapping values.
    A function stands for its value at the job's wildcards. `uses` names modules that the step
    imports by name, which the digest could not otherwise find.
    """

    def describe(wildcards: Any) -> str:
        def at(value: Any) -> Any:
            return value(wildcards) if callable(value) else value

        code = code_digest(f"semgauge.steps.{name}", *at(uses))
        values = {key: at(value) for key, value in settings.items()}
        return json.dumps({"step": name, "code": code, "settings": values}, sort_keys=True)

    return describe


def files(_wildcards: Any, input: Any, output: Any) -> str:
    """The named inputs and outputs. Snakemake reruns nothing for a parameter that takes these."""
    named = (*input.items(), *output.items())
    return json.dumps({key: path if isinstance(path, str) else list(path) for key, path in named})


def scaled(
    base: float, per_input_mb: float = 0, most: float = math.inf
) -> Callable[[Any, Any, int], int]:
    """A resource that grows with the job's input, and by the same again on each retry."""

    def request(_wildcards: Any, input: Any, attempt: int) -> int:
        size_mb = input.size_mb + sum(map(_folder_mb, input)) if per_input_mb else 0
        return round(attempt * min(most, base + per_input_mb * size_mb))

    return request


def _folder_mb(path: str) -> float:
    """Snakemake counts only a folder's own entry."""
    files = files_under(Path(path)) if Path(path).is_dir() else []
    return sum(file.stat().st_size for file in files) / 2**20


@contextmanager
def refusing_bad_input() -> Iterator[None]:
    """Inside a Snakefile, any other way out prints a traceback."""
    try:
        yield
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)


def prepare_environment(mirror: str | None) -> None:
    """Jobs inherit this: the same interpreter as Snakemake, and where to look for downloads."""
    os.environ["PATH"] = os.pathsep.join(
        [str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)]
    )
    os.environ["SEMGAUGE_PACKAGE"] = str(Path(__file__).parents[1])  # for the conda environment
    if mirror:  # not a parameter, since where a file came from should rerun nothing
        os.environ["SEMGAUGE_MIRROR"] = mirror


def claim_folder() -> None:
    """Refuse a second run, and then clear away what a killed one left half written."""
    _lock()
    for folder in ("results", "resources"):
        for partial in Path(folder).rglob(".partial-*"):
            partial.unlink(missing_ok=True)


def _lock() -> None:
    """Held until this process ends, however it ends, so a killed run leaves no stale lock."""
    descriptor = os.open(".snakemake/semgauge.lock", os.O_CREAT | os.O_WRONLY)
    with refusing_bad_input():
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise InputError("Another run is using this folder. Wait for it, or stop it.") from None
        except OSError as error:  # some cluster file systems have no locks
            print(f"Cannot lock this folder ({error}); start no second run in it.", file=sys.stderr)
