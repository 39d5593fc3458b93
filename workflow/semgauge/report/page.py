"""The parts of a page, and their rendering as one self-contained file."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import jinja2
import pandas as pd

import semgauge


class Paragraph(NamedTuple):
    text: str
    kind: str = "paragraph"


class Image(NamedTuple):
    svg: bytes
    caption: str
    kind: str = "image"


class Table(NamedTuple):
    frame: pd.DataFrame
    caption: str
    folded: bool = False
    kind: str = "table"


class Browser(NamedTuple):
    """A long table that the reader sorts and filters."""

    frame: pd.DataFrame
    caption: str
    kind: str = "browser"


Block = Paragraph | Image | Table | Browser


@dataclass
class Section:
    title: str
    question: str = ""  # answered at the top of the page
    answer: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)


def spanned(table: pd.DataFrame, *columns: str) -> list[str]:
    """'0.92 (0.90 to 0.94)', from an estimate's column and then its limits', or its name alone."""
    names = columns if len(columns) == 3 else [columns[0] + end for end in ("", "_low", "_high")]
    return [
        _cell(value) + ("" if pd.isna(low) else f" ({_cell(low)} to {_cell(high)})")
        for value, low, high in table[list(names)].to_numpy(dtype=float)
    ]


def _cell(value: object) -> str:
    if pd.isna(value):
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{value:.3f}".replace("-", "\u2212")
    return f"{value:,}" if isinstance(value, int) else str(value)


def render_page(title: str, sections: Sequence[Section]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("semgauge.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {"cell": _cell, "base64": lambda data: base64.b64encode(data).decode()}
    return environment.get_template("page.html").render(
        title=title, sections=sections, version=semgauge.__version__
    )
