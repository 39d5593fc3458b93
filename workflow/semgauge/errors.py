"""The one error that users are meant to see, and help in wording it."""

from collections.abc import Iterable
from difflib import get_close_matches


class InputError(ValueError):
    """Input that cannot be used. The message names the file, the line and the cure."""


def suggest(word: str, choices: Iterable[str]) -> str:
    """Point to the nearest valid choice, or list the choices."""
    options = sorted(choices)
    if close := get_close_matches(word.lower(), options, n=1):
        return f"Did you mean {close[0]!r}?"
    return f"Choose from: {some(options, 20)}."


def some(values: Iterable[object], limit: int = 5, width: int = 80) -> str:
    """The first few values, and how many more there are."""
    listed = [str(value) for value in values]
    more = f" and {len(listed) - limit:,} more" if len(listed) > limit else ""
    return ", ".join(value[:width] for value in listed[:limit]) + more


def counting(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
