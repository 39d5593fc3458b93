"""What a user may tell the page's reader about the data."""

from collections.abc import Iterable

from semgauge.errors import InputError, suggest

# Each with the words that lead up to it. An annotator may have such a name, and then it is theirs.
TOPICS = {
    "gold": "What was annotated",
    "item": "What an item is",
    "systems": "The systems",
    "curators": "The curators",
}


def check_described(option: str, described: Iterable[str], annotators: Iterable[str]) -> None:
    known = {*TOPICS, *annotators}
    for name in described:
        if name not in known:
            raise InputError(f"{option}: nothing is called {name!r}. {suggest(name, known)}")
