"""What a command says beside its result, and when.

For a program or a log file, each line goes to standard error as it comes. For a person at a
terminal, the lines are held back and become a summary under the result, unless the command fails.
"""

import logging
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from functools import wraps
from typing import Any

import click
from click.core import ParameterSource

from semgauge.io.terminal import is_terminal, one_line, printable, width_of

_OF_NOTICES = "semgauge.notices.notice"
_FEW_NOTICES = 2  # which take little more room than their count would


def echo(text: str, *, err: bool = False) -> None:
    """Print text that may quote a user's file, which must not be able to drive a terminal."""
    from semgauge.io.progress import set_aside

    with set_aside():
        is_shown = is_terminal(sys.stderr if err else sys.stdout)
        click.echo(printable(text) if is_shown else text, nl=False, err=err)


def _is_doubt(record: logging.LogRecord) -> bool:
    return record.name == _OF_NOTICES and record.getMessage().startswith("Doubt: ")


def _is_minor(record: logging.LogRecord) -> bool:
    """A notice that is only counted. One about the options says that the user was not obeyed."""
    return record.name == _OF_NOTICES and not record.getMessage().startswith(
        ("Doubt: ", "options: ")
    )


class Console(logging.StreamHandler):  # type: ignore[type-arg]
    def __init__(self, *, quiet: bool, verbose: bool, summarises: bool, has_format: bool) -> None:
        super().__init__()
        self._quiet, self._verbose = quiet, verbose
        self._holds = summarises and is_terminal(sys.stderr)
        self._records: list[logging.LogRecord] = []
        self.prints_for_a_person = is_terminal(sys.stdout) and not has_format
        self._has_summary = self._holds or (summarises and self.prints_for_a_person)
        self._printed = ""
        # For the summary, from the command.
        self.caveats: Sequence[str] = ()
        self.findings: Sequence[str] = ()
        self.written: list[str] = []
        self.notices_file: str | None = None

    @property
    def wants_findings(self) -> bool:
        return self._has_summary and not self._quiet

    def print(self, result: str) -> None:
        echo(result)
        if is_terminal(sys.stdout):
            self._printed = " ".join(result.split())

    def format(self, record: logging.LogRecord) -> str:
        return printable(record.getMessage()) if is_terminal(self.stream) else record.getMessage()

    def emit(self, record: logging.LogRecord) -> None:
        self._records.append(record)
        if self._is_said_at_once(record):
            self._say(record)

    def _is_said_at_once(self, record: logging.LogRecord) -> bool:
        if self._holds:
            return self._verbose and (record.levelno < logging.WARNING or _is_minor(record))
        return not self._quiet or _is_doubt(record)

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
            least = logging.WARNING if self._quiet else logging.INFO
            for record in self._records:
                if record.levelno >= least and not self._is_said_at_once(record):
                    self._say(record)
            raise
        finally:
            log.removeHandler(self)
        if self._has_summary:
            self._summarise()

    def _summarise(self) -> None:
        warnings = [record for record in self._records if record.levelno >= logging.WARNING]
        doubts = [record.getMessage() for record in warnings if _is_doubt(record)]
        paragraphs = [[line for line in doubts if " ".join(line.split()) not in self._printed]]
        if not self._quiet:
            minor = [record.getMessage() for record in warnings if _is_minor(record)]
            others = [r.getMessage() for r in warnings if not (_is_doubt(r) or _is_minor(r))]
            paragraphs += [
                [f"Caution: {line}" for line in _distinct([*self.caveats, *others])],
                list(self.findings),
                [*self._of_minor(minor), *(f"Wrote {what}" for what in self.written)],
            ]
        width = width_of(sys.stderr if self._holds else sys.stdout)
        filled = ["".join(_filled(line, width) for line in lines) for lines in paragraphs if lines]
        if filled:
            echo(("\n" if self._printed else "") + "\n".join(filled), err=self._holds)

    def _of_minor(self, notices: list[str]) -> list[str]:
        if self._verbose:
            return []
        if len(notices) <= _FEW_NOTICES:
            return notices
        where = "Add --verbose to see them" if self._holds else "They went to standard error"
        saved = f"; {self.notices_file} has each case" if self.notices_file else ""
        return [f"There are {len(notices)} other notices. {where}{saved}."]


def _distinct(sentences: Iterable[str]) -> list[str]:
    return [f"{one}." for one in dict.fromkeys(one.rstrip(".") for one in sentences)]


def _filled(line: str, width: int) -> str:
    """Paths and ids stay whole, to be copied."""
    wrapper = textwrap.TextWrapper(
        width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )
    return wrapper.fill(one_line(line)) + "\n"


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
