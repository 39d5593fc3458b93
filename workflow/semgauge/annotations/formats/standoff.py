"""BioNLP and brat standoff."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from semgauge.annotations.cells import read_cell
from semgauge.annotations.raw import Collector, Entity, stem_of, suffix_of
from semgauge.annotations.roles.evidence import Evidence
from semgauge.io.files import Content, plain_name
from semgauge.io.text import decode, split_lines
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.ontology.ids import is_bare_id, looks_like_id

SUFFIXES = (".a1", ".a2", ".ann", ".bionlp")
OPENING = re.compile(r"T\d+\t\S+ \d+ \d+")

_TEXT_BOUND = re.compile(r"(T\w*)\s+(\S+)\s+((?:\d+ +\d+|[; ])+)(?:\t(.*))?")
_NORMALISATION = re.compile(
    r"N\w*\s+\S+\s+(?:Annotation:)?([TE]\w*)\s+(?:Referent:(\S+)|((?:[^\s:]+ (?=\w+:))?\S+))"
)
# brat puts the database's name before an entry's id, which may have a prefix of its own.
_DATABASE = re.compile(r"(?!urn:)[^:/]+:(?=[A-Za-z][\w.-]*:[^:]+$|https?://|[A-Za-z]+_\d{7}$)")
_EVENT = re.compile(r"(E\w*)\s+\S+?:(T\w*)(?:\s|$)")
_ATTRIBUTE = re.compile(r"[AM]\w*\s+(\S+)\s+([TE]\w*)(?:\s+(\S+))?\s*$")
_NOTE = re.compile(r"#\w*\s+\S+\s+([TE]\w*)\s+(.*)")
_OTHER_RECORD = re.compile(r"[RAMEN]\d+\s|[*#]")
_PASSAGES = {"title", "paragraph", "abstract", "sentence", "section", "passage"}

_GIVEN = "spans that the task gives in .a1"
_UNSCORED = {
    "R": "standoff relations",
    "E": "standoff events, apart from their triggers",
    "*": "standoff equivalences",
    "#": "standoff notes that give no term",
    "N": "standoff normalisations of no entity",
    **dict.fromkeys("AM", "standoff attributes of no entity, or with a second value"),
}


class _Defined(NamedTuple):
    file: str
    line: int
    key: str
    entity: Entity


class _Said(NamedTuple):
    """Of an entity or an event: a term (`what` is empty), a note (`#`) or an attribute."""

    file: str
    line: int
    target: str
    what: str
    value: str


def numbered_lines(content: Content) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(split_lines(decode(content.data)), 1):
        if line.strip():
            yield number, line


def read_standoff(contents: Sequence[Content], collector: Collector, evidence: Evidence) -> None:
    """One document's files: BioNLP tasks put entities in .a1, and what refers to them in .a2.

    An entity's term is that of its normalisation, or else its type if that is an id, or else an id
    that is all of its note. What is said of an event is said of its trigger. What .a1 holds is the
    task's input: beside an .a2, it is an annotation only once it has a term. An .a2 that has no .a1
    beside it refers to the gold standard's.
    """
    document, left_out = stem_of(contents[0].name), Counter[str]()
    suffixes = {suffix_of(content.name) for content in contents}
    entities, said = _records(contents, collector, left_out)
    if given := {one.key: one.entity for one in entities if suffix_of(one.file) == ".a1"}:
        collector.given_entities[document] = given
    lacking = ""
    if suffixes == {".a2"}:
        borrowed = _from_gold(document, entities, said, evidence)
        if borrowed:
            collector.notices.append(Notice.of(Code.ENTITIES_FROM_GOLD, "", len(borrowed)))
        entities += borrowed
        lacking = (
            f" Neither this file nor the gold standard's {document}.a1 has it."
            if evidence.entities_of(document)
            else f" There is no {document}.a1 beside this file or in a gold standard. Add it."
        )
    about = _about(entities, said, collector, left_out, lacking)
    collector.formats["standoff"] = None
    collector.items.append(document)
    from_notes: Counter[str] = Counter()
    for name, number, key, (kind, spans, text) in entities:
        terms, notes = about[key].pop("", []), about[key].pop("#", [])
        left_out[_UNSCORED["#"]] += len(notes)
        if not terms and (plain_name(name).endswith(".bionlp") or looks_like_id(kind)):
            terms, kind = [kind], ""
        elif not terms and (terms := list(filter(_is_only_ids, notes))):
            from_notes[kind] += 1
            left_out[_UNSCORED["#"]] -= len(terms)
        is_input = not terms and plain_name(name).endswith(".a1")
        if is_input and (".a2" in suffixes or kind.casefold() in _PASSAGES):
            left_out[_GIVEN] += 1
            continue
        attributes = {what: values[0] for what, values in about[key].items()}
        left_out[_UNSCORED["A"]] += sum(len(set(values)) - 1 for values in about[key].values())
        roles = {"item": document, "spans": spans, "text": text, "type": kind}
        for term in terms or [""]:
            collector.add(name, number, attributes, term=term, **roles)
    collector.notices += [
        *(Notice.of(Code.ID_FROM_NOTE, "", n, type=kind) for kind, n in from_notes.items()),
        *(Notice.of(Code.FILTERED_OUT, "", n, reason=why) for why, n in left_out.items() if n),
    ]


def _records(
    contents: Sequence[Content], collector: Collector, left_out: Counter[str]
) -> tuple[list[_Defined], list[_Said]]:
    entities: list[_Defined] = []
    triggers: dict[str, str] = {}
    said: list[_Said] = []
    for content in contents:
        for number, raw in numbered_lines(content):
            line, place = raw.strip(), (content.name, number)
            if found := _TEXT_BOUND.fullmatch(line):
                entities.append(_Defined(*place, found[1], Entity._make(found.groups("")[1:])))
            elif found := _NORMALISATION.match(line):
                said.append(_Said(*place, found[1], "", found[2] or _entry(found[3])))
            elif found := _NOTE.match(line):
                said.append(_Said(*place, found[1], "#", found[2].strip()))
            elif found := _ATTRIBUTE.match(line):
                said.append(_Said(*place, found[2], found[1], found[3] or "true"))
            elif (found := _EVENT.match(line)) or _OTHER_RECORD.match(line):
                triggers |= {found[1]: found[2]} if found else {}
                left_out[_UNSCORED[line[0]]] += 1
            else:
                collector.faults.append(
                    f"{content.name}, line {number}: expected 'T1<tab>ID start end<tab>text'."
                )
    return entities, [one._replace(target=triggers.get(one.target, one.target)) for one in said]


def _from_gold(
    document: str, own: Sequence[_Defined], said: Sequence[_Said], evidence: Evidence
) -> list[_Defined]:
    """The entities that are normalised and not defined, each at the first line that names it."""
    defined, borrowed = {one.key for one in own}, dict[str, _Defined]()
    for file, line, key, what, _ in said:
        if not what and key not in defined and (entity := evidence.entities_of(document).get(key)):
            borrowed.setdefault(key, _Defined(file, line, key, entity))
    return list(borrowed.values())


def _about(
    entities: Sequence[_Defined],
    said: Sequence[_Said],
    collector: Collector,
    left_out: Counter[str],
    lacking: str,
) -> defaultdict[str, defaultdict[str, list[str]]]:
    """What is said of each entity. `lacking` explains why one may be undefined."""
    defined = {one.key for one in entities}
    about: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for file, line, target, what, value in said:
        if target in defined:
            about[target][what].append(value)
        elif what:
            left_out[_UNSCORED["#" if what == "#" else "A"]] += 1
        else:
            collector.faults.append(
                f"{file}, line {line}: {target} is normalised but never defined.{lacking}"
            )
    return about


def _entry(reference: str) -> str:
    database = _DATABASE.match(reference)
    return reference[database.end() :] if database else reference.replace(" ", "")


def _is_only_ids(note: str) -> bool:
    terms, _, gloss, negated = read_cell(note)
    is_id = all(looks_like_id(term) or (is_bare_id(term) and len(term) > 5) for term in terms)
    is_first = bool(terms) and (note[0] == terms[0][:1] or (any(negated) and not gloss))
    return is_id and is_first and " " not in terms[0]
