"""What the ontology and the gold standard say of a cell. Neither is looked at until needed."""

import re
from collections.abc import Callable, Iterable, Mapping
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from semgauge.annotations.cells import NOTHING, read_cell
from semgauge.annotations.model import Annotations
from semgauge.annotations.raw import Entity, document_name
from semgauge.arrays import Ints
from semgauge.io.columns import counted
from semgauge.ontology.ids import local_name, normalise, prefix_of, rewrite
from semgauge.ontology.lexicon import lexicon_of
from semgauge.ontology.model import Ontology

Values = TypeVar("Values", list[Any], tuple[str, ...], Ints)

_CURIE = re.compile(r"[A-Za-z][\w .-]*:[\w.:|-]+|https?://\S+")
_CODE = re.compile(r"([A-Za-z]{0,4})(\d+)(?:\.\w{1,4}|[A-Za-z]\w{0,4})?")
_SURE_CODE = re.compile(r"[A-Za-z]{1,4}\d{4,}|[A-Za-z]\d\d\.\w{1,4}")  # D003866, M80.9
_NO_ANSWER = NOTHING | {"nil", "cui-less", "cuiless", "-1", "[]"}
_LONGEST_ID_CELL = 4_000  # characters that are looked at
_TERMS_SAMPLED = 2_000
_CELLS_REMEMBERED = 20_000


class Fit(IntEnum):
    """How much a cell is like a term's id."""

    NONE = 0
    SHAPED = 1  # like an id of some vocabulary
    AKIN = 2  # like those of the ontology or of the gold standard
    KNOWN = 3  # it is one of them


def spread(values: Values, size: int) -> Values:
    """At most so many, from all over."""
    return values[:: max(1, -(-len(values) // size))]


def says_nothing(cell: str) -> bool:
    return cell.casefold() in _NO_ANSWER


def kind_of(term: str) -> str:
    """A prefix, or the shape of a bare code. Empty for what is no id, or a short number."""
    if code := _CODE.fullmatch(term):
        letters, digits = map(len, code.groups())
        if letters:
            return f"{letters} letters, {digits} digits"
        if digits > 4:
            return "number"
        return f"{digits} digits, dotted" if "." in term and digits > 1 else ""
    return prefix_of(normalise(term)).casefold() if _CURIE.fullmatch(normalise(term)) else ""


class Evidence:
    def __init__(
        self,
        ontology: Callable[[], Ontology | None] | None = None,
        gold: Annotations | Callable[[], Annotations] | None = None,
        rewrites: Iterable[tuple[str, str]] = (),
    ) -> None:
        self._load_ontology, self._gold = ontology, gold
        self._rewrites = [(old.rstrip(":"), new.rstrip(":")) for old, new in rewrites]

    def with_gold(self, gold: Annotations) -> "Evidence":
        return Evidence(self._load_ontology, gold, self._rewrites)

    @cached_property
    def ontology(self) -> Ontology | None:
        return self._load_ontology() if self._load_ontology else None

    @cached_property
    def gold(self) -> Annotations | None:
        return self._gold() if callable(self._gold) else self._gold

    @property
    def has_gold(self) -> bool:
        return self._gold is not None

    @property
    def expects_tags(self) -> bool:
        return self.gold is not None and self.gold.counts_tokens

    @property
    def knows_terms(self) -> bool:
        return self.has_gold or self.ontology is not None

    def __getstate__(self) -> dict[str, Any]:
        return {name: vars(self)[name] for name in ("_load_ontology", "_gold", "_rewrites")}

    @cached_property
    def fit(self) -> Callable[[str], Fit]:
        """Of a cell. A training loop asks about the same ones again and again."""
        return lru_cache(_CELLS_REMEMBERED)(self._fit_of_cell)

    def _fit_of_cell(self, cell: str) -> Fit:
        """That of its best id, unless it is prose that only mentions one."""
        found = read_cell(cell[:_LONGEST_ID_CELL])
        if found.gloss.count(" ") > 6 * len(found.terms):
            return Fit.NONE
        best = max(map(self._fit, filter(None, found.terms[:20])), default=Fit.NONE)
        is_words = best < Fit.KNOWN and not re.search(r":|\d[^_]*$", cell)  # like ICD9_CODE
        return Fit.NONE if is_words else best

    def _fit(self, written: str) -> Fit:
        term = normalise(rewrite(written, self._rewrites))
        if term in self.gold_terms and not term.isalpha():
            return Fit.KNOWN if " " not in term or kind_of(term) else Fit.NONE
        kind, ontology = kind_of(term), self.ontology
        if not kind and not term.isdigit():
            return Fit.KNOWN if ontology and ontology.resolve(term).status == "live" else Fit.NONE
        spellings = [term] if prefix_of(term) else [p + term.upper() for p in self._prefixes]
        if ontology and any(ontology.resolve(one).status != "unknown" for one in spellings):
            return Fit.KNOWN
        if not self.gold_terms.isdisjoint([*spellings, local_name(term)]) and kind:
            return Fit.KNOWN
        if kind in self._kinds:
            return Fit.AKIN
        return Fit.SHAPED if prefix_of(term) or _SURE_CODE.fullmatch(term) else Fit.NONE

    def is_name(self, cell: str) -> bool:
        """Of a term in the ontology, or as the gold standard writes one."""
        return any(
            name in self.gold_terms or (self.ontology and lexicon_of(self.ontology).named(name))
            for name in read_cell(cell[:_LONGEST_ID_CELL]).terms[:20]
            if not name.isdigit()
        )

    def are_one_term(self, name: str, written: str) -> bool:
        if (ontology := self.ontology) is None:
            return False
        lexicon, terms = lexicon_of(ontology), map(normalise, read_cell(written).terms)
        return any(lexicon.is_name_of(name, ontology.resolve(term).term) for term in terms)

    @property
    def has_ids(self) -> bool:
        """Whether the known terms are ids, and not names."""
        return bool(self._kinds)

    def is_item(self, cell: str, *, loosely: bool = True) -> bool:
        """Of the gold standard."""
        return cell in self.items or (loosely and _plain(cell) in self._plain_items)

    @cached_property
    def items(self) -> frozenset[str]:
        if self.gold is None:
            return frozenset()
        units = self.gold.units
        names = units.columns.intersection(["item", "document", "part"])
        return frozenset().union(*(units[name].tolist() for name in names))

    def text_of(self, item: str) -> str:
        texts = self.gold.texts if self.gold else {}
        return texts.get(item) or texts.get(document_name(item), "")

    def entities_of(self, document: str) -> Mapping[str, Entity]:
        """Those that the gold standard's .a1 file gives, by their keys."""
        return self.gold.given_entities.get(document, {}) if self.gold else {}

    @cached_property
    def _plain_items(self) -> frozenset[str]:
        return frozenset(map(_plain, self.items))

    @cached_property
    def _golds_own(self) -> list[str]:
        return list(counted(self.gold.rows["term"])) if self.gold else []

    @cached_property
    def gold_terms(self) -> frozenset[str]:
        return frozenset(self._golds_own) - {""}

    @cached_property
    def gold_codes(self) -> frozenset[str]:
        """The gold standard's terms, without their prefixes."""
        return frozenset(local_name(normalise(term)) for term in self.gold_terms)

    @cached_property
    def _examples(self) -> list[str]:
        listed = self.ontology.terms if self.ontology else ()
        return [*spread(self._golds_own, _TERMS_SAMPLED), *spread(listed, _TERMS_SAMPLED)]

    @cached_property
    def _prefixes(self) -> list[str]:
        return sorted({"", *(prefix_of(term) for term in self._examples if kind_of(term))})[:50]

    @cached_property
    def _kinds(self) -> frozenset[str]:
        spellings = (one for term in self._examples for one in (term, local_name(term)))
        return frozenset(map(kind_of, spellings)) - {""}


def _plain(item: str) -> str:
    return document_name(item).casefold().removesuffix(".0").lstrip("0")
