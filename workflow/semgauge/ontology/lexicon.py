"""What people and programs write for a term: its id, its id without the prefix, or its name."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import NamedTuple

import numpy as np

from semgauge.errors import InputError, some
from semgauge.io.cache import Arrays
from semgauge.ontology.derived import Index, derived_arrays, derived_index
from semgauge.ontology.ids import is_bare_id, local_name, looks_like_id, prefix_of, shape_of
from semgauge.ontology.model import Ontology, per_ontology
from semgauge.ontology.packed import Texts


class Meaning(NamedTuple):
    term: str  # live if possible, and otherwise in its normal spelling
    status: str  # as `Ontology.resolve` has it, or `name` or `ambiguous`
    prefix: str = ""  # that was supplied to a bare id


class Lexicon:
    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology

    def meaning(self, written: str) -> Meaning:
        term, status = self._ontology.resolve(written)
        if status != "unknown":
            return Meaning(term, status)
        if len(fitting := self._ontology.fitting_code(term)) > 1:
            raise InputError(
                f"The code {term} may stand for {' or '.join(fitting)}. Write it as one of those, "
                "or give --ontology only the one list of codes that the annotations use."
            )
        if is_bare_id(term) and (prefix := self._prefix_for(term)):
            return Meaning(*self._ontology.resolve(prefix + term.upper()), prefix)
        if looks_like_id(written) and " " not in written:
            return Meaning(term, status)
        named = self.named(written)
        if len(named) == 1:
            return Meaning(named[0], "name")
        return Meaning(term, "ambiguous" if named else status)

    def named(self, name: str) -> tuple[str, ...]:
        """The terms with this label or, if there are none, with this exact synonym."""
        key = _name_key(name)
        return tuple(self._by_label.get(key) or self._by_synonym.get(key, ()))

    def is_name_of(self, name: str, term: str) -> bool:
        key = _name_key(name)
        return term in self._by_label.get(key, ()) or term in self._by_synonym.get(key, ())

    def owners(self, name: str, term: str) -> tuple[str, ...]:
        """The terms that a name beside this id may mean: the id's own alone, if it fits.

        No score rests on this, so it allows for more ways to write a name than `named` does.
        """
        if self.is_name_of(name, term):
            return (term,)
        if exact := self.named(name):
            return exact
        key = _loose_name_key(name)
        fitting = tuple(self._by_loose_name.get(key, ()))
        related = map(_loose_name_key, self._ontology.related_synonyms.get(term, ()))
        return (term,) if term in fitting or key in related else fitting

    def prefixes_with(self, bare: str) -> set[str]:
        return set(self._by_local_name.get(bare.upper(), ()))

    def prefixes_like(self, bare: str) -> set[str]:
        """Those that have ids of its shape."""
        return set(self._by_shape.get(shape_of(bare), ()))

    @cached_property
    def shares(self) -> Mapping[str, float]:
        """Each prefix's share of the live terms."""
        terms = self._ontology.terms

        def count() -> Arrays:
            counts = Counter(map(prefix_of, terms))
            return {"counts": np.array(list(counts.values())), **Texts.pack("prefixes", counts)}

        found = derived_arrays(self._ontology, __name__, "prefixes", count)
        counts = zip(Texts(found, "prefixes"), found["counts"].tolist(), strict=True)
        return {prefix: n / len(terms) for prefix, n in counts}

    def _prefix_for(self, bare: str) -> str | None:
        """The prefix that has this id or, failing that, the only one with ids of its shape."""
        fitting = self.prefixes_with(bare)
        if len({self._ontology.resolve(prefix + bare.upper()).term for prefix in fitting}) > 1:
            raise InputError(
                f"The id {bare} has no prefix, and fits several: {some(sorted(fitting))}. "
                f"Write it in full, or give --prefix ={min(fitting).rstrip(':')}."
            )
        if fitting or self.named(bare):  # T1 may be a vertebra
            return min(fitting, default=None)
        alike = self.prefixes_like(bare)
        return min(alike) if len(alike) == 1 else None

    @cached_property
    def _by_local_name(self) -> Index:
        return self._prefixes_by("local names", str.upper)

    @cached_property
    def _by_shape(self) -> Index:
        return self._prefixes_by("shapes", shape_of)

    @cached_property
    def _by_label(self) -> Index:
        labels = self._ontology.labels
        return self._grouped(
            "labels", lambda: ((_name_key(label), term) for term, label in labels.items())
        )

    @cached_property
    def _by_synonym(self) -> Index:
        synonyms = self._ontology.synonyms
        return self._grouped(
            "synonyms",
            lambda: ((_name_key(name), term) for term, own in synonyms.items() for name in own),
        )

    @cached_property
    def _by_loose_name(self) -> Index:
        def pairs() -> Iterable[tuple[str, str]]:
            for term, label in self._ontology.labels.items():
                yield _loose_name_key(label), term
            for term, names in self._ontology.synonyms.items():
                yield from ((_loose_name_key(name), term) for name in names)

        return self._grouped("loose names", pairs)

    def _prefixes_by(self, name: str, key: Callable[[str], str]) -> Index:
        ids = self._ontology.all_ids
        return self._grouped(
            name, lambda: ((key(local_name(t)), prefix) for t in ids() if (prefix := prefix_of(t)))
        )

    def _grouped(self, name: str, pairs: Callable[[], Iterable[tuple[str, str]]]) -> Index:
        """Each key's distinct values, in their order."""

        def compute() -> Index:
            groups = defaultdict(list)
            for key, value in dict.fromkeys(pairs()):
                groups[key].append(value)
            return groups

        return derived_index(self._ontology, __name__, name, compute)


@per_ontology
def lexicon_of(ontology: Ontology) -> Lexicon:
    return Lexicon(ontology)


def _name_key(name: str) -> str:
    return " ".join(name.casefold().replace("\u2019", "'").strip("'\".* ").split())


_VARIANTS = re.compile(
    r"""
    \s*\((?:\w+:\w+)?\)$ | [:;,]$      # an id in brackets, or a mark, at the end
    | 's\b | (?<=[a-z]{3}[^siu\W\d])s\b  # a possessive, or a plural
    | [ao](?=e[a-z]{2}) | (?<=[a-z]{2}o)u(?=r)  # British spelling: anaemia, oedema, tumour
    """,
    re.VERBOSE,
)
_JOINTS = re.compile(r"(?<=[a-z])[-\u2010-\u2013](?=[a-z])")


def _loose_name_key(name: str) -> str:
    key = _name_key(unicodedata.normalize("NFKC", name))
    return _JOINTS.sub(" ", _VARIANTS.sub("", key)).replace("ised", "ized")
