"""The options of every command that reads an ontology: `--prefix` and `--genus`."""

import logging
from collections.abc import Callable
from dataclasses import replace

from semgauge.arguments import Pairs, pairs_of
from semgauge.errors import InputError, some
from semgauge.ontology.derived import Index, derived_arrays, derived_index, is_large
from semgauge.ontology.ids import rewrite
from semgauge.ontology.model import IS_A, Edge, Ontology, per_ontology
from semgauge.ontology.packing import pack, unpack

log = logging.getLogger(__name__)


def adapt(
    ontology: Ontology, genus: bool = False, prefix: Pairs = None, *, hint: bool = True
) -> Ontology:
    """With `hint`, say so if `genus` would give some class its only parent."""
    if not isinstance(ontology, Ontology):
        raise InputError("Give an Ontology here, which semgauge.read_ontology makes from a path.")
    rewrites = tuple((old.rstrip(":"), new.rstrip(":")) for old, new in pairs_of("prefix", prefix))
    return _adapted(ontology, genus, rewrites, hint)


@per_ontology
def _adapted(
    ontology: Ontology, genus: bool, rewrites: tuple[tuple[str, str], ...], hint: bool
) -> Ontology:
    if rewrites and rewrites != ontology.rewrites:
        ontology = _changed(ontology, rewrites, lambda old: _with_prefixes(old, rewrites))
    if not ontology.logical_edges:
        return ontology
    if genus:
        return _changed(ontology, "genus", _with_genera)
    if hint:
        _report_orphans(ontology)
    return ontology


def _changed(ontology: Ontology, key: object, change: Callable[[Ontology], Ontology]) -> Ontology:
    if not is_large(ontology):
        return change(ontology)
    arrays = derived_arrays(ontology, __name__, key, lambda: pack(change(ontology)))
    return unpack(arrays, origins=ontology.origins)


def _with_genera(ontology: Ontology) -> Ontology:
    genera = (edge for edge in ontology.logical_edges if edge.relation == IS_A)
    return replace(ontology, edges=tuple(sorted({*ontology.edges, *genera})))


def _report_orphans(ontology: Ontology) -> None:
    def find() -> Index:
        defined = {edge.child for edge in ontology.logical_edges if edge.relation == IS_A}
        return {"": sorted(defined - {e.child for e in ontology.edges if e.relation == IS_A})}

    if orphans := derived_index(ontology, __name__, "orphans", find)[""]:
        log.warning(
            "%d classes have a logical definition but no parent: %s. --genus gives them one",
            len(orphans),
            some(orphans, 3),
        )


def _with_old_ids(ontology: Ontology, new: Callable[[str], str]) -> dict[str, tuple[str, ...]]:
    """A coding system's codes lead to its terms, whatever those are now called."""
    if not ontology.own_prefixes:
        return {}
    renamed = {old: (new(old),) for old in ontology.all_ids() if new(old) != old}
    return {code: tuple(map(new, terms)) for code, terms in ontology.spellings.items()} | renamed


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
        spellings=_with_old_ids(ontology, new),
        rewrites=rewrites,
        **keyed,  # type: ignore[arg-type]
    )
