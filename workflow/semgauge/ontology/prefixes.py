"""Ids under the prefixes that an ontology declares, or that its IRIs imply. Nothing is fetched."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING

from semgauge.ontology.derived import Index
from semgauge.ontology.ids import local_name, loose_key, normalise, prefix_of

if TYPE_CHECKING:
    from curies import Converter


class Prefixes:
    """Finds which of `ids` another spelling stands for, if exactly one."""

    def __init__(
        self,
        ids: Callable[[], Iterable[str]],
        has_id: Callable[[str], bool],
        declared: Mapping[str, str],
        index: Callable[[str, Callable[[], Index]], Index] = lambda _, compute: compute(),
    ) -> None:
        """`index` may spare the work of computing a named index again."""
        self._ids, self._has_id, self._declared, self._index = ids, has_id, declared, index

    def find(self, written: str) -> str | None:
        spellings = list(self._spellings(written))
        if "://" not in written and (iri := self._converter.expand(_folded(written))):
            spellings.pop()  # its local name alone could be that of another namespace
            if self._has_id(short := normalise(iri)):
                return short
        for spelling in spellings:
            if len(found := self._by_spelling.get(spelling, ())) == 1:
                return next(iter(found))
        if "://" in written:  # the IRI of an id that the ontology has only as a CURIE
            tail = local_name(written)
            for curie in (tail, f"{_implied_prefix(prefix_of(written))}:{tail}"):
                found = self._by_spelling.get(loose_key(curie), ())
                if ":" in curie and len(found) == 1 and not self._is_iri(min(found)):
                    return min(found)
        return None

    def _is_iri(self, term: str) -> bool:
        return "://" in term or self._converter.expand(_folded(term)) is not None

    @cached_property
    def _converter(self) -> "Converter":
        from curies import Converter  # slow to import, and most ids are spelt as expected

        converter = Converter([])
        namespaces = self._index("IRIs", lambda: {"": namespaces_of(self._ids())})[""]
        implied = [(_implied_prefix(namespace), namespace) for namespace in namespaces]
        for prefix, namespace in [*self._declared.items(), *implied]:
            # A prefix that two namespaces imply goes to neither.
            shared = [name for name, _ in implied].count(
                prefix
            ) > 1 and prefix not in self._declared
            if prefix and not shared and converter.standardize_prefix(prefix.casefold()) is None:
                converter.add_prefix(prefix.casefold(), namespace, merge=True)
        return converter

    @cached_property
    def _by_spelling(self) -> Index:
        def compute() -> Index:
            found = defaultdict(set)
            for term in self._ids():
                for spelling in self._spellings(term):
                    found[spelling].add(term)
            return {spelling: sorted(terms) for spelling, terms in found.items()}

        return self._index("prefixed spellings", compute)

    def _spellings(self, identifier: str) -> Iterator[str]:
        is_iri = "://" in identifier
        iri = identifier if is_iri else self._converter.expand(_folded(identifier))
        if iri:
            yield iri.partition("://")[2]  # http or https
        if not is_iri:
            yield loose_key(identifier)
        if iri and not is_iri:
            yield loose_key(normalise(iri))


def namespaces_of(ids: Iterable[str]) -> list[str]:
    return sorted({prefix_of(term) for term in ids if "://" in term})


def _folded(curie: str) -> str:
    prefix, _, local = curie.partition(":")
    return f"{prefix.casefold()}:{local}"


def _implied_prefix(namespace: str) -> str:
    """`mesh`, from http://id.nlm.nih.gov/mesh/."""
    last = re.split(r"[/#]", namespace.rstrip("/#"))[-1]
    return re.sub(r"\.(owl|ttl|rdf|obo)$", "", last).casefold().replace(":", "")
