"""One spelling for every term id."""

import re

_OBO_IRI = re.compile(r"(?:https?://purl\.obolibrary\.org/obo/|obo:)([A-Za-z][\w.]*)_([^/#_]+)")
_NUMBERED = re.compile(r"(?:https?://\S+[/#])?([A-Za-z][A-Za-z0-9]*)_(\d+)")
_UNDERSCORED = re.compile(r"([A-Z][A-Z0-9]*)_([^:/\s]+)")


def normalise(identifier: str) -> str:
    """`UBERON_1` and its IRI become `UBERON:1`. Ids of no such shape are left as they are."""
    text = identifier.strip().removeprefix("<").removesuffix(">")
    match = _OBO_IRI.fullmatch(text) or _NUMBERED.fullmatch(text) or _UNDERSCORED.fullmatch(text)
    return f"{match[1]}:{match[2]}" if match else text


def prefix_of(identifier: str) -> str:
    """A CURIE's prefix or an IRI's namespace."""
    return identifier[: len(identifier) - len(local_name(identifier))]


def local_name(identifier: str) -> str:
    return re.split(r"[/#]" if "://" in identifier else ":", identifier)[-1]


def loose_key(identifier: str) -> str:
    """Equal for ids that differ only as people mistype them: in case, or _ for the colon."""
    return identifier.casefold().replace("_", ":").replace(": ", ":")
