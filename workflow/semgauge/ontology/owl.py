"""OWL functional syntax and OWL/XML, which Horned-OWL translates to RDF."""

import re
from xml.etree.ElementTree import canonicalize

import pyhornedowl

from semgauge.errors import InputError
from semgauge.io.files import PathLike
from semgauge.io.text import decode
from semgauge.io.xml import MAX_DEPTH, check_xml
from semgauge.ontology.rdf import declare_prefixes, read_rdf_xml
from semgauge.ontology.statements import Statements

_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|<[^>\s]*+>|#[^\n]*+|([()])')


def read_functional(path: PathLike, data: bytes, statements: Statements) -> None:
    text = decode(data)
    depth = 0
    # Horned-OWL recurses, and overflowing its stack would end the process without a message.
    for token in _TOKEN.finditer(text):
        depth += {"(": 1, ")": -1, None: 0}[token[1]]
        if depth > MAX_DEPTH:
            line = text.count("\n", 0, token.start()) + 1
            raise InputError(f"{path}, line {line}: nested deeper than the limit of {MAX_DEPTH}.")
    _translate(path, text, "ofn", statements)


def read_owl_xml(path: PathLike, data: bytes, statements: Statements) -> None:
    check_xml(path, data, whole=True)
    # Horned-OWL does not expand entities, which older Protege releases use for namespaces.
    text = canonicalize(data) if b"<!ENTITY" in data else decode(data)
    _translate(path, text, "owx", statements)


def _translate(path: PathLike, text: str, syntax: str, statements: Statements) -> None:
    try:
        rdf = pyhornedowl.open_ontology_from_string(text, syntax).save_to_string("rdf")
    except ValueError as error:
        raise InputError(f"{path}: not valid OWL: {str(error)[:300]}. Export it again.") from error
    declare_prefixes(text[:100_000].encode(), statements)
    read_rdf_xml(path, rdf.encode(), statements)
