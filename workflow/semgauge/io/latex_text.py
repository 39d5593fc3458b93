"""Any text as LaTeX that pdflatex sets with no package, and about how wide that is."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple


class Piece(NamedTuple):
    """What TeX does not break across lines."""

    source: str
    width: float  # in ems


# Those of Computer Modern, rounded up. Times is narrower.
_WIDTHS = {
    character: width
    for width, characters in {
        0.28: "il.,:;![]",
        0.34: "fj-| ",
        0.40: "rstI()_",
        0.45: "cez",
        0.50: "0123456789ago/*?$",
        0.56: "bdhknpquvxyJS'\"`~^{}\\",
        0.70: "EFLPZ",
        0.79: "wABCDGHKNOQRTUVXY+=<>&@\u2212",
        0.92: "mM%#",
    }.items()
    for character in characters
}
_WIDEST = 1.03

_LETTERS = {"ß": "ss", "æ": "ae", "Æ": "AE", "œ": "oe", "Œ": "OE", "ø": "o", "Ø": "O"}
_LETTERS |= {"ł": "l", "Ł": "L", "\u0131": "i", "…": "ldots"}
_SIGNS = {
    **{"±": "pm", "∓": "mp", "\u00d7": "times", "÷": "div", "·": "cdot", "•": "bullet"},
    **{"≤": "leq", "≥": "geq", "≠": "neq", "≈": "approx", "≡": "equiv", "\u223c": "sim"},
    **{"≪": "ll", "≫": "gg", "∝": "propto", "∞": "infty", "√": "surd", "∂": "partial"},
    **{"→": "rightarrow", "←": "leftarrow", "↔": "leftrightarrow", "⇒": "Rightarrow"},
    **{"↑": "uparrow", "↓": "downarrow", "∈": "in", "∉": "notin", "∅": "emptyset"},
    **{"⊂": "subset", "⊆": "subseteq", "⊃": "supset", "⊇": "supseteq", "⊑": "sqsubseteq"},
    **{"∩": "cap", "\u222a": "cup", "⊓": "sqcap", "⊔": "sqcup", "∧": "wedge", "\u2228": "vee"},
    **{"¬": "neg", "∀": "forall", "∃": "exists", "∑": "Sigma", "∆": "Delta", "ς": "varsigma"},
    **{"†": "dagger", "‡": "ddagger", "§": "mathsection", "¶": "mathparagraph"},
    "£": "mathsterling",
}
# TeX has no command for the Greek letters that look like Latin ones.
_LIKE_LATIN = dict(zip("ΑΒΕΖΗΙΚΜΝΟΡΤΧο", "ABEZHIKMNOPTXo", strict=True))  # noqa: RUF001
_COMMANDS = {
    **{mark: f"\\{mark}" for mark in "&%#_{}"},
    **{mark: f"{{{mark}}}" for mark in "[]*"},  # which would be read as arguments of \\
    **{letter: f"\\{name}{{}}" for letter, name in _LETTERS.items()},
    **{sign: f"$\\{name}$" for sign, name in _SIGNS.items()},
    # Of the fonts that every TeX has, only the typewriter has these as they are typed.
    **{
        mark: rf"{{\usefont{{OT1}}{{cmtt}}{{m}}{{n}}\symbol{{{slot}}}}}"
        for mark, slot in {"'": 13, "`": 18, '"': 34, "^": 94, "~": 126}.items()
    },
    **{"\\": r"\textbackslash{}", "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"},
    **{"$": r"$\$$", "\u2212": "$-$", "°": r"$^\circ$", "\u2032": "$'$", "\u2044": "/"},
    **{"\u2010": "-{}", "\u2013": r"\textendash{}", "\u2014": r"\textemdash{}"},
    **{"\u2018": r"\textquoteleft{}", "\u2019": r"\textquoteright{}"},
    **{"\u201c": r"\textquotedblleft{}", "\u201d": r"\textquotedblright{}"},
    **{"®": "(R)", "©": "(c)"},
}
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327",
        "`'^~=u.\"rHvdc",
        strict=True,
    )
)
_BREAKS_AFTER = tuple("_-/:.,;=+")


def _greek(letter: str) -> str:
    name = unicodedata.name(letter).split()[-1].lower().replace("lamda", "lambda")
    return _LIKE_LATIN.get(letter, f"$\\{name.capitalize() if letter.isupper() else name}$")


@lru_cache(maxsize=4096)
def _glyphs(character: str) -> tuple[Piece, ...]:
    """One that the fonts lack is shown by its number, as [U+4E2D]."""
    width = _WIDTHS.get(character, _WIDEST)
    if character in _COMMANDS:
        return (Piece(_COMMANDS[character], 1.5 if character in "…®©" else width),)
    if " " <= character <= "~":
        return (Piece(character, width),)
    if re.match("[\u0391-\u03a1\u03a3-\u03a9\u03b1-\u03c9]", character):
        return (Piece(_greek(character), width),)
    base, *marks = list(unicodedata.normalize("NFD", character))
    if base.isascii() and base.isalpha() and marks and set(marks) <= set(_ACCENTS):
        source = r"\i" if base == "i" and marks[0] not in "\u0323\u0327" else base
        for mark in marks:
            source = f"\\{_ACCENTS[mark]}{{{source}}}"
        return (Piece(source, max(_WIDTHS.get(base, _WIDEST), 0.5)),)
    plain = unicodedata.normalize("NFKC", character)
    if plain == character or " " in plain:
        plain = f"[U+{ord(character):04X}]"
    glyphs = tuple(glyph for part in plain for glyph in _glyphs(part))
    if raised := re.match(r"<(super|sub)>", unicodedata.decomposition(character)):
        return tuple(Piece(f"\\text{raised[1]}script{{{g.source}}}", g.width + 0.1) for g in glyphs)
    return glyphs


def _word_glyphs(word: str) -> list[Piece]:
    glyphs: list[Piece] = []
    for before, character, after in zip(f" {word}", word, f"{word[1:]} ", strict=False):
        if character == "'" and before.isalpha() and after.isalpha():  # an apostrophe
            glyphs.append(Piece("'", _WIDTHS[","]))
        elif character in "-," and after in "-,\u2010\u2011":  # which TeX would fuse into one sign
            glyphs.append(Piece(character + "{}", _WIDTHS[character]))
        else:
            glyphs += _glyphs(character)
    return glyphs


@lru_cache(maxsize=2**16)
def _word(word: str, longest: float) -> tuple[Piece, ...]:
    """A word wider than `longest` may break after punctuation or, failing that, anywhere."""
    glyphs = _word_glyphs(word)
    if (whole := sum(glyph.width for glyph in glyphs)) <= longest:
        return (Piece("".join(glyph.source for glyph in glyphs), whole),)
    pieces, source, width = [], "", 0.0
    for glyph in glyphs:
        if source.endswith(_BREAKS_AFTER) and width > 1:
            pieces.append(Piece(source + r"\allowbreak{}", width))
            source, width = "", 0.0
        elif width + glyph.width > longest:
            pieces.append(Piece(source + r"\penalty50{}", width))
            source, width = "", 0.0
        source, width = source + glyph.source, width + glyph.width
    return (*pieces, Piece(source, width))


class Text:
    """`longest` is the width, in ems, beyond which a word may break."""

    def __init__(self, text: str, longest: float = float("inf")) -> None:
        self._words = [_word(word, longest) for word in unicodedata.normalize("NFC", text).split()]
        pieces = [piece for word in self._words for piece in word]
        self.source = " ".join("".join(piece.source for piece in word) for word in self._words)
        self.width = sum(p.width for p in pieces) + _WIDTHS[" "] * max(len(self._words) - 1, 0)
        self.least_width = max((piece.width for piece in pieces), default=0.0)

    def lines(self, width: float) -> int:
        count, filled = 1, 0.0
        for word in self._words:
            for piece in word:
                if filled and filled + piece.width > width:
                    count, filled = count + 1, 0.0
                filled += piece.width
            filled += _WIDTHS[" "]
        return count
