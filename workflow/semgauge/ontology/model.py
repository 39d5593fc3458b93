"""The ontology as the rest of the package sees it."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

from semgauge.arrays import Ints
from semgauge.errors import InputError, suggest
from semgauge.ontology.ids import local_name, loose_key, normalise

if TYPE_CHECKING:
    import networkx as nx

IS_A = "is_a"
PART_OF = "part_of"
ALL_RELATIONS = "all"

Status = Literal["live", "alternative", "replaced", "obsolete", "unknown"]


class Edge(NamedTuple):
    child: str
    relation: str
    parent: str


class Resolution(NamedTuple):
    term: str
    status: Status


@dataclass(frozen=True, repr=False)
class Ontology:
    """Live terms and the typed edges between them, all sorted, so file order never matters.

    A term's position in `terms` is its index in every array of the package.
    """

    terms: tuple[str, ...]
    edges: tuple[Edge, ...]
    logical_edges: tuple[Edge, ...]  # parts of equivalence axioms; the genus is an is_a
    labels: Mapping[str, str]
    synonyms: Mapping[str, tuple[str, ...]]  # exact
    related_synonyms: Mapping[str, tuple[str, ...]]  # broad, narrow and related
    definitions: Mapping[str, str]
    obsolete: Mapping[str, str | None]  # to its replacement, if it has exactly one
    alternative_ids: Mapping[str, str]
    relation_names: Mapping[str, str]  # a declared relation's id or label, to its name

    def __repr__(self) -> str:
        return f"Ontology({len(self.terms):,} terms, {len(self.edges):,} edges)"

    @cached_property
    def graph(self) -> "nx.MultiDiGraph":
        """A frozen networkx graph, child to parent, with the relation as each edge's key."""
        import networkx as nx  # most jobs work on arrays and would only wait for this import

        graph = nx.MultiDiGraph()
        graph.add_nodes_from((term, {"label": self.labels.get(term, "")}) for term in self.terms)
        graph.add_edges_from((child, parent, relation) for child, relation, parent in self.edges)
        return nx.freeze(graph)

    @cached_property
    def positions(self) -> Mapping[str, int]:
        return {term: position for position, term in enumerate(self.terms)}

    @cached_property
    def relations(self) -> tuple[str, ...]:
        return tuple(sorted({IS_A, *(edge.relation for edge in self.edges)}))

    @cached_property
    def digest(self) -> str:
        """Identifies the live content, whichever file or format it came from."""
        content = (self.terms, self.edges, self.logical_edges, self.labels, self.synonyms)
        text = repr((*content, self.related_synonyms, self.definitions))
        return hashlib.sha256(text.encode()).hexdigest()

    @cached_property
    def derived(self) -> dict[object, Any]:
        """Where other modules keep what they computed from this ontology."""
        return {}

    def describe(self, term: str) -> str:
        return f"{term} ({self.labels[term]})" if term in self.labels else term

    def indices(self, terms: Iterable[str]) -> Ints:
        """Positions of live terms, spelt as in `terms`, and -1 for anything else."""
        return np.fromiter(map(self.positions.get, terms, repeat(-1)), dtype=np.int64)

    def edge_indices(self, relations: Iterable[str]) -> tuple[Ints, Ints]:
        """Children and parents of the edges with these relations."""
        wanted = set(relations)
        edges = [edge for edge in self.edges if edge.relation in wanted]
        return self.indices(e.child for e in edges), self.indices(e.parent for e in edges)

    def select_relations(self, names: str | Iterable[str]) -> tuple[str, ...]:
        """Check relations given by name, label or id. `all` stands for every one."""
        known = {*self.relations, *self.relation_names.values()}
        selected: set[str] = set()
        for name in names.split(",") if isinstance(names, str) else names:
            key = relation_key(name)
            found = key if key in known else self.relation_names.get(key)
            if key == ALL_RELATIONS:
                selected.update(self.relations)
            elif found:
                selected.add(found)
            else:
                raise InputError(f"The ontology has no relation {name!r}. {suggest(name, known)}")
        if not selected:
            raise InputError("Name at least one relation, such as is_a.")
        return tuple(sorted(selected, key=lambda relation: (relation != IS_A, relation)))

    def resolve(self, identifier: str) -> Resolution:
        """The live term that an id stands for; failing that, the id in its normal spelling."""
        term = normalise(identifier)
        if not (term in self.positions or term in self.alternative_ids or term in self.obsolete):
            term = self._loosely_spelt.get(loose_key(term), term)
        if term in self.positions:
            return Resolution(term, "live")
        seen, current = {term}, term
        while current not in self.positions:
            successor = self.alternative_ids.get(current) or self.obsolete.get(current)
            if successor is None or successor in seen:
                return Resolution(term, "obsolete" if seen & self.obsolete.keys() else "unknown")
            seen.add(successor)
            current = successor
        return Resolution(current, "alternative" if term in self.alternative_ids else "replaced")

    @cached_property
    def _loosely_spelt(self) -> Mapping[str, str]:
        ids = {*self.terms, *self.obsolete, *self.alternative_ids}
        spellings = [(loose_key(term), term) for term in ids]
        spellings += [(loose_key(local_name(term)), term) for term in ids if "://" in term]
        uses = Counter(key for key, _ in spellings)
        return {key: term for key, term in spellings if uses[key] == 1}


def relation_key(name: str) -> str:
    return "_".join(normalise(name).casefold().split())
