"""A file with a token on each line: CoNLL's columns, or a table that a program has written."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, zip_longest
from typing import NamedTuple

from semgauge.annotations.formats.tables import distinct_headings
from semgauge.annotations.raw import RawTable, suffix_of
from semgauge.annotations.roles.column import share
from semgauge.annotations.tags.scheme import OUTSIDE, is_class_number, is_tag
from semgauge.annotations.tags.tokens import BLOCK, CHAPTER, token_table
from semgauge.io.delimited import WHITE_SPACE
from semgauge.io.files import Content
from semgauge.io.grid import PADDING, Row, Sheet, is_workbook
from semgauge.io.text import decode, decode_opening
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice

_OPENING_BYTES, _OPENING_LINES = 1 << 15, 200
_LINE_END = re.compile(r"\r*\n|\r")
_NEW_DOCUMENT = re.compile(r"-DOCSTART-|# newdoc\b")
_STATEMENT = re.compile(r"# \S+( id)? = ")  # CoNLL-U's comments, whose text may end like a tag
_HAS_TAG = re.compile(r"(?<!\S)(?:O(?!\S)|[BIESLU](?![^\s-]))")
_MISSPELT_TAG = re.compile(r"[BIESLUMO]([\W_].*)?", re.IGNORECASE)


class _Parting(NamedTuple):
    """One way to part the file's lines into cells, and the shape that this gives it."""

    rows: Callable[[], Iterable[Row]]
    width: int
    tagged: list[int]  # the columns that hold tags
    by_spaces: bool


def read_conll(content: Content, sheets: Sequence[Sheet], *, expects_tags: bool) -> RawTable | None:
    """None unless some column may hold tags. `sheets` are the file's, as a table."""
    is_csv = suffix_of(content.name) == ".csv"
    best = (
        _fullest(_as_tables([s for s in sheets if is_csv and s.name in (",", ";")], expects_tags))
        or _fullest(_as_conll(content, expects_tags))
        or _fullest(_as_tables(sheets, expects_tags))
    )
    if best is None:
        return None
    if len(best.tagged) == best.width:  # so there are no tokens
        rows = [row for row in best.rows() if row[1]]
        widths = {len(cells) for _, cells in rows}
        if (len(widths) > 1 or best.width > 3) and all(all(map(is_tag, c)) for _, c in rows):
            return _sentence_per_line(content.name, rows)
    return _token_per_line(content.name, best)


def _fullest(partings: Iterable[_Parting]) -> _Parting | None:
    found = (parting for parting in partings if parting.tagged)
    return max(found, key=lambda parting: len(parting.tagged), default=None)


def _as_conll(content: Content, expects_tags: bool) -> Iterator[_Parting]:
    """Here a quotation mark is a token like any other."""
    opening = "" if is_workbook(content) else decode_opening(content.data, _OPENING_BYTES)
    if expects_tags or _HAS_TAG.search(opening):
        for by_spaces in (False, True) if "\t" in opening else (True,):
            rows = partial(_all_parted, content, by_spaces)
            yield _parting(_parted(opening, by_spaces), rows, by_spaces, expects_tags)


def _as_tables(sheets: Iterable[Sheet], expects_tags: bool) -> Iterator[_Parting]:
    for one in sheets:
        yield _parting(one.opening, partial(_rows_of, one), one.name == WHITE_SPACE, expects_tags)


def _all_parted(content: Content, by_spaces: bool) -> Iterator[Row]:
    return _parted(decode(content.data), by_spaces)


def _parted(text: str, by_spaces: bool) -> Iterator[Row]:
    for number, written in enumerate(_LINE_END.split(text), 1):
        if not (line := written.rstrip(PADDING).lstrip("\ufeff")):
            yield number, []
        elif by_spaces or "\t" not in line:
            yield number, re.split(r"[ \t]+", line)
        else:
            yield number, [cell.strip(PADDING) for cell in line.split("\t")]


def _rows_of(sheet: Sheet) -> Iterator[Row]:
    for lines, rows in sheet.batches(1):
        for line, written in zip(lines.tolist(), rows, strict=True):
            cells = [cell.strip(PADDING) for cell in written]
            while cells and not cells[-1]:
                cells.pop()
            yield line, cells


def _parting(
    opening: Iterable[Row], rows: Callable[[], Iterable[Row]], by_spaces: bool, expects_tags: bool
) -> _Parting:
    filled = (cells for _, cells in opening if cells and not _NEW_DOCUMENT.match(cells[0]))
    sample = list(islice((cells for cells in filled if cells[0][:1] != "#"), _OPENING_LINES))
    widths = Counter(len(cells) for cells in sample if any(map(is_tag, cells)))
    if not widths and expects_tags:  # so that the error can say what is wrong with them
        numbered = [cells for cells in sample if len(cells) > 1 and is_class_number(cells[-1])]
        if 2 * len(numbered) > len(sample):
            return _Parting(rows, len(numbered[0]), [len(numbered[0]) - 1], by_spaces)
    width = max(widths, key=lambda one: (widths[one], -one), default=0)
    columns = [[cells[n] for cells in sample if len(cells) > n] for n in range(width)]
    tagged = [
        n
        for n, cells in enumerate(columns)
        if share(cells, is_tag) > 0.5 or cells.count(OUTSIDE) > len(cells) / 4
    ]
    if tagged[1:] and tagged[0] == 0 and share(columns[0], is_tag) < 0.9:
        del tagged[0]  # a few tokens, of which some are I or O
    return _Parting(rows, width, tagged, by_spaces)


def _sentence_per_line(name: str, rows: Sequence[Row]) -> RawTable:
    lines = [line for line, cells in rows for _ in cells]
    tags = [tag for _, cells in rows for tag in cells]
    return token_table(name, {"tags": tags}, lines, {BLOCK: lines})


def _token_per_line(name: str, parting: _Parting) -> RawTable:
    rows, lines, blocks, chapters = list[list[str]](), list[int](), list[int](), list[int]()
    skipped, titles, header = list[int](), list[Row](), list[str]()
    block = chapter = 0
    for line, cells in parting.rows():
        if not cells:
            block += 1
        elif _NEW_DOCUMENT.match(" ".join(cells[:2])):
            block, chapter = block + 1, chapter + 1
            skipped.append(line)
        elif cells[0].startswith(("#", "```")) and _is_comment(cells, parting):
            skipped.append(line)
        elif cells == header:  # again, where files were joined
            block += 1
            skipped.append(line)
        elif not rows and not _may_be_token(_fitted(cells, parting), parting):
            titles.append((line, cells))
        else:
            if not rows and titles and _is_header(titles[-1][1], parting):
                header = titles.pop()[1]
            rows.append(cells if len(cells) == parting.width else _fitted(cells, parting))
            lines.append(line)
            blocks.append(block)
            chapters.append(chapter)
    columns = list(zip_longest(*rows, fillvalue=""))
    # R leaves out the heading of its row names.
    headings = [""] * (len(header) == parting.width - 1 > 1) + header
    named = dict(zip(distinct_headings(headings, len(columns)), columns, strict=True))
    numbered = {CHAPTER: chapters} | ({BLOCK: blocks} if len(set(blocks)) > 1 else {})
    table = token_table(name, named, lines, numbered)
    if skipped := sorted([*skipped, *(line for line, _ in titles)]):
        place = f"{name}, line {skipped[0]}"
        table.notices.append(Notice.of(Code.LINES_SKIPPED, "", number=len(skipped), place=place))
    return table


def _has_tags(cells: Sequence[str], parting: _Parting) -> bool:
    return all(n < len(cells) and is_tag(cells[n]) for n in parting.tagged)


def _is_comment(cells: Sequence[str], parting: _Parting) -> bool:
    """Of a line that begins like a comment or a Markdown fence, as a token may too."""
    is_even = len(cells) == parting.width or not parting.by_spaces
    return not (is_even and _has_tags(cells, parting)) or bool(_STATEMENT.match(" ".join(cells)))


def _may_be_token(cells: Sequence[str], parting: _Parting) -> bool:
    """And not a title or a header, so that a fault in it is named and not skipped."""
    own = [cells[n] for n in parting.tagged if n < len(cells)]
    return any(_MISSPELT_TAG.fullmatch(cell) or is_class_number(cell) for cell in own)


def _is_header(cells: Sequence[str], parting: _Parting) -> bool:
    return len(cells) >= parting.width or len(cells) == parting.width - 1 > 1


def _fitted(cells: list[str], parting: _Parting) -> list[str]:
    """Where spaces part the cells, a token that holds one makes its line too long."""
    if parting.by_spaces and (surplus := len(cells) - parting.width) > 0:
        joined = [" ".join(cells[: surplus + 1]).strip(), *cells[surplus + 1 :]]
        return joined if _has_tags(joined, parting) else cells
    return cells
