"""One spelling for every term id."""

import re
from collections.abc import Iterable

_OBO_IRI = re.compile(r"(?:https?://purl\.obolibrary\.org/obo/|obo:)([A-Za-z][\w.]*)_([^/#_]+)")
_NUMBERED = re.compile(r"(?:https?://\S+[/#])?([A-Za-z][A-Za-z0-9]*)_(\d+)")
_UNDERSCORED = re.compile(r"([A-Z][A-Z0-9]*)_([^:/\s]+)")
_ID_SHAPE = re.compile(r"<?[A-Za-z][\w.-]*(?::\S|_[0-9a-f]*\d)")
_BARE_ID = re.compile(
    r"[A-Za-z]{0,4}\d+|[A-Za-z]\d[\dA-Za-z]\d?\.\d[\dA-Za-z]{0,3}|[A-Z]\d\d\.X\w+"
)
_WITHIN_PREFIX = re.compile(r"(?<=[a-z])[ :-](?=[a-z\d]+:)")


def looks_like_id(text: str) -> bool:
    return bool(_ID_SHAPE.match(text))


def is_bare_id(text: str) -> bool:
    """Like D003866, 215600 or M80.9."""
    return bool(_BARE_ID.fullmatch(text))


def own_namespace(identifier: str) -> str | None:
    """What `normalise` cuts from an IRI that is not OBO's, and so might cut from another too."""
    text = identifier.strip().removeprefix("<").removesuffix(">")
    match = None if "://" not in text or _OBO_IRI.fullmatch(text) else _NUMBERED.fullmatch(text)
    return text[: match.start(2)].replace("https://", "http://", 1) if match else None


def rewrite(identifier: str, rewrites: Iterable[tuple[str, str]]) -> str:
    """Apply the first that fits. It may start from a prefix, an IRI's beginning, or nothing."""
    for old, new in rewrites:
        prefix, colon, local = normalise(identifier).partition(":")
        if "://" in old and identifier.startswith(old):
            local = identifier.removeprefix(old)
        elif not old and is_bare_id(identifier):
            local = identifier
        elif not colon or prefix.casefold() != old.casefold():
            continue
        return f"{new}:{local}" if new and "://" not in new else new + local
    return identifier


def normalise(identifier: str) -> str:
    """`UBERON_1` and its IRI become `UBERON:1`. Ids of no such shape are left as they are."""
    text = identifier.strip().removeprefix("<").removesuffix(">")
    match = _OBO_IRI.fullmatch(text) or _NUMBERED.fullmatch(text) or _UNDERSCORED.fullmatch(text)
    return f"{match[1]}:{match[2]}" if match else text


def prefix_of(identifier: str) -> str:
    """A CURIE's prefix or an IRI's namespace."""
    return identifier[: len(identifier) - len(local_name(identifier))]


def local_name(identifier: str) -> str:
    if "://" in identifier:
        return re.split(r"[/#]", identifier)[-1]
    return identifier.rpartition(":")[2]


def prefix_key(prefix: str) -> str:
    """Equal for `ICD-10-CM:` and `icd10cm:`, and for an IRI's namespace under http and https."""
    return re.sub(r"^https?://|[\W_]", "", prefix.casefold())


def shape_of(local: str) -> str:
    return re.sub(r"\d", "0", local.upper())


def loose_key(identifier: str) -> str:
    """Equal for ids that differ only as people mistype them: in case, _ for the colon, or in what
    joins the words of a prefix.
    """
    key = identifier.casefold().replace("_", ":").replace(": ", ":")
    return _WITHIN_PREFIX.sub("", key)
