"""Text that fits a width. Widths are in inches."""

import re
from collections.abc import Iterator

from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

_LONGEST_NAME = 64  # characters
_WORD = re.compile(r"[^ _/+-]+[ _/+-]*|[ _/+-]+")  # with the marks after which a line may end


def shorten(name: object) -> str:
    """From the middle, since names often differ only at the end."""
    text, half = " ".join(str(name).split()), _LONGEST_NAME // 2
    return text if len(text) <= _LONGEST_NAME else f"{text[:half]}\u2026{text[1 - half :]}"


def width_of(line: str, font: FontProperties) -> float:
    return text_to_path.get_text_width_height_descent(line, font, ismath=False)[0] / 72


def wrap(text: str, width: float, font: FontProperties) -> str:
    """Line breaks that the text has are kept."""
    return "\n".join(line for part in text.split("\n") for line in _lines(part, width, font))


def fit(text: Text, width: float) -> None:
    text.set_text(wrap(text.get_text(), width, text.get_fontproperties()))


def _lines(text: str, width: float, font: FontProperties) -> Iterator[str]:
    def fits(line: str) -> bool:
        return width_of(line.rstrip(), font) <= width

    if fits(text):
        yield text
        return
    line = ""
    for word in _WORD.findall(text):
        for piece in [word] if fits(word) else list(word):
            if line and not fits(line + piece):
                yield line.rstrip()
                line = ""
            line += piece
    yield line
