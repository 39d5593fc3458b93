"""The parts of a page, and their rendering as one self-contained file."""

import base64
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

import jinja2
import pandas as pd

import semgauge
from semgauge.io.latex import latex_parts
from semgauge.io.styles import rounded, with_limits, with_signs
from semgauge.report.drawing import Drawing
from semgauge.report.glossary import definitions
from semgauge.report.grid import Grid

ROWS_AT_FIRST = 200  # of a table on a screen; a button shows the rest


class Paragraph(NamedTuple):
    text: str
    kind: str = "paragraph"


class Quotable(NamedTuple):
    """Text to paste into a manuscript."""

    text: str
    caption: str
    kind: str = "quotable"


class Heading(NamedTuple):
    text: str
    kind: str = "heading"


class Image(NamedTuple):
    drawing: Drawing
    caption: str
    kind: str = "image"


class Table(NamedTuple):
    frame: pd.DataFrame
    caption: str
    folded: bool = False
    kind: str = "table"


class Browser(NamedTuple):
    """A list of mistakes, which the reader sorts and filters.

    Of the frame's columns, `shown` are seen and `short` go into LaTeX. The script uses the others.
    """

    frame: pd.DataFrame
    caption: str
    introduction: str
    name: Literal["commonest", "mistakes"]
    shown: list[str]
    short: list[str]
    kind: str = "browser"


class Views(NamedTuple):
    """Blocks of which the reader sees those of the chosen metric."""

    by_metric: dict[str, list["Block"]]
    kind: str = "views"


Block = Heading | Paragraph | Quotable | Image | Table | Browser | Views


@dataclass
class Section:
    title: str
    question: str = ""  # answered at the top of the page
    answer: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    answer_by_metric: dict[str, list[str]] = field(default_factory=dict)
    caveats: list[str] = field(default_factory=list)  # on the card, under its answer
    appendix: list[Block] = field(default_factory=list)  # long lists, which on paper come last
    is_warning: bool = False


def spanned(table: pd.DataFrame, *columns: str) -> list[str]:
    """'0.92 (0.90 to 0.94)', from an estimate's column and then its limits', or its name alone."""
    names = columns if len(columns) == 3 else [columns[0] + end for end in ("", "_low", "_high")]
    return [with_signs(with_limits(*row)) for row in table[list(names)].to_numpy(dtype=float)]


def wide(
    table: pd.DataFrame, columns: str, values: str, metrics: Sequence[str], how: str = "first"
) -> pd.DataFrame:
    """A row for each of these metrics, and a column for each value of `columns`."""
    cells = table.pivot_table(values, "metric", columns, how, sort=False)
    return cells.reindex(list(metrics)).rename_axis(index="metric", columns=None).reset_index()


def _cell(value: object, column: str = "") -> str:
    if isinstance(value, float):
        return with_signs(rounded(value, column))
    return (
        f"{value:,}" if isinstance(value, int) and not isinstance(value, bool) else rounded(value)
    )


def _signed(sentence: str) -> str:
    """Its scores with the sign that the tables have."""
    return re.sub(r"(?<=[ (])-\d+\.\d+", lambda score: with_signs(score[0]), sentence)


def _grid(frame: pd.DataFrame) -> Grid:
    header = list(map(str, frame.columns))
    return Grid(header, [list(map(_cell, row, header)) for row in frame.itertuples(index=False)])


def _packed(browser: Browser) -> dict[str, object]:
    """Each column's distinct values once, since most of them repeat."""
    codes, values = {}, {}
    for name, column in browser.frame.items():
        own, distinct = pd.factorize(column, use_na_sentinel=False)
        codes[name], values[name] = own.tolist(), list(map(_cell, distinct.tolist()))
    short = {name: values[name] for name in browser.short}
    latex = latex_parts(short, keys=browser.short[:2])
    return {"shown": browser.shown, "codes": codes, "values": values, "latex": latex}


def _without(caption: str, metrics: Iterable[str]) -> str:
    """What a table's caption is under every metric."""
    return re.sub("|".join(map(re.escape, sorted(metrics, key=len, reverse=True))), "", caption)


def _with_definitions(blocks: Iterable[Block], known: set[str]) -> Iterator[tuple[Any, Any]]:
    """Each block, with the words of its headings and its metrics that no earlier one has had."""
    for block in blocks:
        if isinstance(block, Views):
            seen = {metric: set(known) for metric in block.by_metric}
            yield (
                block,
                {m: list(_with_definitions(b, seen[m])) for m, b in block.by_metric.items()},
            )
            known.update(set.intersection(*seen.values()))
        elif isinstance(block, Table | Browser):
            new = {word: text for word, text in definitions(block.frame) if word not in known}
            if not getattr(block, "folded", False):  # which a reader may never open
                known.update(new)
            yield block, new
        else:
            yield block, {}


def _with_appendix(sections: Sequence[Section]) -> list[Section]:
    """Long folded tables join it too, or on paper they would bury the sections that follow."""
    shortened, appendix = [], [block for section in sections for block in section.appendix]
    for section in sections:
        blocks: list[Block] = []
        for block in section.blocks:
            if isinstance(block, Table) and block.folded and len(block.frame) > ROWS_AT_FIRST:
                appendix.append(block._replace(caption=f"{section.title}: {block.caption}"))
                blocks.append(Paragraph(f"In the appendix: \u201c{block.caption}\u201d."))
            else:
                blocks.append(block)
        shortened.append(replace(section, blocks=blocks))
    appendix.sort(key=lambda block: not isinstance(block, Browser))
    return [*shortened, Section("Appendix", blocks=appendix)] if appendix else shortened


def render_page(title: str, sections: Sequence[Section]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("semgauge.report"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":")}
    environment.filters |= {
        "grid": _grid,
        "signed": _signed,
        "without": _without,
        "packed": _packed,
        "base64": lambda data: base64.b64encode(data).decode(),
    }
    sections = _with_appendix(sections)
    known: set[str] = set()
    return environment.get_template("page.html").render(
        title=title,
        sections=[
            (section, list(_with_definitions(section.blocks, known))) for section in sections
        ],
        metrics=list(dict.fromkeys(m for section in sections for m in section.answer_by_metric)),
        version=semgauge.__version__,
        rows_at_first=ROWS_AT_FIRST,
    )
