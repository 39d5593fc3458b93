"""PubTator, and its relative in which a block has a document's id, its text and its mentions."""

import re

from semgauge.annotations.raw import Collector, document_name
from semgauge.annotations.standoff import numbered_lines
from semgauge.io.files import Content

_PASSAGE = re.compile(r"([^\t|]+)\|[a-z]\|(.*)", re.DOTALL)
_NUMBER = re.compile(r"-?\d*\.?\d+(?:[eE][-+]?\d+)?")
_BLOCK = re.compile(r"(?:[^\s,;|]+\r?\n[^\t\n]+\n\s*)+\d+\t\d+\t[^\t\n]*\t\S")
_MENTION = re.compile(r"\S+\t\d+\t\d+\t[^\t]*\t[^\t]*\t")
_RELATION = re.compile(r"\d+\t[A-Za-z_]+\t[\w:-]*\d\t[A-Za-z][\w:-]*\d(?:\t[\d.eE-]+)?\s*$")


def is_pubtator(opening: str) -> bool:
    line = opening.lstrip().partition("\n")[0]
    return any(pattern.match(line) for pattern in (_PASSAGE, _MENTION, _RELATION))


def is_blocks(opening: str) -> bool:
    return bool(_BLOCK.match(opening.lstrip()))


def read_pubtator(content: Content, collector: Collector) -> None:
    collector.formats["PubTator"] = None
    texts: dict[str, list[str]] = {}
    for number, line in numbered_lines(content):
        cells = [cell.strip() for cell in line.strip().split("\t")]
        item = document_name(cells[0])
        if passage := _PASSAGE.match(line.lstrip()):
            texts.setdefault(document_name(passage[1]), []).append(passage[2])
        elif len(cells) >= 5 and cells[1].lstrip("-").isdigit():
            _, start, end, text, kind, term, last = [*cells, "", ""][:7]
            roles = {"start": start, "end": end, "text": text, "type": kind, "term": term}
            collector.add(content.name, number, item=item, score=_score(last), **roles)
        elif len(cells) >= 4 and not cells[1].isdigit():
            score = _score(cells[-1]) if len(cells) > 4 else ""
            collector.add_relation(
                content.name, number, cells[2:4], item=item, type=cells[1], score=score
            )
        else:
            collector.faults.append(
                f"{content.name}, line {number}: expected document, start, end, text, type and "
                "id, separated by tabs."
            )
    collector.items += texts
    # Offsets count one character between the title and the abstract.
    collector.texts |= {item: " ".join(passages) for item, passages in texts.items()}


def _score(cell: str) -> str:
    """The seventh cell is a score or, for a composite mention, its parts."""
    return cell if _NUMBER.fullmatch(cell) else ""


def read_blocks(content: Content, collector: Collector) -> None:
    collector.formats["blocks of id, text and mentions"] = None
    item, previous = "", -1
    for number, line in numbered_lines(content):
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) >= 4 and item:
            roles = dict(zip(("start", "end", "text", "term"), cells, strict=False))
            collector.add(content.name, number, item=item, score=_score(cells[-1]), **roles)
        elif item and item not in collector.texts and number == previous + 1:
            collector.texts[item] = line
        elif len(line.split()) == 1:
            collector.items.append(item := document_name(line))
        else:
            collector.faults.append(
                f"{content.name}, line {number}: expected start, end, text and id."
            )
        previous = number
