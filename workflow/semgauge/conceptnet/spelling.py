"""What counts as a word, and when a corpus, ConceptNet and a set of vectors mean the same one."""

import re
import sys
import unicodedata
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

_LETTERS = re.compile(r"[^\W\d_]+")
_HYPHENS = "-\u2010\u2011"
_INVISIBLE = "\u00ad\u200c\u200d"  # the soft hyphen, and the joiners of Persian and Indic scripts
_FOLDS = str.maketrans(f" {_HYPHENS}", "_" * (1 + len(_HYPHENS)), _INVISIBLE)
_NAMES = {"en": "English", "glove": "GloVe", "numberbatch": "Numberbatch"}


class Tokens(NamedTuple):
    split: Callable[[str], list[str]]  # a text's words, in lower case
    key: Callable[[str], str]  # equal for two spellings of one word


def _runs_of_letters(text: str) -> list[str]:
    return _LETTERS.findall(text.lower())


@cache
def _whole_word() -> re.Pattern[str]:
    # To `re`, a combining mark such as a Devanagari vowel sign is no part of a word.
    characters = map(chr, range(sys.maxunicode + 1))
    marks = "".join(c for c in characters if unicodedata.category(c)[0] == "M")
    part = rf"[^\W_][\w{marks}{_INVISIBLE}]*"
    return re.compile(rf"{part}(?:[{_HYPHENS}]{part})*")


def _whole_words(text: str) -> list[str]:
    words = _whole_word().findall(unicodedata.normalize("NFC", text.lower()))
    return list(filter(_LETTERS.search, words))


def _folded(word: str) -> str:
    """ConceptNet folds case and writes _ for a hyphen or a space; vectors often do neither."""
    return unicodedata.normalize("NFC", word.casefold().translate(_FOLDS))


TOKENS = {"letters": Tokens(_runs_of_letters, str), "words": Tokens(_whole_words, _folded)}
LETTERS = TOKENS["letters"]


def masked(word: str) -> str:
    """Once a term has two digits in a row, Numberbatch and word2vec write all its digits as #."""
    return re.sub("[0-9]", "#", word) if re.search("[0-9]{2}", word) else word


def in_prose(name: str) -> str:
    """A language's code, or the name of a set of vectors."""
    return _NAMES.get(name, name)
