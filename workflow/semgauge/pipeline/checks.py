"""Checks of a setting whose messages start with its key."""

from collections.abc import Callable, Collection, Iterable

from semgauge.errors import InputError, suggest


def among(key: str, names: Iterable[str], choices: Collection[str]) -> None:
    for name in names:
        if name not in choices:
            raise InputError(f"{key}: there is no {name!r}. {suggest(name, choices)}")


def parsed(key: str, parse: Callable[[str], object], texts: Iterable[str]) -> None:
    try:
        list(map(parse, texts))
    except InputError as error:
        raise InputError(f"{key}: {error}") from error
