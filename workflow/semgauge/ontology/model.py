"""The ontology as the rest of the package sees it."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from functools import cached_property, wraps
from itertools import chain, repeat
from typing import TYPE_CHECKING, Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar, cast

import numpy as np

from semgauge.arrays import Ints
from semgauge.errors import InputError, suggest
from semgauge.io.provenance import Origin
from semgauge.ontology.derived import Index, derived_index
from semgauge.ontology.ids import (
    local_name,
    loose_key,
    normalise,
    own_namespace,
    prefix_key,
    prefix_of,
    rewrite,
)
from semgauge.ontology.prefixes import Prefixes, namespaces_of

if TYPE_CHECKING:
    import networkx as nx

    from semgauge.notices.notice import Notice

IS_A = "is_a"
PART_OF = "part_of"
ALL_RELATIONS = "all"

Status = Literal["live", "alternative", "replaced", "obsolete", "unknown"]


class Edge(NamedTuple):
    child: str
    relation: str
    parent: str


class EdgeArrays(NamedTuple):
    """Edges in their order, by the positions of their terms and of their `relations`."""

    children: Ints
    kinds: Ints
    parents: Ints
    relations: tuple[str, ...]

    @classmethod
    def of(cls, ontology: "Ontology", edges: Sequence[Edge]) -> "EdgeArrays":
        relations = tuple(sorted({edge.relation for edge in edges}))
        kinds = {relation: kind for kind, relation in enumerate(relations)}
        return cls(
            ontology.indices(edge.child for edge in edges),
            np.array([kinds[edge.relation] for edge in edges], dtype=np.int64),
            ontology.indices(edge.parent for edge in edges),
            relations,
        )


class Resolution(NamedTuple):
    term: str
    status: Status


@dataclass(frozen=True, repr=False)
class Ontology:
    """Live terms and the typed edges between them, all sorted, so file order never matters.

    A term's position in `terms` is its index in every array of the package. Where a command opens
    a large ontology, its tuples and dictionaries are those of `packed`: look up what is needed,
    since a loop over one decodes it all.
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
    namespaces: Mapping[str, str] = field(default_factory=dict)  # such as GO's three
    relation_parents: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    transitive: tuple[str, ...] = ()  # relations
    opposites: tuple[tuple[str, str], ...] = ()  # as the ontology states them
    # How ids may be spelt, and where the content came from, are no part of the content.
    prefixes: Mapping[str, str] = field(default_factory=dict, compare=False)
    shortened: tuple[str, ...] = field(default=(), compare=False)  # see `own_namespace`
    rewrites: tuple[tuple[str, str], ...] = field(default=(), compare=False)  # see `adapt`
    releases: tuple[str, ...] = field(default=(), compare=False)  # as each file states its own
    origins: tuple[Origin, ...] = field(default=(), compare=False)
    assumed_transitive: tuple[str, ...] = field(default=(), compare=False)  # among `transitive`
    # Of a coding system: codes in upper case, such as E119, to the terms that they may stand for,
    spellings: Mapping[str, tuple[str, ...]] = field(default_factory=dict, compare=False)
    # and the `prefix_key` of each name that the system goes by, to the prefix that its terms have.
    own_prefixes: Mapping[str, str] = field(default_factory=dict, compare=False)
    notices: tuple["Notice", ...] = field(default=(), compare=False)  # from reading it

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
    def edge_arrays(self) -> EdgeArrays:
        return EdgeArrays.of(self, self.edges)

    @cached_property
    def relations(self) -> tuple[str, ...]:
        return tuple(sorted({IS_A, *self.edge_arrays.relations}))

    @cached_property
    def cache_key(self) -> str:
        """Identifies all of one that came from the cache. No copy inherits it."""
        return ""

    @cached_property
    def digest(self) -> str:
        """Identifies the live content, whichever file or format it came from."""
        content = (self.terms, self.edges, self.logical_edges, self.labels, self.synonyms)
        text = repr((*content, self.related_synonyms, self.definitions))
        return hashlib.sha256(text.encode()).hexdigest()

    def __getstate__(self) -> dict[str, Any]:
        """Without what was computed from it, which is larger and quickly made again."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def describe(self, term: str) -> str:
        return f"{term} ({self.labels[term]})" if term in self.labels else term

    def indices(self, terms: Iterable[str]) -> Ints:
        """Positions of live terms, spelt as in `terms`, and -1 for anything else."""
        return np.fromiter(map(self.positions.get, terms, repeat(-1)), dtype=np.int64)

    def edge_indices(self, relations: Iterable[str]) -> tuple[Ints, Ints]:
        """Children, in order, and parents of the edges with these relations. Not to be changed."""
        children, kinds, parents, present = self.edge_arrays
        is_wanted = np.isin(present, list(relations))
        if is_wanted.all():
            return children, parents
        return children[is_wanted[kinds]], parents[is_wanted[kinds]]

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
        term = self._own_spelling(rewrite(identifier.strip().strip("<>"), self.rewrites))
        if term in self.positions:
            return Resolution(term, "live")
        seen, current = {term}, term
        while current not in self.positions:
            successor = self.alternative_ids.get(current) or self.obsolete.get(current)
            if successor is None or successor in seen:
                is_obsolete = any(one in self.obsolete for one in seen)
                return Resolution(term, "obsolete" if is_obsolete else "unknown")
            seen.add(successor)
            current = successor
        return Resolution(current, "alternative" if term in self.alternative_ids else "replaced")

    def fitting_code(self, written: str) -> Sequence[str]:
        """The ids that a coding system's code may stand for, however it is spelt."""
        if not self.own_prefixes:
            return ()
        prefix = prefix_of(written)
        own = self.own_prefixes.get(prefix_key(prefix)) if prefix else ""
        if own is None:
            return ()
        code = own + local_name(written).strip().upper().removesuffix(".")
        return (code,) if self._has_id(code) else self.spellings.get(code, ())

    def all_ids(self) -> Iterator[str]:
        return chain(self.terms, self.obsolete, self.alternative_ids)

    def _own_spelling(self, written: str) -> str:
        term, namespace = normalise(written), own_namespace(written)
        if namespace and namespace not in self.shortened:
            ending = f"{term.partition(':')[0]}_"
            if self._has_id(written) or any(own.endswith(ending) for own in self.shortened):
                return written  # the same local name, in another namespace
        if self._has_id(term):
            return term
        if fitting := self.fitting_code(term):
            return fitting[0] if len(fitting) == 1 else term
        if found := self._loosely_spelt.get(loose_key(term)):
            return found[0]
        may_differ = "://" in written or (":" in term and self._has_other_spellings)
        return (may_differ and self._prefixes.find(written)) or term

    def _has_id(self, term: str) -> bool:
        return term in self.positions or term in self.obsolete or term in self.alternative_ids

    @cached_property
    def _has_other_spellings(self) -> bool:
        return bool(
            self.prefixes or self._index("live IRIs", lambda: {"": namespaces_of(self.terms)})[""]
        )

    @cached_property
    def _prefixes(self) -> Prefixes:
        return Prefixes(self.all_ids, self._has_id, self.prefixes, self._index)

    @cached_property
    def _loosely_spelt(self) -> Index:
        def compute() -> Index:
            ids = set(self.all_ids())
            spellings = [(loose_key(term), term) for term in ids]
            spellings += [(loose_key(local_name(term)), term) for term in ids if "://" in term]
            uses = Counter(key for key, _ in spellings)
            return {key: (term,) for key, term in spellings if uses[key] == 1}

        return self._index("loose spellings", compute)

    def _index(self, key: str, compute: Callable[[], Index]) -> Index:
        return derived_index(self, __name__, key, compute)


Arguments = ParamSpec("Arguments")
Value = TypeVar("Value")


def per_ontology(
    compute: Callable[Concatenate[Ontology, Arguments], Value],
) -> Callable[Concatenate[Ontology, Arguments], Value]:
    """As `functools.cache`, but a result lives only as long as its ontology does."""

    @wraps(compute)
    def remembered(ontology: Ontology, /, *args: Arguments.args, **kw: Arguments.kwargs) -> Value:
        results = vars(ontology).setdefault(f"_{compute.__name__}", {})
        if (key := (args, *kw.items())) not in results:
            results[key] = compute(ontology, *args, **kw)
        return cast(Value, results[key])

    return remembered


def relation_key(name: str) -> str:
    return "_".join(normalise(name).casefold().split())
