"""MeSH: descriptors and supplementary concepts as XML, or the trees alone as text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from xml.etree.ElementTree import Element

from semgauge.errors import InputError, some
from semgauge.io.text import decode, split_lines
from semgauge.io.xml import stream_elements
from semgauge.ontology.model import IS_A, Edge
from semgauge.ontology.sources import File
from semgauge.ontology.statements import Statements

RECORD_SETS = r"<(?:Descriptor|Supplemental)RecordSet[\s>]"
TREE_LINE = r'[ "]*(.+);([A-Z]\d\d(?:\.\d{3})*)[ "]*'

_SYSTEM = "MeSH MSH id.nlm.nih.gov/mesh purl.bioontology.org/ontology/MESH"
_ROOT = "MeSH"
_CATEGORIES = {
    "A": "Anatomy",
    "B": "Organisms",
    "C": "Diseases",
    "D": "Chemicals and Drugs",
    "E": "Analytical, Diagnostic and Therapeutic Techniques, and Equipment",
    "F": "Psychiatry and Psychology",
    "G": "Phenomena and Processes",
    "H": "Disciplines and Occupations",
    "I": "Anthropology, Education, Sociology, and Social Phenomena",
    "J": "Technology, Industry, and Agriculture",
    "K": "Humanities",
    "L": "Information Science",
    "M": "Named Groups",
    "N": "Health Care",
    "V": "Publication Characteristics",
    "Z": "Geographicals",
}
_NAMES = {
    "DescriptorRecord": ("DescriptorUI", "DescriptorName/String"),
    "SupplementalRecord": ("SupplementalRecordUI", "SupplementalRecordName/String"),
}
_HEADINGS = "HeadingMappedToList/HeadingMappedTo/DescriptorReferredTo/DescriptorUI"


def read_mesh(files: Sequence[File], statements: Statements) -> None:
    owners, headings, descriptors = dict[str, str](), set[Edge](), set[str]()
    for file in files:
        for record in _records(file):
            term = _read_record(file, record, statements)
            owners |= dict.fromkeys(_texts(record, "TreeNumberList/TreeNumber"), term)
            # A star marks a heading as the main one. Its qualifier, if any, is not a term.
            headings.update(Edge(term, IS_A, ui.lstrip("*")) for ui in _texts(record, _HEADINGS))
            if record.tag == "DescriptorRecord":
                descriptors.add(term)
    if headings and not descriptors:
        raise InputError(
            f"{files[0].name}: MeSH's supplementary concepts have no hierarchy of their own. "
            "Give the descriptors (desc*.xml) too, by repeating --ontology."
        )
    if unknown := {edge.parent for edge in headings} - descriptors:
        statements.doubt(
            "supplementary concepts map to headings that the descriptors lack",
            some(sorted(unknown), 3),
            "those headings were left out",
            "give --ontology the descriptors and supplementary concepts of one year",
        )
    statements.edges.update(edge for edge in headings if edge.parent in descriptors)
    _read_trees(owners, statements)


def read_mesh_trees(files: Sequence[File], statements: Statements) -> None:
    """These files have no ids, so a heading goes by its first tree number."""
    if _ROOT in statements.concepts:
        return  # the descriptors hold the same trees
    numbers = defaultdict(list)
    for file in files:
        for number, line in enumerate(split_lines(decode(file.read().data)), 1):
            if found := re.fullmatch(TREE_LINE, line.rstrip()):
                numbers[found[1]].append(found[2])
            elif line.strip():
                raise InputError(f"{file.name}, line {number}: expected HEADING;NUMBER. Repair it.")
    for heading, own in numbers.items():
        statements.concepts.add(min(own))
        statements.note(min(own), "label", heading)
    _read_trees({number: min(own) for own in numbers.values() for number in own}, statements)


def _records(file: File) -> Iterator[Element]:
    with file.open() as stream:
        yield from stream_elements(file.name, stream, _NAMES)


def _texts(element: Element, path: str) -> list[str]:
    return [text for found in element.iterfind(path) if (text := (found.text or "").strip())]


def _read_record(file: File, record: Element, statements: Statements) -> str:
    term, label = (record.findtext(path, "").strip() for path in _NAMES[record.tag])
    if not term:
        raise InputError(f"{file.name}: the record of {label!r} has no id. Get a fresh copy.")
    statements.concepts.add(term)
    statements.note(term, "label", label)
    for concept in record.iterfind("ConceptList/Concept"):
        # The record's other concepts are narrower or related.
        is_preferred = concept.get("PreferredConceptYN", "Y") == "Y"
        for name in set(_texts(concept, "TermList/Term/String")) - {label}:
            statements.note(term, "synonym" if is_preferred else "related_synonym", name)
        if is_preferred:
            statements.note(term, "definition", concept.findtext("ScopeNote", ""))
    return term


def _read_trees(owners: Mapping[str, str], statements: Statements) -> None:
    """`owners` has the term of each tree number."""
    statements.declare_system(_SYSTEM)
    statements.concepts.add(_ROOT)
    skipped = set()
    for number, term in owners.items():
        statements.spellings[number].add(term)
        above = number.rpartition(".")[0]
        while above and above not in owners:
            skipped.add(above)
            above = above.rpartition(".")[0]
        parent = owners[above] if above else _category(number[0], statements)
        statements.edges.add(Edge(term, IS_A, parent))
    if skipped:
        statements.doubt(
            "tree numbers lie under others that no descriptor has",
            some(sorted(skipped), 3),
            "each went under its nearest ancestor",
            "give --ontology the whole file of descriptors",
        )


def _category(letter: str, statements: Statements) -> str:
    term = f"{_ROOT}-{letter}"
    statements.concepts.add(term)
    statements.edges.add(Edge(term, IS_A, _ROOT))
    statements.note(term, "label", f"{_CATEGORIES.get(letter, letter)} Category")
    return term
