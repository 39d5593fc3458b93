"""Recognise an ontology file by its content, and read one or several into an Ontology."""

import logging
import os
import re
from collections.abc import Callable, Sequence

from semgauge.errors import InputError, some
from semgauge.io.files import PathLike, read_bytes
from semgauge.io.memory import without_garbage_collection
from semgauge.io.text import decode
from semgauge.io.xml import check_xml
from semgauge.ontology.model import Ontology
from semgauge.ontology.obo import read_obo
from semgauge.ontology.obographs import read_obographs
from semgauge.ontology.owl import read_functional, read_owl_xml
from semgauge.ontology.rdf import read_rdf_xml, read_turtle
from semgauge.ontology.statements import Statements

log = logging.getLogger(__name__)

Reader = Callable[[PathLike, bytes, Statements], None]


def _read_xml(path: PathLike, data: bytes, statements: Statements) -> None:
    root = check_xml(path, data, whole=False)
    # Oxigraph accepts a document that stops early, which would silently lose terms.
    if not re.search(rf"</(\w+:)?{re.escape(root)}\s*>".encode(), data[-10_000:]):
        check_xml(path, data, whole=True)
    (read_owl_xml if root == "Ontology" else read_rdf_xml)(path, data, statements)


# How each format begins, after blank lines and comments. Names mislead: .owl can be four formats.
READERS: dict[str, Reader] = {
    r"\{": read_obographs,
    r"(?:Prefix|Ontology)\s*\(": read_functional,
    r"<(?:[?!]|[\w:]+\s)": _read_xml,
    r"@prefix|@base|(?i:prefix|base)\s|<|_:": read_turtle,
    r"\[\w+\]|[\w-]+:": read_obo,
}


@without_garbage_collection()
def read_ontology(paths: PathLike | Sequence[PathLike]) -> Ontology:
    """Read OBO, OBO Graphs JSON or OWL, plain or compressed. Imports are never followed."""
    files = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    statements = Statements()
    for path in files:
        data = read_bytes(path).removeprefix(b"\xef\xbb\xbf").lstrip()
        _reader_for(path, data)(path, data, statements)
    ontology = statements.build()
    if not ontology.terms:
        raise InputError(f"{some(files)}: found no live term. Is this an ontology file?")
    log.info("Read %r from %s", ontology, some(files))
    return ontology


def _reader_for(path: PathLike, data: bytes) -> Reader:
    opening = re.sub(r"\A(?:\s|[#!].*)*+", "", decode(data[:65536]))
    for pattern, reader in READERS.items():
        if re.match(pattern, opening):
            return reader
    raise InputError(
        f"{path}: not an ontology in OBO, OBO Graphs JSON, RDF/XML, Turtle, OWL functional "
        "syntax or OWL/XML. Convert it to one of them."
    )
