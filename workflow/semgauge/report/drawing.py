"""What the figures hand to the page."""

from typing import NamedTuple

NARROW = "@narrow"  # the workflow keeps ranking@narrow.svg beside ranking.svg


class Drawing(NamedTuple):
    """One figure as SVG, for a page and for a phone."""

    wide: bytes
    narrow: bytes | None = None
