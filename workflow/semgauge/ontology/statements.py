"""What readers collect from any format, and the one set of rules that makes it an Ontology."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field

from semgauge.errors import some
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.ontology.annotation_properties import Field, spellings
from semgauge.ontology.ids import local_name, normalise, own_namespace, prefix_key, prefix_of
from semgauge.ontology.model import IS_A, PART_OF, Edge, Ontology, relation_key
from semgauge.ontology.prefixes import Prefixes
from semgauge.ontology.reach import not_entailed

SOURCE = "ontology"  # of its notices
# Files often use these without declaring them.
_PARTHOOD = {"BFO:0000050": PART_OF, "BFO:0000051": "has_part"}
_WELL_KNOWN_RELATIONS = {**_PARTHOOD, IS_A: IS_A}
_UNPREFIXED_IN_OBO = re.compile(r"http://purl\.obolibrary\.org/obo/[\w/-]+#.+")
_STANDARD_NAMESPACES = ("www.w3.org/", "purl.org/dc/", "xmlns.com/", "/formats/oboInOwl")
_FLAGS = ("obsolete", "metadata", "transitive")
_OPPOSITE_OF = ("is_opposite_of", "opposite_of", "RO:0002604")
_OBSOLETE_CLASS = spellings("oboInOwl:ObsoleteClass")  # the parent of obsolete terms in older OWL
NEVER_TERMS = _OBSOLETE_CLASS | spellings(
    *("owl:Thing", "owl:DeprecatedClass", "skos:Concept", "skos:ConceptScheme"),
    *("skos:Collection", "skos:OrderedCollection", "skosxl:Label"),
)


@dataclass
class Statements:
    """Facts about normalised ids. Several files can add to one collection."""

    classes: set[str] = field(default_factory=set)
    properties: set[str] = field(default_factory=set)
    edges: set[Edge] = field(default_factory=set)
    logical_edges: set[Edge] = field(default_factory=set)
    ancestor_edges: set[Edge] = field(default_factory=set)  # which may skip generations
    values: defaultdict[Field, defaultdict[str, set[str]]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(set))
    )
    concepts: set[str] = field(default_factory=set)  # terms, even if nothing is said of them
    not_terms: set[str] = field(default_factory=lambda: set(NEVER_TERMS))
    default_namespaces: list[tuple[str, set[str]]] = field(default_factory=list)  # and their terms
    omits_transitivity: bool = False  # a file's syntax gave it no way to say so
    prefixes: dict[str, str] = field(default_factory=dict)
    releases: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    spellings: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    own_prefixes: dict[str, str] = field(default_factory=dict)
    kept_whole: frozenset[str] = frozenset()  # IRIs that `normalise` would merge with another
    _iris: defaultdict[str, dict[str | None, str]] = field(
        default_factory=lambda: defaultdict(dict)
    )

    def name(self, identifier: str) -> str:
        """The id's normal spelling."""
        if identifier in self.kept_whole:
            return identifier
        short = normalise(identifier)
        if "://" in identifier:
            self._iris[short][own_namespace(identifier)] = identifier
        return short

    def merged_iris(self) -> frozenset[str]:
        """Those of different namespaces that got one name. OBO's own keeps the short one."""
        terms = self.classes | self.concepts
        clashes = (iris for short, iris in self._iris.items() if len(iris) > 1 and short in terms)
        return frozenset(iri for iris in clashes for own, iri in iris.items() if own)

    def declare_prefix(self, prefix: str, namespace: str) -> None:
        """Every file declares the standard vocabularies, and none of them holds its terms."""
        if prefix and not any(known in namespace for known in _STANDARD_NAMESPACES):
            self.prefixes.setdefault(prefix, namespace)

    def declare_system(self, names: str, prefix: str = "") -> None:
        """A coding system's codes may be written after any of its `names`, or after none."""
        self.own_prefixes |= dict.fromkeys(map(prefix_key, names.split()), prefix)

    def doubt(self, pattern: str, place: str, outcome: str, remedy: str) -> None:
        """About the hierarchy."""
        fields = {"pattern": pattern, "place": place, "outcome": outcome, "remedy": remedy}
        self.notices.append(Notice.of(Code.HIERARCHY_GUESSED, SOURCE, **fields))

    def note(self, subject: str, name: Field, value: str) -> None:
        value = " ".join(value.split())
        if name in ("alternative_id", "replaced_by", "opposite", "relation_parent"):
            value = value if value in self.kept_whole else normalise(value)
        if value and (name not in _FLAGS or value.lower() in ("true", "1")):
            self.values[name][subject].add(value)

    def build(self) -> Ontology:
        self.edges |= not_entailed(self.ancestor_edges, self.edges)
        self._respell_references()
        self._note_what_is_implied()
        declared = self._declared_terms()
        obsolete = declared & self.values["obsolete"].keys()
        live = declared - obsolete
        self._report_dangling(declared, live)
        names = self._relation_names()
        metadata = self.values["metadata"]

        def between_live(edges: set[Edge]) -> tuple[Edge, ...]:
            kept = {
                Edge(child, names[relation], parent)
                for child, relation, parent in edges
                if child in live and parent in live and child != parent
                if relation not in metadata
            }
            return tuple(sorted(kept))

        def all_of(name: Field, terms: set[str]) -> dict[str, tuple[str, ...]]:
            found = self.values[name]
            return {term: tuple(sorted(found[term])) for term in sorted(terms & found.keys())}

        def one_of(name: Field, terms: set[str]) -> dict[str, str]:
            return {term: values[0] for term, values in all_of(name, terms).items()}

        successors = all_of("replaced_by", obsolete)
        claims = Counter(old for olds in all_of("alternative_id", live).values() for old in olds)
        opposed = [(e.child, e.parent) for e in self.edges if e.relation in _OPPOSITE_OF]
        opposed += [(a, b) for a, others in self.values["opposite"].items() for b in others]
        relation_parents: defaultdict[str, set[str]] = defaultdict(set)
        for relation, parents in self.values["relation_parent"].items():
            if relation in names:
                relation_parents[names[relation]].update(names.get(p, p) for p in parents)
        transitive = {names[r] for r in self.values["transitive"] if r in names}
        parthood = set(_PARTHOOD.values()).intersection(names.values())
        assumed = parthood - transitive if self.omits_transitivity else set()
        return Ontology(
            terms=tuple(sorted(live)),
            edges=between_live(self.edges),
            logical_edges=between_live(self.logical_edges),
            labels=one_of("label", live),
            synonyms=all_of("synonym", live),
            related_synonyms=all_of("related_synonym", live),
            definitions=one_of("definition", live),
            obsolete={
                term: successors[term][0] if len(successors.get(term, ())) == 1 else None
                for term in sorted(obsolete)
            },
            alternative_ids={
                alternative: term
                # Live terms come last, so that they win an id that an obsolete term claims too.
                for group in (obsolete, live)
                for term, alternatives in all_of("alternative_id", group).items()
                for alternative in alternatives
                if alternative not in live and claims[alternative] < 2
            },
            relation_names={
                relation_key(spelling): name
                for relation, name in sorted(names.items())
                for spelling in sorted({relation, *self.values["label"].get(relation, ())})
            },
            namespaces=one_of("namespace", live),
            relation_parents={
                name: tuple(sorted(of)) for name, of in sorted(relation_parents.items())
            },
            transitive=tuple(sorted(transitive | assumed)),
            assumed_transitive=tuple(sorted(assumed)),
            opposites=tuple(sorted({(min(p), max(p)) for p in opposed if live.issuperset(p)})),
            prefixes=self.prefixes,
            shortened=tuple(
                sorted({own for t in declared for own in self._iris.get(t, ()) if own})
            ),
            releases=tuple(self.releases),
            spellings={code: tuple(sorted(of)) for code, of in sorted(self.spellings.items())},
            own_prefixes=self.own_prefixes,
            notices=tuple(self.notices),
        )

    def _note_what_is_implied(self) -> None:
        for child, relation, parent in self.edges:
            if relation == IS_A and parent in _OBSOLETE_CLASS:
                self.note(child, "obsolete", "true")
        for namespace, terms in self.default_namespaces:
            for term in terms - self.values["namespace"].keys():
                self.note(term, "namespace", namespace)
        # In SKOS, every synonym is an rdfs:label too.
        for term, preferred in self.values["preferred_label"].items():
            if term in self.concepts or term not in self.values["label"]:
                self.values["label"][term] = preferred

    def _respell_references(self) -> None:
        """With an `idspace`, a file may define a term by one spelling and cite it by another."""
        defined, successors = self.classes | self.concepts, self.values["replaced_by"]
        cited = {edge.parent for edge in self.edges | self.logical_edges}.union(
            *successors.values()
        )
        if not self.prefixes or not (undefined := cited - defined):
            return
        prefixes = Prefixes(defined.__iter__, defined.__contains__, self.prefixes)
        own = {old: new for old in undefined if (new := prefixes.find(old))}
        for edges in (self.edges, self.logical_edges):
            stale = {edge for edge in edges if edge.parent in own}
            edges -= stale
            edges |= {edge._replace(parent=own[edge.parent]) for edge in stale}
        for term, cited in successors.items():
            successors[term] = {own.get(successor, successor) for successor in cited}

    def _declared_terms(self) -> set[str]:
        """OWL tools declare every class that is merely mentioned; OBO leaves those dangling.

        For both to give one graph, an imported class of which nothing is said is not a term.
        """
        edges = self.edges | self.logical_edges
        said = {edge.child for edge in edges}
        said.update(self.values["label"], self.values["obsolete"])
        candidates = self.classes | {end for e in edges for end in (e.child, e.parent)}
        described = (candidates & said) - self.not_terms
        prefixes = Counter(prefix_of(term) for term in sorted(described))
        own = {prefix for prefix, _ in prefixes.most_common(1)}
        own.update(prefix_of(term) for term in described - self.values["label"].keys())
        bare = self.classes - described - self.not_terms
        return (
            described
            | (self.concepts - self.not_terms)
            | {term for term in bare if not own or prefix_of(term) in own}
        )

    def _report_dangling(self, declared: set[str], live: set[str]) -> None:
        missing = {edge.parent for edge in self.edges if edge.child in live} - declared
        if missing := missing - self.not_terms:
            self.warnings.append(
                f"{len(missing)} dangling parents are not defined in the ontology and do not "
                f"count: {some(sorted(missing))}"
            )

    def _relation_names(self) -> dict[str, str]:
        def name(relation: str) -> str:
            # An OBO relation without a prefix is its own shorthand.
            is_own_name = ":" not in relation or _UNPREFIXED_IN_OBO.fullmatch(relation)
            labels = None if is_own_name else self.values["label"].get(relation)
            given = self.values["shorthand"].get(relation) or labels
            fallback = local_name(relation) if "://" in relation else relation
            chosen = min(given) if given else fallback
            return _WELL_KNOWN_RELATIONS.get(relation) or relation_key(chosen)

        used = {edge.relation for edge in self.edges | self.logical_edges}
        return {relation: name(relation) for relation in used | self.properties}
