"""The term ids in a cell, which may hold a list or an OWL class expression."""

import re
from functools import lru_cache

from semgauge.ontology.ids import normalise

_NOTHING = {"", "-", "null", "none", "na", "n/a", "#n/a", "nan"}
_QUANTIFIERS = {"some", "only", "value", "min", "max", "exactly"}
_TOKEN = re.compile(r"[^\s(),;|\[\]'\"]+")
_ID_SHAPE = re.compile(r"<?[A-Za-z][\w.-]*(?::\S|_[0-9a-f]*\d)")


def looks_like_id(text: str) -> bool:
    return bool(_ID_SHAPE.match(text))


@lru_cache(maxsize=1 << 18)
def terms_in(cell: str) -> tuple[tuple[str, bool], ...]:
    """Each class id, normalised, and whether it was written with an underscore.

    Relations in an expression are not classes. A cell with no id in it is taken whole, so that
    a system that writes labels or nonsense is told so, and pays for it.
    """
    if cell.casefold() in _NOTHING:
        return ()
    tokens = _TOKEN.findall(re.sub(r"^([A-Za-z]+): (?=\d)", r"\1:", cell))
    ids = [
        token
        for token, following in zip(tokens, [*tokens[1:], ""], strict=False)
        if looks_like_id(token) and following.lower() not in _QUANTIFIERS
    ]
    if not ids and _QUANTIFIERS.isdisjoint(tokens):
        ids = [cell]
    return tuple((normalise(written), ":" not in written) for written in ids)
