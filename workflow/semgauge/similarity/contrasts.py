"""Labels that differ only by opposite words or by a number, like left and right kidney."""

import re
from collections.abc import Sequence

import numpy as np

from semgauge.arrays import Ints

_OPPOSITES = """
    left right, upper lower, anterior posterior, dorsal ventral, superior inferior,
    proximal distal, medial lateral, rostral caudal, inner outer, internal external,
    superficial deep, major minor, greater lesser, ascending descending, afferent efferent,
    male female, fore hind, forelimb hindlimb, manual pedal, flexor extensor, abductor adductor,
    increased decreased, elevated reduced, positive negative, present absent, high low,
    large small, long short, early late, convex concave, acute chronic,
    first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth,
    i ii iii iv v vi vii viii ix x xi xii, primary secondary tertiary
"""
_AXIS = {word: f"<{group.split()[0]}>" for group in _OPPOSITES.split(",") for word in group.split()}


def contrast_codes(labels: Sequence[str]) -> tuple[Ints, Ints]:
    """Two codes per label. A pair is a contrast if the first is equal and the second is not."""
    words = [re.findall(r"[^\W_]+", label.casefold()) for label in labels]
    return _codes([" ".join(map(_masked, w)) for w in words]), _codes([" ".join(w) for w in words])


def _masked(word: str) -> str:
    return _AXIS.get(word) or re.sub(
        r"^hyp(?:er|o)", "<hyper>", re.sub(r"\d+(st|nd|rd|th)?", "#", word)
    )


def _codes(texts: list[str]) -> Ints:
    seen: dict[str, int] = {}
    return np.array([seen.setdefault(text, len(seen)) for text in texts])
