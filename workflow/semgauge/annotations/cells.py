"""The terms in a cell, which may hold a list, a composite id, a name or an OWL class expression."""

import re
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from semgauge.ontology.ids import is_bare_id, looks_like_id, normalise, own_namespace

MISSING = frozenset({"null", "na", "n/a", "#n/a", "nan", "<na>"})  # as programs write "not known"
NOTHING = MISSING | {"", "-", "none"}
_NO_ID = re.compile(r"(?:\w+:)?-1|-")
_QUANTIFIERS = {"some", "only", "value", "min", "max", "exactly"}
_KEYWORDS = {"and", "or", "not", "that", "null", *_QUANTIFIERS}
_FILLER = re.compile(r"null|not$|\d|\S+[:_]")  # after a quantifier; `some organ` is prose
_PLAIN_ID = re.compile(r"[A-Za-z]+:[A-Z]?\d+")
_SEPARATOR = re.compile(
    r"[(),;|\[\]{}\"]|(?<!\w)'|'(?!\w)|(?<=\d)\s*\+\s*(?=\w)|(?<=\d)/(?=[A-Z]+:)"
)
# No name has a word like these, where one like CD4:CD8 may be part of a name.
_SURE_ID = re.compile(r"://|[:_][A-Za-z]{0,2}\d{3}")
_QUOTED = re.compile(r"""'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)\"""")


class Cell(NamedTuple):
    terms: tuple[str, ...] = ()  # "" stands for a part that says there is no id, such as -1
    underscored: tuple[bool, ...] = ()
    gloss: str = ""  # the words beside its ids


@lru_cache(maxsize=1 << 18)
def read_cell(cell: str) -> Cell:
    """Relations in an expression are not classes. A cell with no id in it is taken as names, so
    that a system that writes nonsense is told so, and pays for it.
    """
    if _PLAIN_ID.fullmatch(cell):
        return Cell((cell,), (False,))
    if cell.strip("[]{}()'\" ").casefold() in NOTHING or cell == "set()":
        return Cell()
    spaced = re.sub(
        r"(?<![^\s,;|(\[])([A-Z][A-Za-z]*): (?=\d{4})|^([A-Za-z]+): (?=\d)", r"\1\2:", cell
    )
    phrases = [words for part in _SEPARATOR.split(spaced) if (words := part.split())]
    written, gloss = _ids_in(phrases)
    is_expression = any(word in _QUANTIFIERS for words in phrases for word in words)
    if not written and not (is_expression and re.search(r"[:_]|null", cell)):
        return Cell(names := _names_in(cell), (False,) * len(names))
    if gloss and len(written) == 1 and cell.startswith(written[0]):  # keep its punctuation
        gloss = re.sub(r"^\((.*)\)$", r"\1", cell.removeprefix(written[0]).strip(" |;,:!=-"))
    terms = ("" if _NO_ID.fullmatch(word) else spelling(word) for word in written)
    return Cell(tuple(terms), tuple(":" not in word for word in written), gloss)


def spelling(identifier: str) -> str:
    """Normal, except that an IRI of another namespace than OBO's waits for the ontology."""
    return identifier.strip("<> ") if own_namespace(identifier) else normalise(identifier)


def _ids_in(phrases: list[list[str]]) -> tuple[list[str], str]:
    words = [word for phrase in phrases for word in phrase]
    last_words = set(accumulate(map(len, phrases)))
    relations = {
        n - 1
        for n, word in enumerate(words)
        if word.lower() in _QUANTIFIERS and n and n not in last_words
        if n + 1 in last_words or _FILLER.match(words[n + 1])
    }
    shaped = [n for n, word in enumerate(words) if looks_like_id(word) and n not in relations]
    all_bare = all(len(p) == 1 and (is_bare_id(p[0]) or _NO_ID.fullmatch(p[0])) for p in phrases)
    chosen, start = set(), 0
    for phrase in phrases:
        places = range(start, start := start + len(phrase))
        prose = [n for n in places if not looks_like_id(words[n]) and n not in relations]
        if all(words[n].lower() in _KEYWORDS or words[n].isdigit() for n in prose):
            chosen.update(set(places).intersection(shaped))
        lone = phrase[0] if len(phrase) == 1 else ""
        if _NO_ID.fullmatch(lone) or (is_bare_id(lone) and (all_bare or re.search(r"\d{5}", lone))):
            chosen.add(places[0])
    chosen.update(n for n in shaped if _SURE_ID.search(words[n]))
    chosen = chosen or {0, len(words) - 1}.intersection(shaped)
    prefixes = {re.split("[:_]", words[n])[0] for n in chosen}
    chosen.update(n for n in shaped if re.split("[:_]", words[n])[0] in prefixes)
    rest = [word for n, word in enumerate(words) if n not in chosen | relations]
    is_syntax = all(word.lower() in _KEYWORDS for word in rest)
    ids = [words[n].rstrip(".:") for n in sorted(chosen)]
    return ids, "" if is_syntax else " ".join(rest).strip("-!=: ")


def _names_in(cell: str) -> tuple[str, ...]:
    """Commas and brackets belong to names, so only a list, a bar or a semicolon parts them."""
    if re.fullmatch(r"[\[({]\s*['\"].*[\])}]", cell):
        names = [one or other for one, other in _QUOTED.findall(cell)]
    else:
        names = re.split(r"[|;]", cell)
    return tuple(spelling(name) for name in map(str.strip, names) if name.casefold() not in NOTHING)
