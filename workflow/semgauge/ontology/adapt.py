"""The options of every command that reads an ontology: `--prefix` and `--genus`."""

import logging
from dataclasses import replace

from semgauge.arguments import Pairs, pairs_of
from semgauge.errors import InputError, some
from semgauge.ontology.ids import rewrite
from semgauge.ontology.model import IS_A, Edge, Ontology, per_ontology

log = logging.getLogger(__name__)


def adapt(
    ontology: Ontology, genus: bool = False, prefix: Pairs = None, *, hint: bool = True
) -> Ontology:
    """With `hint`, say so if `genus` would give some class its only parent."""
    rewrites = tuple((old.rstrip(":"), new.rstrip(":")) for old, new in pairs_of("prefix", prefix))
    return _adapted(ontology, genus, rewrites, hint)


@per_ontology
def _adapted(
    ontology: Ontology, genus: bool, rewrites: tuple[tuple[str, str], ...], hint: bool
) -> Ontology:
    if rewrites and rewrites != ontology.rewrites:
        ontology = _with_prefixes(ontology, rewrites)
    genera = {edge for edge in ontology.logical_edges if edge.relation == IS_A}
    if genus:
        return replace(ontology, edges=tuple(sorted({*ontology.edges, *genera})))
    if genera and hint:
        _report_orphans(ontology, genera)
    return ontology


def _report_orphans(ontology: Ontology, genera: set[Edge]) -> None:
    with_parent = {edge.child for edge in ontology.edges if edge.relation == IS_A}
    if orphans := sorted({edge.child for edge in genera} - with_parent):
        log.warning(
            "%d classes have a logical definition but no parent: %s. --genus gives them one",
            len(orphans),
            some(orphans, 3),
        )


def _with_prefixes(ontology: Ontology, rewrites: tuple[tuple[str, str], ...]) -> Ontology:
    def new(term: str) -> str:
        return rewrite(term, rewrites)

    def edges(old: tuple[Edge, ...]) -> tuple[Edge, ...]:
        return tuple(sorted(Edge(new(child), name, new(parent)) for child, name, parent in old))

    terms = tuple(sorted(set(map(new, ontology.terms))))
    if len(terms) < len(ontology.terms):
        raise InputError("--prefix would give two terms of the ontology one id. Leave it out.")
    keyed = {
        name: {new(term): value for term, value in getattr(ontology, name).items()}
        for name in ("labels", "synonyms", "related_synonyms", "definitions", "namespaces")
    }
    return replace(
        ontology,
        terms=terms,
        edges=edges(ontology.edges),
        logical_edges=edges(ontology.logical_edges),
        obsolete={new(old): live and new(live) for old, live in ontology.obsolete.items()},
        alternative_ids={new(old): new(live) for old, live in ontology.alternative_ids.items()},
        opposites=tuple((new(one), new(other)) for one, other in ontology.opposites),
        rewrites=rewrites,
        **keyed,  # type: ignore[arg-type]
    )
