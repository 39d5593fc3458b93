"""The progress bar of a metric that is being built."""

from collections.abc import Iterable
from typing import Any

from tqdm import tqdm

_AFTER_SECONDS = 2


def progress(task: str, steps: Iterable[Any] | None = None, total: int | None = None) -> Any:
    """Shown on a terminal, once the task has proved slow."""
    return tqdm(steps, task, total, leave=False, disable=None, delay=_AFTER_SECONDS)
