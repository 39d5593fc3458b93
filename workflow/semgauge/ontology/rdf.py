"""OWL as RDF/XML or Turtle, through rdflib on an Oxigraph store."""

from collections.abc import Iterator
from functools import cache

import pyoxigraph as ox
from oxrdflib import OxigraphStore
from rdflib import OWL, RDF, RDFS, Graph, Literal, URIRef
from rdflib.term import Node

from semgauge.errors import InputError
from semgauge.io.files import PathLike
from semgauge.ontology.ids import normalise
from semgauge.ontology.model import IS_A, Edge
from semgauge.ontology.statements import ANNOTATION_FIELDS, Statements

_EXPRESSION_PARTS = (OWL.onProperty, OWL.someValuesFrom, OWL.intersectionOf, RDF.first, RDF.rest)
_PREDICATES = (RDFS.subClassOf, OWL.equivalentClass, *_EXPRESSION_PARTS, *ANNOTATION_FIELDS)
_TYPES = (OWL.Class, RDFS.Class, OWL.ObjectProperty)
_GRAPH = URIRef("urn:x-rdflib:default")  # the name that oxrdflib gives Oxigraph's default graph


def read_rdf_xml(path: PathLike, data: bytes, statements: Statements) -> None:
    _collect(_load(path, data, ox.RdfFormat.RDF_XML), statements)


def read_turtle(path: PathLike, data: bytes, statements: Statements) -> None:
    _collect(_load(path, data, ox.RdfFormat.TURTLE), statements)


def _load(path: PathLike, data: bytes, syntax: ox.RdfFormat) -> Graph:
    """Store only the triples that matter: four fifths of UBERON's are provenance."""
    predicates = {ox.NamedNode(str(predicate)) for predicate in _PREDICATES}
    types = {ox.NamedNode(str(kind)) for kind in _TYPES}
    is_type = ox.NamedNode(str(RDF.type))
    store = ox.Store()
    try:
        store.bulk_extend(
            quad
            for quad in ox.parse(data, syntax, base_iri="file:///ontology", lenient=True)
            if (predicate := quad.predicate) in predicates
            or (predicate == is_type and quad.object in types)
        )
    except (SyntaxError, ValueError) as error:
        raise InputError(f"{path}: not valid {syntax.name}: {error}. Export it again.") from error
    return Graph(store=OxigraphStore(store=store), identifier=_GRAPH, bind_namespaces="none")


def _collect(graph: Graph, statements: Statements) -> None:
    name = cache(lambda node: normalise(str(node)))
    for kind in _TYPES:
        declared = statements.properties if kind == OWL.ObjectProperty else statements.classes
        declared.update(name(s) for s in graph.subjects(RDF.type, kind) if isinstance(s, URIRef))

    for predicate, field in ANNOTATION_FIELDS.items():
        english, foreign = set(), []
        for subject, value in graph.subject_objects(URIRef(predicate)):
            language = (value.language if isinstance(value, Literal) else None) or "en"
            if not language.startswith("en"):
                foreign.append((subject, value))
            elif isinstance(subject, URIRef):
                english.add(subject)
                statements.note(name(subject), field, str(value))
        for subject, value in foreign:
            if subject not in english:
                statements.note(name(subject), field, str(value))

    parts: list[dict[Node | None, Node]] = [
        dict(graph.subject_objects(part)) for part in _EXPRESSION_PARTS
    ]
    properties, fillers, intersections, firsts, rests = parts

    def edge(subject: Node, expression: Node | None) -> Iterator[Edge]:
        """An edge, if the expression is a named class or a plain existential restriction."""
        relation, filler = properties.get(expression), fillers.get(expression)
        if isinstance(expression, URIRef):
            yield Edge(name(subject), IS_A, name(expression))
        elif isinstance(relation, URIRef) and isinstance(filler, URIRef):
            yield Edge(name(subject), name(relation), name(filler))

    for subject, parent in graph.subject_objects(RDFS.subClassOf):
        if isinstance(subject, URIRef):
            statements.edges.update(edge(subject, parent))
    for subject, expression in graph.subject_objects(OWL.equivalentClass):
        cell = intersections.get(expression)
        while isinstance(subject, URIRef) and cell in rests:
            statements.logical_edges.update(edge(subject, firsts.get(cell)))
            cell = rests.pop(cell)  # popped, so that a circular list ends
