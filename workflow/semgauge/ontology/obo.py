"""The OBO flat-file format.

Read here because the libraries for it refuse a whole file, UBERON and CL among them, for a
malformed cross-reference. This reader looks only at the tags that it needs.
"""

import re
from collections.abc import Iterator, Mapping

from semgauge.errors import InputError
from semgauge.io.files import PathLike
from semgauge.io.text import decode, split_lines
from semgauge.ontology.ids import normalise
from semgauge.ontology.model import IS_A, Edge
from semgauge.ontology.statements import Field, Statements

Clause = tuple[int, str, str]  # line number, tag, value

_PLAIN_TAGS: Mapping[str, Field] = {
    "name": "label",
    "alt_id": "alternative_id",
    "replaced_by": "replaced_by",
    "is_obsolete": "obsolete",
    "is_metadata_tag": "metadata",
    "namespace": "namespace",
    "is_transitive": "transitive",
}
_SYNONYM_TAGS = {"synonym", "exact_synonym", "broad_synonym", "narrow_synonym", "related_synonym"}
_EDGE_TAGS = {"is_a", "relationship", "intersection_of"}
_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(\w*)')
_TRAILER = re.compile(r"\s!.*|\s\{[^{}]*=.*|\{\w+=\".*")
# These make a relationship hold only sometimes, or say nothing of whether a partner exists.
_CONDITIONAL = re.compile(r'gci_(?:relation|filler)\s*=|\b(?:minC|c)ardinality\s*=\s*"?0')
_LIMITING = re.compile(r'maxCardinality\s*=|all_only\s*=\s*"?true')
_EXISTENTIAL = re.compile(r'\b(?:minC|c)ardinality\s*=|all_some\s*=\s*"?true')


def read_obo(path: PathLike, data: bytes, statements: Statements) -> None:
    stanzas = _stanzas(decode(data))
    default_namespace = _read_header(next(stanzas)[2], statements)
    for kind, start, clauses in stanzas:
        ids = [value for _, tag, value in clauses if tag == "id"]
        if len(ids) != 1 or not ids[0]:
            raise InputError(f"{path}, line {start}: a stanza needs exactly one id. Repair it.")
        subject = statements.name("_".join(_bare(ids[0]).split()))
        (statements.classes if kind == "term" else statements.properties).add(subject)
        for line, tag, value in clauses:
            if tag in _PLAIN_TAGS:
                statements.note(subject, _PLAIN_TAGS[tag], _unescape(_bare(value)))
            elif kind == "typedef":
                if tag == "xref" and ":" not in subject:  # the id that OWL knows it by
                    _name_relation(statements, _bare(value), subject)
                elif tag == "is_a":
                    statements.note(subject, "relation_parent", _bare(value))
            elif tag in _EDGE_TAGS and _always_holds(value):
                edges = statements.logical_edges if tag == "intersection_of" else statements.edges
                edges.add(_edge(f"{path}, line {line}", statements, subject, tag, value))
            elif (tag == "def" or tag in _SYNONYM_TAGS) and (quoted := _QUOTED.match(value)):
                exact = quoted[2] == "EXACT" or tag == "exact_synonym"
                synonym: Field = "synonym" if exact else "related_synonym"
                text = _unescape(quoted[1])
                statements.note(subject, "definition" if tag == "def" else synonym, text)
        if default_namespace and subject not in statements.values["namespace"]:
            statements.note(subject, "namespace", default_namespace)


def _read_header(clauses: list[Clause], statements: Statements) -> str:
    """Returns the default namespace."""
    header = {tag: value for _, tag, value in clauses}
    if release := header.get("data-version") or header.get("date"):
        statements.releases.append(release)
    for _, tag, value in clauses:
        if tag == "idspace" and len(words := value.split()) > 1:
            statements.declare_prefix(*words[:2])
    return header.get("default-namespace", "")


def _always_holds(value: str) -> bool:
    # Without the comments among the qualifiers, which may say anything.
    qualifiers = re.sub(r'"[^"]*\s[^"]*"', "", value.partition("{")[2].partition("}")[0])
    limits_only = _LIMITING.search(qualifiers) and not _EXISTENTIAL.search(qualifiers)
    return not (limits_only or _CONDITIONAL.search(qualifiers))


def _stanzas(text: str) -> Iterator[tuple[str, int, list[Clause]]]:
    kind, start = "header", 0
    clauses: list[Clause] = []
    for number, raw in enumerate([*split_lines(text), "[End]"], 1):
        line = raw.strip()
        if line.startswith("[") and (heading := re.match(r"\[(\w+)\]\s*(!|$)", line)):
            if kind in ("header", "term", "typedef"):
                yield kind, start, clauses
            kind, start, clauses = heading[1].lower(), number, []
        elif line:
            tag, _, value = line.partition(":")
            clauses.append((number, tag.strip().lower(), value.strip()))


def _edge(place: str, statements: Statements, subject: str, tag: str, value: str) -> Edge:
    words = _bare(value).split()
    if len(words) == 1 and tag != "relationship":
        return Edge(subject, IS_A, statements.name(words[0]))
    if len(words) == 2 and tag != "is_a":
        return Edge(subject, normalise(words[0]), statements.name(words[1]))
    shape = "is_a: ID" if tag == "is_a" else f"{tag}: RELATION ID"
    raise InputError(f"{place}: cannot read {value[:80]!r}. Write it as '{shape}'.")


def _name_relation(statements: Statements, xref: str, shorthand: str) -> None:
    if re.fullmatch(r"[A-Za-z]+:\d+", xref):
        statements.properties.add(xref)
        statements.note(xref, "shorthand", shorthand)


def _bare(value: str) -> str:
    return _TRAILER.sub("", value).strip()


def _unescape(value: str) -> str:
    return re.sub(r"\\(.)", lambda match: " " if match[1] in "ntW" else match[1], value)
