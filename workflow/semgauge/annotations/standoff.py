"""Line-based span formats: BioNLP and brat standoff, and PubTator."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from semgauge.annotations.cells import looks_like_id, terms_in
from semgauge.annotations.model import Mention, document_name, format_spans, offset
from semgauge.errors import InputError
from semgauge.io.files import plain_name
from semgauge.io.text import read_text, split_lines
from semgauge.ontology.ids import normalise

_TEXT_BOUND = re.compile(r"(T\w*)\s+(\S+)\s+((?:\d+ +\d+|[; ])+)(?:\t(.*))?")
_NORMALISATION = re.compile(r"N\w*\s+\S+\s+(?:Annotation:)?(T\w*)\s+(?:Referent:)?(\S+)")
_OTHER_RECORD = re.compile(r"[RAME]\d+\s|[*#]")
_PUBTATOR_TEXT = re.compile(r"([^\t|]+)\|[a-z]\|")


def read_standoff(path: Path) -> Iterator[Mention]:
    """The term is that of a normalisation line, or else the entity's type if that is an id."""
    name = Path(plain_name(path))
    document = document_name(name.stem)
    # BioNLP tasks split a document: .a2 refers to the entities of .a1.
    if name.suffix == ".a1" and path.with_suffix(".a2").exists():
        return
    given = path.with_suffix(".a1")
    files = [given, path] if name.suffix == ".a2" and given.exists() else [path]

    entities: list[tuple[str, str, str, str]] = []
    referents: defaultdict[str, list[str]] = defaultdict(list)
    for place, line in (entry for file in files for entry in _lines(file)):
        if entity := _TEXT_BOUND.fullmatch(line):
            pairs = re.findall(r"(\d+) +(\d+)", entity[3])
            spans = format_spans(place, [(offset(place, a), offset(place, b)) for a, b in pairs])
            entities.append((entity[1], entity[2], spans, entity[4] or ""))
        elif reference := _NORMALISATION.match(line):
            referents[reference[1]].append(reference[2])
        elif not _OTHER_RECORD.match(line):
            raise InputError(f"{place}: expected 'T1<tab>ID start end<tab>text'. Repair the line.")
    if dangling := referents.keys() - {key for key, *_ in entities}:
        raise InputError(f"{path}: {min(dangling)} is normalised but never defined. Add its line.")

    yield Mention(document, "")
    for key, kind, spans, text in entities:
        type_is_term = name.suffix == ".bionlp" or looks_like_id(kind)
        for term in referents.get(key) or [kind if type_is_term else ""]:
            yield Mention(document, normalise(term), spans, text)


def is_pubtator(opening: str) -> bool:
    line = opening.lstrip().partition("\n")[0]
    return bool(_PUBTATOR_TEXT.match(line) or re.match(r"\S+\t\d+\t\d+\t[^\t]*\t[^\t]*\t", line))


def read_pubtator(path: Path) -> Iterator[Mention]:
    for place, line in _lines(path):
        cells = line.split("\t")
        if passage := _PUBTATOR_TEXT.match(line):
            yield Mention(document_name(passage[1]), "")
        elif len(cells) >= 5 and cells[1].lstrip("-").isdigit():
            spans = format_spans(place, [(offset(place, cells[1]), offset(place, cells[2]))])
            ids = cells[5].strip() if len(cells) > 5 else ""
            for term, _ in terms_in("" if ids == "-1" else ids) or [("", False)]:
                yield Mention(document_name(cells[0]), term, spans, cells[3])
        elif len(cells) < 4 or cells[1].isdigit():  # the rest are relations between entities
            raise InputError(
                f"{place}: expected document, start, end, text, type and id, separated by tabs."
            )


def _lines(path: Path) -> Iterator[tuple[str, str]]:
    for number, line in enumerate(split_lines(read_text(path)), 1):
        if line.strip():
            yield f"{path}, line {number}", line.strip()
