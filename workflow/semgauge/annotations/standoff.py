"""BioNLP and brat standoff."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from semgauge.annotations.cells import read_cell
from semgauge.annotations.raw import Collector
from semgauge.annotations.tabular import stem_of
from semgauge.io.files import Content, plain_name
from semgauge.io.text import decode, split_lines
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.ontology.ids import is_bare_id, looks_like_id

SUFFIXES = (".a1", ".a2", ".ann", ".bionlp")
OPENING = re.compile(r"T\d+\t\S+ \d+ \d+")

_TEXT_BOUND = re.compile(r"(T\w*)\s+(\S+)\s+((?:\d+ +\d+|[; ])+)(?:\t(.*))?")
_NORMALISATION = re.compile(r"N\w*\s+\S+\s+(?:Annotation:)?([TE]\w*)\s+(?:Referent:)?(\S+)")
_EVENT = re.compile(r"(E\w*)\s+\S+?:(T\w*)(?:\s|$)")
_ATTRIBUTE = re.compile(r"[AM]\w*\s+(\S+)\s+([TE]\w*)(?:\s+(\S+))?\s*$")
_NOTE = re.compile(r"#\w*\s+\S+\s+([TE]\w*)\s+(.*)")
_OTHER_RECORD = re.compile(r"[RAMEN]\d+\s|[*#]")


def numbered_lines(content: Content) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(split_lines(decode(content.data)), 1):
        if line.strip():
            yield number, line


def read_standoff(contents: Sequence[Content], collector: Collector) -> None:
    """One document's files: BioNLP tasks put entities in .a1, and what refers to them in .a2.

    An entity's term is that of its normalisation, or else its type if that is an id, or else an id
    that is all of its note. What is said of an event is said of its trigger.
    """
    document = stem_of(contents[0].name)
    entities: list[tuple[str, int, re.Match[str]]] = []
    triggers: dict[str, str] = {}
    said: list[tuple[str, str, str, str]] = []  # place, target, what, value
    for content in contents:
        for number, raw in numbered_lines(content):
            line, place = raw.strip(), f"{content.name}, line {number}"
            if found := _TEXT_BOUND.fullmatch(line):
                entities.append((content.name, number, found))
            elif found := _EVENT.match(line):
                triggers[found[1]] = found[2]
            elif found := _NORMALISATION.match(line):
                said.append((place, found[1], "", found[2]))
            elif found := _NOTE.match(line):
                said.append((place, found[1], "#", found[2].strip()))
            elif found := _ATTRIBUTE.match(line):
                said.append((place, found[2], found[1], found[3] or "true"))
            elif not _OTHER_RECORD.match(line):
                collector.faults.append(f"{place}: expected 'T1<tab>ID start end<tab>text'.")

    defined = {found[1] for *_, found in entities}
    about: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for place, target, what, value in said:
        if (entity := triggers.get(target, target)) in defined:
            about[entity][what].append(value)
        elif not what:
            collector.faults.append(f"{place}: {target} is normalised but never defined.")

    collector.formats["standoff"] = None
    collector.items.append(document)
    from_notes: Counter[str] = Counter()
    for name, number, found in entities:
        key, kind, spans, text = found.groups("")
        terms, notes = about[key].pop("", []), about[key].pop("#", [])
        if not terms and (plain_name(name).endswith(".bionlp") or looks_like_id(kind)):
            terms, kind = [kind], ""
        elif not terms and (terms := list(filter(_is_only_ids, notes))):
            from_notes[kind] += 1
        attributes = {what: values[0] for what, values in about[key].items()}
        roles = {"item": document, "spans": spans, "text": text, "type": kind}
        for term in terms or [""]:
            collector.add(name, number, attributes, term=term, **roles)
    collector.notices += [
        Notice.of(Code.ID_FROM_NOTE, "", count, type=kind) for kind, count in from_notes.items()
    ]


def _is_only_ids(note: str) -> bool:
    terms = read_cell(note).terms
    is_id = all(looks_like_id(term) or (is_bare_id(term) and len(term) > 5) for term in terms)
    return bool(terms) and is_id and note[0] == terms[0][:1] and " " not in terms[0]
