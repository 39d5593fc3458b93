"""A pseudo-terminal, for tests of what a person sees."""

import os
import pty
import termios
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from io import StringIO
from typing import NamedTuple

from semgauge.cli.main import main


class Terminal:
    def __init__(self, stream):
        self.stream, self.received = stream, b""

    @property
    def sent(self):
        return self.received.decode().replace("\r\n", "\n")

    @property
    def screen(self):
        """What is left, once each carriage return has let a line be written over."""
        rows = []
        for line in self.sent.split("\n"):
            row = ""
            for part in line.split("\r"):
                row = part + row[len(part) :]
            rows.append(row.rstrip())
        return "\n".join(rows)


@contextmanager
def terminal(width=80):
    reader, writer = pty.openpty()
    termios.tcsetwinsize(writer, (24, width))

    def read():
        with suppress(OSError):  # how a terminal ends
            while chunk := os.read(reader, 1 << 16):
                opened.received += chunk
        os.close(reader)

    with ThreadPoolExecutor(1) as pool, os.fdopen(writer, "w", encoding="utf-8") as stream:
        opened = Terminal(stream)
        pool.submit(read)
        yield opened


class Seen(NamedTuple):
    exit_code: int
    screen: str
    sent: str
    redirected: str

    @property
    def words(self):
        """The screen, wherever its lines were wrapped."""
        return " ".join(self.screen.split())


def on_terminal(*arguments, width=80, redirect=None):
    """Run a command. `redirect` is the stream that goes to a file instead: stdout or stderr."""
    file = StringIO()
    with (
        terminal(width) as opened,
        redirect_stdout(file if redirect == "stdout" else opened.stream),
        redirect_stderr(file if redirect == "stderr" else opened.stream),
    ):
        try:
            main(list(map(str, arguments)), "semgauge")
        except SystemExit as end:
            code = end.code
    return Seen(code, opened.screen, opened.sent, file.getvalue())
