"""Recognise an ontology file by its content, and read one or several into an Ontology."""

import logging
import os
from collections.abc import Mapping, Sequence
from dataclasses import replace

from semgauge.errors import some
from semgauge.io.cache import Arrays, cached_arrays
from semgauge.io.code import code_digest
from semgauge.io.files import PathLike
from semgauge.io.memory import without_garbage_collection
from semgauge.io.progress import show_now, stage
from semgauge.io.provenance import versions
from semgauge.notices.notice import announce
from semgauge.ontology.model import Ontology
from semgauge.ontology.packed import Texts
from semgauge.ontology.packing import pack, unpack, unpacked
from semgauge.ontology.sources import open_source

log = logging.getLogger(__name__)

_CACHED_FROM_BYTES = 200_000  # smaller files are parsed in less time than a lookup takes
_SHOWN_FROM_BYTES = 10_000_000
_SLOW_FROM_BYTES = 100_000_000
_PARSERS = ("pyoxigraph", "oxrdflib", "rdflib", "py-horned-owl", "openpyxl")


Paths = PathLike | Sequence[PathLike]
Columns = Mapping[str, Sequence[str]]


@without_garbage_collection()
def read_ontology(paths: Paths) -> Ontology:
    """Read OBO, OBO Graphs JSON, OWL, SKOS, SNOMED CT, MeSH, ICD or a table of parents.

    Imports are never followed.
    """
    return unpacked(open_ontology(paths, {}))


def open_ontology(paths: Paths, columns: Columns) -> Ontology:
    """As `read_named_ontology`, and its notices are said."""
    ontology = read_named_ontology(paths, columns)
    announce(ontology.notices)
    return ontology


@stage("reading the ontology")
@without_garbage_collection()
def read_named_ontology(paths: Paths, columns: Columns) -> Ontology:
    """`columns` has those that the user named, for a table. A large ontology stays packed."""
    sources = list(map(open_source, [paths] if isinstance(paths, str | os.PathLike) else paths))
    files = [file for source in sources for file in source.files]
    origins = tuple(source.origin for source in sources)
    size, names = sum(file.size for file in files), some(source.name for source in sources)

    def parse() -> tuple[Ontology, list[str]]:
        from semgauge.ontology.parse import parse_ontology  # rdflib is slow to import

        return parse_ontology(files, columns)

    def stored() -> Arrays:
        if size >= _SLOW_FROM_BYTES:
            log.info("Reading %s, once; it will then be cached", names)
        if size >= _SHOWN_FROM_BYTES:
            show_now()
        ontology, warnings = parse()
        return pack(ontology) | Texts.pack("warnings", warnings)

    if size < _CACHED_FROM_BYTES:
        ontology, warnings = parse()
        ontology = replace(ontology, origins=origins)
    else:
        content = [origin.sha256 for origin in origins], [file.base_name for file in files]
        key = repr((content, dict(columns), code_digest(__name__), versions(_PARSERS)))
        entry = cached_arrays("ontologies", key, stored)
        ontology, warnings = unpack(entry, origins=origins), list(Texts(entry, "warnings"))
    for warning in warnings:
        log.warning("%s", warning)
    log.info("Read %r from %s", ontology, names)
    return ontology
