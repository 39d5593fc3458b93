"""What a command says beside its result, and when.

For a program or a log file, each line goes to standard error as it comes. For a person at a
terminal, the lines are held back and become a summary under the result, unless the command fails.
"""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import wraps
from typing import Any

import click
from click.core import ParameterSource

from semgauge.cli.summary import Summary, filled, is_doubt, is_minor
from semgauge.io.terminal import is_terminal, one_line, printable, width_of


def echo(text: str, *, err: bool = False) -> None:
    """Print text that may quote a user's file, which must not be able to drive a terminal."""
    from semgauge.io.progress import set_aside

    with set_aside():
        is_shown = is_terminal(sys.stderr if err else sys.stdout)
        click.echo(printable(text) if is_shown else text, nl=False, err=err)


class Console(logging.StreamHandler):  # type: ignore[type-arg]
    def __init__(self, *, quiet: bool, verbose: bool, summarises: bool, has_format: bool) -> None:
        super().__init__()
        self._quiet, self.verbose = quiet, verbose
        self._holds = summarises and is_terminal(sys.stderr)
        self._held: list[logging.LogRecord] = []
        self.prints_for_a_person = is_terminal(sys.stdout) and not has_format
        self._has_summary = self._holds or (summarises and self.prints_for_a_person)
        self._printed = ""
        self.summary = Summary()

    @property
    def has_full_summary(self) -> bool:
        return self._has_summary and not self._quiet

    def print(self, result: str) -> None:
        echo(result)
        if is_terminal(sys.stdout):
            self._printed = one_line(result)

    def format(self, record: logging.LogRecord) -> str:
        return printable(record.getMessage()) if is_terminal(self.stream) else record.getMessage()

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno >= logging.WARNING:
            self.summary.warnings.append(record)
        if self._is_said_at_once(record):
            self._say(record)
        elif record.levelno >= logging.WARNING or not self._quiet:
            self._held.append(record)

    def _is_said_at_once(self, record: logging.LogRecord) -> bool:
        if self._holds:
            return self.verbose and (record.levelno < logging.WARNING or is_minor(record))
        return not self._quiet or is_doubt(record)

    def _say(self, record: logging.LogRecord) -> None:
        from semgauge.io.progress import set_aside

        with set_aside():
            super().emit(record)

    @contextmanager
    def listening(self) -> Iterator[None]:
        from semgauge.io.progress import hidden, stage, ticking

        log = logging.getLogger("semgauge")
        log.addHandler(self)
        log.setLevel(logging.INFO)
        try:
            with stage("working"), hidden() if self._quiet else nullcontext(), ticking():
                yield
        except BaseException:  # what was held back may explain it
            for record in self._held:
                self._say(record)
            raise
        finally:
            log.removeHandler(self)
        if self._has_summary:
            self._summarise()

    def _summarise(self) -> None:
        summary = self.summary
        # Some formats have the doubts under their table.
        paragraphs = [[line for line in summary.doubts() if one_line(line) not in self._printed]]
        if not self._quiet:
            where = "Add --verbose to see them" if self._holds else "They went to standard error"
            notices = [] if self.verbose else summary.other_notices(where)
            paragraphs += [summary.cautions(), list(summary.findings), notices + summary.files()]
        if text := filled(paragraphs, width_of(sys.stderr if self._holds else sys.stdout)):
            echo(f"\n{text}" if self._printed else text, err=self._holds)


def with_console(*, summarises: bool = True) -> Callable[[Callable[..., None]], Any]:
    """Gives a command --quiet and --verbose, and a Console as its first argument.

    A command whose every line matters has no summary, and so holds nothing back.
    """

    def decorate(command: Callable[..., None]) -> Any:
        @click.option(
            "--quiet", "-q", is_flag=True, help="Print only the result, any doubts, and errors."
        )
        @click.option(
            "--verbose", "-v", is_flag=True, help="Print every notice, and how each file was read."
        )
        @wraps(command)
        def run(quiet: bool, verbose: bool, **given: Any) -> None:
            if quiet and verbose:
                raise click.UsageError("Give --quiet or --verbose, and not both.")
            source = click.get_current_context().get_parameter_source("format")
            console = Console(
                quiet=quiet,
                verbose=verbose,
                summarises=summarises,
                has_format=source is not ParameterSource.DEFAULT,
            )
            with console.listening():
                command(console, **given)

        return run

    return decorate
