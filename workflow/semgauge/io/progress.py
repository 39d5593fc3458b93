"""The one line on a terminal that says what is being done, and for how long.

Code names its stages, and the line shows the innermost. Each counted step may draw it. A command
also keeps it `ticking`, so that its clock runs through a step of any length.
"""

import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import TypeVar

from tqdm import tqdm

from semgauge.io.terminal import is_terminal, length, one_line, width_of

Step = TypeVar("Step")

_AFTER_SECONDS = 2.0
_EVERY_SECONDS = 0.25
_TICK_SECONDS = 0.1


@dataclass(eq=False)
class Task:
    name: str
    total: int | None = None
    count: Callable[[], int] | None = None  # for compiled code, which cannot call `update`
    done: int = 0
    start: float = field(default_factory=time.monotonic)

    def update(self, steps: int = 1) -> None:
        self.done += steps
        _line.draw_if_due()

    def described(self, clock: str, width: int) -> str:
        done = self.count() if self.count else self.done
        layout = "{desc}"
        if done and self.total:
            layout += ": {percentage:3.0f}% |{bar:10}| {remaining} left"
        elif done:
            layout += ": {n:,}"
        seconds, label = time.monotonic() - self.start, f"{clock} {one_line(self.name)}"
        line: str = tqdm.format_meter(
            done, self.total, seconds, width, label, ascii=" #", bar_format=layout
        )
        return line


class _Line:
    """One for the process, as standard error is."""

    def __init__(self) -> None:
        self.lock, self.is_hidden = threading.RLock(), False
        self._tasks: list[Task] = []
        self._due, self._drawn = 0.0, 0

    @contextmanager
    def showing(self, task: Task) -> Iterator[Task]:
        with self.lock:
            if not self._tasks:
                self._due = task.start + _AFTER_SECONDS
            self._tasks.append(task)
        try:
            yield task
        finally:
            with self.lock:
                self._tasks.remove(task)
                if not self._tasks:
                    self.clear()

    def draw_if_due(self) -> None:
        if time.monotonic() >= self._due:
            self.draw()

    def draw(self) -> None:
        now = time.monotonic()
        with self.lock:
            self._due = now + _EVERY_SECONDS
            if self._tasks and is_terminal(sys.stderr) and not self.is_hidden:
                clock = tqdm.format_interval(now - self._tasks[0].start)
                self._write(self._tasks[-1].described(clock, width_of(sys.stderr) - 1))

    def clear(self) -> None:
        if self._drawn:
            self._write("")

    def _write(self, text: str) -> None:
        """The cursor goes back to the margin, where other code expects to find it."""
        padding, self._drawn = " " * (self._drawn - length(text)), length(text)
        with suppress(OSError):  # the terminal was closed, and the work goes on
            print(f"\r{text}{padding}", end="\r", file=sys.stderr, flush=True)


_line = _Line()


@contextmanager
def stage(
    name: str, total: int | None = None, count: Callable[[], int] | None = None
) -> Iterator[Task]:
    """Name a block or a function. With a `total`, its steps are counted by `update` or `count`."""
    with _line.showing(Task(name, total, count)) as task:
        yield task


def progress(name: str, steps: Iterable[Step]) -> Iterator[Step]:
    """A loop as a stage."""
    with stage(name, len(steps) if isinstance(steps, Sized) else None) as task:
        for step in steps:
            yield step
            task.update()


@contextmanager
def ticking() -> Iterator[None]:
    """Draw the line from a thread, for work that takes no step of its own for a long while."""
    finished = threading.Event()

    def tick() -> None:
        while not finished.wait(_TICK_SECONDS):
            _line.draw_if_due()

    (thread := threading.Thread(target=tick, daemon=True)).start()
    try:
        yield
    finally:
        finished.set()
        thread.join()


def show_now() -> None:
    """Before a long call into compiled code that lets no other thread run."""
    _line.draw()


@contextmanager
def hidden() -> Iterator[None]:
    before, _line.is_hidden = _line.is_hidden, True
    try:
        yield
    finally:
        _line.is_hidden = before


@contextmanager
def set_aside() -> Iterator[None]:
    """Keep the line off the terminal while something else is written there."""
    with _line.lock:
        _line.clear()
        yield
