"""Limits on XML, checked before a parser that has none sees the file."""

import re
from collections.abc import Container, Iterator
from typing import IO, Any
from xml.etree.ElementTree import Element, ParseError, XMLPullParser, fromstring
from xml.parsers import expat

from semgauge.errors import InputError
from semgauge.io.files import PathLike, require_within_limit

MAX_DEPTH = 200
MAX_ENTITY_CHARACTERS = 1_000
_CHUNK_BYTES = 1 << 18


class _ReachedRootError(Exception):
    """Stops the parser once the prolog, where entities are declared, is behind it."""


def check_xml(path: PathLike, data: bytes, *, whole: bool) -> str:
    """Refuse external or swelling entities and, if `whole`, deep nesting. Returns the root tag."""
    parser = expat.ParserCreate()
    entity_sizes: dict[str, int] = {}
    root = ""
    depth = 0

    def refuse(problem: str) -> InputError:
        return InputError(f"{path}, line {parser.CurrentLineNumber}: {problem}")

    def declare(name: str, _is_parameter: bool, value: str | None, *_: object) -> None:
        if value is None:
            raise refuse(f"entity {name!r} is external, and nothing is fetched. Inline its text.")
        nested = sum(entity_sizes.get(inner, 0) for inner in re.findall(r"&([^;&]+);", value))
        entity_sizes[name] = len(value) + nested
        if entity_sizes[name] > MAX_ENTITY_CHARACTERS:
            raise refuse(
                f"entity {name!r} is over the limit of {MAX_ENTITY_CHARACTERS:,} characters. "
                "Save the file without entities."
            )

    def enter(tag: str, _attributes: object) -> None:
        nonlocal root, depth
        root, depth = root or tag, depth + 1
        if not whole:
            raise _ReachedRootError
        if depth > MAX_DEPTH:
            raise refuse(f"nested deeper than the limit of {MAX_DEPTH}. Flatten it.")

    def leave(_tag: str) -> None:
        nonlocal depth
        depth -= 1

    parser.EntityDeclHandler = declare
    parser.StartElementHandler = enter
    parser.EndElementHandler = leave
    try:
        parser.Parse(data, True)
    except _ReachedRootError:
        pass
    except expat.ExpatError as error:
        raise InputError(f"{path}: not well-formed XML, {error}. Export it again.") from error
    return root.rpartition(":")[2]


def parse_xml(path: PathLike, data: bytes) -> Element:
    check_xml(path, data, whole=True)
    return fromstring(data)


def stream_elements(path: PathLike, stream: IO[bytes], tags: Container[str]) -> Iterator[Element]:
    """Each element with one of these tags, which is emptied as soon as the next is asked for."""
    parser: Any = XMLPullParser(["end"])
    chunk, size = stream.read(_CHUNK_BYTES), 0
    check_xml(path, chunk, whole=False)
    try:
        while chunk:
            require_within_limit(path, size := size + len(chunk))
            parser.feed(chunk)
            if not (chunk := stream.read(_CHUNK_BYTES)):
                parser.close()
            for _, element in parser.read_events():
                if element.tag in tags:
                    yield element
                    element.clear()
    except ParseError as error:
        raise InputError(f"{path}: not well-formed XML, {error}. Get a fresh copy.") from error
