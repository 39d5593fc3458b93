"""Whether an annotation is affirmed or negated, from a flag or from a word."""

import re
from collections.abc import Collection

from semgauge.annotations.cells import NOTHING
from semgauge.io.tables import heading_key

AFFIRMED, NEGATED = "affirmed", "negated"

# Under these a true flag negates. Under the others it affirms.
_DENYING = (
    *("negated", "negation", "is negated", "neg", "negex", "negative", "is negative", "not"),
    *("excluded", "is excluded", "exclude", "absent", "is absent", "negation flag", "negated flag"),
    *("negation status", "negation indicator", "has negation", "ruled out"),
)
_AFFIRMING = ("polarity", "assertion", "assertion status", "affirmed", "is affirmed", "is present")
_DOUBTFUL = ("present", "presence", "observed", "status", "certainty", "existence", "modifier")
_QUALIFIERS = ("qualifier", "qualifiers")
HEADINGS = (*_DENYING, *_AFFIRMING, *_QUALIFIERS, *_DOUBTFUL)

_NEGATING_WORDS = {
    *("negated", "negation", "negative", "neg", "not", "absent", "absence", "excluded", "denied"),
    *("ruledout", "notpresent", "notobserved", "definitenegatedexistence"),
}
_AFFIRMING_WORDS = {
    *("affirmed", "affirmative", "asserted", "present", "positive", "pos", "observed", "included"),
    *("notnegated", "nonnegated", "confirmed", "certain", "definiteexistence"),
}
_TRUE, _FALSE = {"true", "t", "yes", "y", "x", "1", "\u2713"}, {"false", "f", "no", "n", "0"}


def _is_among(heading: str, headings: Collection[str]) -> bool:
    return heading_key(heading) in map(heading_key, headings)


def is_polarity_heading(heading: str) -> bool:
    return _is_among(heading, (*_DENYING, *_AFFIRMING))


def states_polarity(heading: str, values: Collection[str]) -> bool:
    """A column headed `status` may hold anything, so there its values must bear it out."""
    if _is_among(heading, (*_DENYING, *_AFFIRMING)):
        return True
    if _is_among(heading, _QUALIFIERS):
        return any(polarity(heading, value) == NEGATED for value in values)
    is_flag = _is_among(heading, _DOUBTFUL[:3]) and {v.casefold() for v in values} <= _TRUE | _FALSE
    return is_flag or not _NEGATING_WORDS.isdisjoint(map(heading_key, values))


def polarity(heading: str, value: str) -> str:
    """AFFIRMED, NEGATED or, if it is neither, the value itself."""
    word, flag = heading_key(value), value.casefold().removesuffix(".0")
    affirming = _is_among(heading, (*_AFFIRMING, *_DOUBTFUL))
    if _is_among(heading, _QUALIFIERS):  # the others, like `enables`, name a relation
        return (
            NEGATED if "not" in re.split(r"[|,;\s]+", flag) or word in _NEGATING_WORDS else AFFIRMED
        )
    if word in _NEGATING_WORDS or (affirming and flag in ("-1", "-")):
        return NEGATED
    if word in _AFFIRMING_WORDS or flag in NOTHING or (affirming and flag in ("+", "+1")):
        return AFFIRMED
    if flag in _TRUE | _FALSE:
        return AFFIRMED if (flag in _TRUE) == affirming else NEGATED
    return value
