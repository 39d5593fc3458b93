"""OBO Graphs JSON."""

import json
from typing import Any

from semgauge.errors import InputError
from semgauge.io.files import PathLike
from semgauge.ontology.model import IS_A, Edge
from semgauge.ontology.statements import ANNOTATION_FIELDS, Statements

_NOT_BETWEEN_CLASSES = {"subPropertyOf", "inverseOf", "type"}


def read_obographs(path: PathLike, data: bytes, statements: Statements) -> None:
    try:
        for graph in json.loads(data)["graphs"]:
            _read_graph(graph, statements)
    except RecursionError as error:
        raise InputError(f"{path}: nested far deeper than OBO Graphs JSON is.") from error
    except ValueError as error:
        raise InputError(f"{path}: not valid JSON, {error}. Export it again.") from error
    except (KeyError, TypeError, AttributeError) as error:
        raise InputError(
            f"{path}: not OBO Graphs JSON ({error!r}). Convert it, for example with ROBOT."
        ) from error


def _read_graph(graph: dict[str, Any], statements: Statements) -> None:
    individuals, name = set(), statements.name
    if release := (graph.get("meta") or {}).get("version"):
        statements.releases.append(str(release))
    for node in graph.get("nodes", []):
        subject, kind = name(node["id"]), node.get("type", "CLASS")
        if kind == "INDIVIDUAL":
            individuals.add(subject)
            continue
        (statements.classes if kind == "CLASS" else statements.properties).add(subject)
        meta = node.get("meta") or {}
        statements.note(subject, "label", node.get("lbl") or "")
        statements.note(subject, "obsolete", str(meta.get("deprecated", False)))
        statements.note(subject, "definition", (meta.get("definition") or {}).get("val", ""))
        for synonym in meta.get("synonyms", []):
            exact = synonym.get("pred") == "hasExactSynonym"
            statements.note(subject, "synonym" if exact else "related_synonym", synonym["val"])
        for value in meta.get("basicPropertyValues", []):
            if field := ANNOTATION_FIELDS.get(value.get("pred")):
                statements.note(subject, field, value.get("val", ""))
    for entry in graph.get("edges", []):
        edge = Edge(*(name(entry[key]) for key in ("sub", "pred", "obj")))
        if entry["pred"] not in _NOT_BETWEEN_CLASSES and individuals.isdisjoint(edge):
            statements.edges.add(edge)
        elif entry["pred"] == "subPropertyOf":
            statements.note(edge.child, "relation_parent", edge.parent)
    for axiom in graph.get("logicalDefinitionAxioms", []):
        parts = [(IS_A, genus) for genus in axiom.get("genusIds", [])]
        parts += [(r["propertyId"], r["fillerId"]) for r in axiom.get("restrictions", []) if r]
        statements.logical_edges.update(
            Edge(name(axiom["definedClassId"]), name(relation), name(filler))
            for relation, filler in parts
        )
