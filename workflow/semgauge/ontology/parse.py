"""Choose each ontology file's reader by its content."""

import re
from collections.abc import Callable, Iterable, Sequence

from semgauge.errors import InputError, some
from semgauge.io.files import PathLike
from semgauge.io.text import decode_opening
from semgauge.io.xml import check_xml
from semgauge.ontology.edge_table import numbered_columns, read_edge_table
from semgauge.ontology.icd import CodeList, find_code_list, read_icd
from semgauge.ontology.mesh import RECORD_SETS, TREE_LINE, read_mesh, read_mesh_trees
from semgauge.ontology.model import Ontology
from semgauge.ontology.obo import read_obo
from semgauge.ontology.obographs import read_obographs
from semgauge.ontology.owl import read_functional, read_owl_xml
from semgauge.ontology.rdf import read_rdf_xml, read_turtle
from semgauge.ontology.rf2 import read_rf2
from semgauge.ontology.rf2_files import parse_name
from semgauge.ontology.sources import File
from semgauge.ontology.statements import Statements
from semgauge.ontology.vocabulary import Named, read_vocabulary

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
    r"@prefix|@base|(?i:prefix|base)\s|<|_:|\[\s*(?:a\s|<|\])": read_turtle,
    r"(?im)format-version:|ontology:"
    r"|(?:[\w-]+:(?s:.*?)^\s*)?\[(?:Term|Typedef|Instance)\]": read_obo,
}


# Those whose files are too large to hold, and are read together. In this order.
STREAM_READERS: dict[str, Callable[[Sequence[File], Statements], None]] = {
    rf"(?s)(?:<[?!].*?)?{RECORD_SETS}": read_mesh,
    rf"(?![^\r\n]*\d;)(?:{TREE_LINE}(?:[\r\n]+|\Z)){{2}}": read_mesh_trees,
}
_RF2_HEADER = "id\teffectiveTime\tactive\t"
_OPENING_BYTES = 1 << 20


def parse_ontology(files: Sequence[File], named: Named) -> tuple[Ontology, list[str]]:
    """The ontology, and warnings about it."""
    statements = _collect(files, Statements(), named)
    if merged := statements.merged_iris():
        statements = _collect(files, Statements(kept_whole=merged), named)
    ontology = statements.build()
    if not ontology.terms:
        names = some(file.name for file in files)
        raise InputError(f"{names}: found no live term. Is this an ontology file?")
    return ontology, statements.warnings


def _collect(files: Sequence[File], statements: Statements, named: Named) -> Statements:
    lacks_table = bool(named)
    streamed: dict[str, list[File]] = {pattern: [] for pattern in STREAM_READERS}
    of_snomed, code_lists = list[File](), list[CodeList]()
    for file in files:
        opening = decode_opening(_trimmed(file.opening(_OPENING_BYTES)), _OPENING_BYTES)
        opening = re.sub(r"\A(?:\s|[#!].*)*+", "", opening)
        if parse_name(file.base_name):
            of_snomed.append(file)
        elif pattern := _fitting(STREAM_READERS, opening[:10_000]):
            streamed[pattern].append(file)
        elif pattern := _fitting(READERS, opening):
            READERS[pattern](file.name, _trimmed(file.read().data), statements)
        elif opening.startswith(_RF2_HEADER) and not named:
            raise InputError(
                f"{file.name}: one file of a SNOMED CT release. Give the whole folder or zip, "
                "with its files named as they were shipped."
            )
        else:
            code_lists += _read_table(file, statements, named)
            lacks_table = False
    if lacks_table:
        raise InputError("--column ontology: names a column, and the ontology is no table.")
    if of_snomed:
        read_rf2(of_snomed, statements)
    for pattern, own in streamed.items():
        if own:
            STREAM_READERS[pattern](own, statements)
    read_icd(code_lists, statements)
    return statements


def _trimmed(data: bytes) -> bytes:
    return data.removeprefix(b"\xef\xbb\xbf").lstrip()


def _fitting(patterns: Iterable[str], opening: str) -> str | None:
    return next((pattern for pattern in patterns if re.match(pattern, opening)), None)


def _read_table(file: File, statements: Statements, named: Named) -> list[CodeList]:
    """A list of codes is left for later, since its ids depend on the other lists."""
    content = file.read()
    if not numbered_columns(named):
        if read_vocabulary(content, statements, named):
            return []
        if listed := find_code_list(content):
            return [listed]
    if read_edge_table(content, statements, named):
        return []
    raise InputError(
        f"{file.name}: not an ontology in OBO, OBO Graphs JSON, RDF/XML, Turtle, OWL functional "
        "syntax or OWL/XML; not SNOMED CT, MeSH, ICD-9-CM or ICD-10-CM; nor a table with the "
        "headings 'id' and 'parent', or with two columns of ids."
    )
