"""What options take. A repeatable one arrives as a string, a list of strings or a mapping."""

from collections.abc import Iterable, Mapping
from typing import Literal, get_args

from semgauge.errors import InputError

Format = Literal["tsv", "text", "markdown", "latex", "json"]
FORMATS = get_args(Format)
TOP = 10  # targets that a search gives for each query, unless it is asked for more or fewer

Several = str | Iterable[str] | None
Pairs = str | Iterable[str] | Mapping[str, object] | None


def several(given: Several) -> tuple[str, ...]:
    if given is None:
        return ()
    return tuple(map(str, [given] if isinstance(given, str | int) else given))


def pairs_of(option: str, given: Pairs, bare: str | None = None) -> tuple[tuple[str, str], ...]:
    """From `KEY=VALUE`, or from a mapping in which a key may have a list of values.

    `bare` is the key of a value that is given alone, if that is allowed.
    """
    if isinstance(given, Mapping):
        return tuple(
            (str(key), str(value))
            for key, values in given.items()
            for value in (values if isinstance(values, list | tuple | set) else [values])
            if value is not None
        )
    texts = [t if "=" in t or bare is None else f"{bare}={t}" for t in several(given)]
    if faulty := [text for text in texts if "=" not in text]:
        raise InputError(f"--{option} {faulty[0]}: write it with an equals sign, as in --help.")
    return tuple((k.strip(), v.strip()) for k, _, v in (t.partition("=") for t in texts))
