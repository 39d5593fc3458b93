"""What a terminal needs: its width, and text that is only text."""

import os
import re
import unicodedata
from contextlib import suppress
from typing import TextIO

_USUAL_WIDTH = 80
# The control characters but tab and line feed, and those that change the direction of writing.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


def width_of(stream: TextIO) -> int:
    with suppress(OSError):
        return os.get_terminal_size(stream.fileno()).columns or _USUAL_WIDTH
    return _USUAL_WIDTH


def printable(text: str) -> str:
    """With control characters spelt out as JSON spells them, so that JSON stays valid."""
    return _CONTROL.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


def length(text: str) -> int:
    """In a terminal's columns: an accent takes none, and a Chinese character two."""
    if text.isascii():
        return len(text)
    spacing = (one for one in text if unicodedata.category(one) not in ("Mn", "Me", "Cf"))
    return sum(2 if unicodedata.east_asian_width(one) in "WF" else 1 for one in spacing)
