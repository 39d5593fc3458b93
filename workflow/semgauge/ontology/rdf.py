"""OWL as RDF/XML or Turtle, through rdflib on an Oxigraph store."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

import pyoxigraph as ox
from oxrdflib import OxigraphStore
from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, URIRef
from rdflib.term import Node

from semgauge.errors import InputError
from semgauge.io.files import PathLike
from semgauge.ontology.model import IS_A, Edge
from semgauge.ontology.statements import ANNOTATION_FIELDS, Statements

_EXPRESSION_PARTS = (OWL.onProperty, OWL.someValuesFrom, OWL.intersectionOf, RDF.first, RDF.rest)
_PREDICATES = (
    *(RDFS.subClassOf, OWL.equivalentClass, OWL.versionIRI, OWL.versionInfo),
    *(SKOS.broader, SKOS.broaderTransitive, SKOS.narrower, *_EXPRESSION_PARTS, *ANNOTATION_FIELDS),
)
_DECLARATIONS = (OWL.Class, RDFS.Class, OWL.ObjectProperty)
_TYPES = (*_DECLARATIONS, OWL.TransitiveProperty, OWL.Ontology, SKOS.Concept, SKOS.ConceptScheme)
_MEMBERS = "owl:intersectionOf/rdf:rest*/rdf:first"
# In RDF/XML, Turtle and functional syntax.
_PREFIX = re.compile(rb"""(?i)(?:xmlns:|prefix[\s(]+)([\w.-]+):?\s*=?\s*["'<]([^"'<>\s&]+)""")
_GRAPH = URIRef("urn:x-rdflib:default")  # the name that oxrdflib gives Oxigraph's default graph


def read_rdf_xml(path: PathLike, data: bytes, statements: Statements) -> None:
    declare_prefixes(data, statements)
    _collect(_load(path, data, ox.RdfFormat.RDF_XML), statements)


def read_turtle(path: PathLike, data: bytes, statements: Statements) -> None:
    declare_prefixes(data, statements)
    _collect(_load(path, data, ox.RdfFormat.TURTLE), statements)


def declare_prefixes(data: bytes, statements: Statements) -> None:
    for prefix, namespace in _PREFIX.findall(data[:100_000]):
        statements.declare_prefix(prefix.decode(), namespace.decode(errors="replace"))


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


def _select(graph: Graph, pattern: str, *variables: str) -> Iterator[Iterable[Node]]:
    """Oxigraph does the joins: turning a term into rdflib's costs more than finding it."""
    query = f"SELECT {' '.join(variables)} {{ {pattern} FILTER isIRI(?s) }}"
    prefixes = {"owl": str(OWL), "rdf": str(RDF), "rdfs": str(RDFS), "skos": str(SKOS)}
    result = graph.query(query, initNs=prefixes)
    return (row.values() for row in result.bindings)


def _collect(graph: Graph, statements: Statements) -> None:
    name = cache(statements.name)
    for kind in _DECLARATIONS:
        declared = statements.properties if kind == OWL.ObjectProperty else statements.classes
        declared.update(name(str(s)) for (s,) in _select(graph, f"?s a <{kind}>", "?s"))
    for (relation,) in _select(graph, "?s a owl:TransitiveProperty", "?s"):
        statements.note(name(str(relation)), "transitive", "true")
    _collect_release(graph, statements)
    _collect_concepts(graph, statements)

    for predicate, field in ANNOTATION_FIELDS.items():
        english, foreign = set(), []
        for subject, value in _select(graph, f"?s <{predicate}> ?o", "?s", "?o"):
            term = name(str(subject))
            language = (value.language if isinstance(value, Literal) else None) or "en"
            if language.startswith("en"):
                english.add(term)
                statements.note(term, field, str(value))
            else:
                foreign.append((term, str(value)))
        for term, text in foreign:
            if term not in english:
                statements.note(term, field, text)

    for edges, path in (
        (statements.edges, "rdfs:subClassOf"),
        (statements.edges, f"rdfs:subClassOf/({_MEMBERS})+"),
        (statements.logical_edges, f"owl:equivalentClass/{_MEMBERS}"),
    ):
        named = f"?s {path} ?o FILTER isIRI(?o)"
        for child, parent in _select(graph, named, "?s", "?o"):
            edges.add(Edge(name(str(child)), IS_A, name(str(parent))))
        some = (
            f"?s {path} [owl:onProperty ?r; owl:someValuesFrom ?o] FILTER (isIRI(?r) && isIRI(?o))"
        )
        edges.update(
            Edge(*map(name, map(str, row))) for row in _select(graph, some, "?s", "?r", "?o")
        )


def _collect_release(graph: Graph, statements: Statements) -> None:
    for predicate in ("owl:versionIRI", "owl:versionInfo"):
        pattern = f"?s a ?t; {predicate} ?o FILTER (?t IN (owl:Ontology, skos:ConceptScheme))"
        if releases := sorted(str(release) for (release,) in _select(graph, pattern, "?o")):
            statements.releases.append(releases[0])
            return


def _collect_concepts(graph: Graph, statements: Statements) -> None:
    """Of a SKOS vocabulary. An OWL ontology may hold a few concepts that are not its terms."""
    links = _select(graph, "?s skos:broader|skos:broaderTransitive|^skos:narrower ?o", "?s", "?o")
    edges = {Edge(statements.name(str(s)), IS_A, statements.name(str(o))) for s, o in links}
    concepts = {statements.name(str(s)) for (s,) in _select(graph, "?s a skos:Concept", "?s")}
    concepts = concepts or {end for edge in edges for end in (edge.child, edge.parent)}
    if len(concepts) > len(list(_select(graph, "?s a owl:Class", "?s"))):
        statements.concepts |= concepts
        statements.edges |= edges
