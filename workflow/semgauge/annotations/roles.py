"""The roles that a column can have, the headings that usually mean them, and the user's choices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import product

from semgauge.annotations.polarity import HEADINGS as POLARITY
from semgauge.arguments import Pairs, Several, pairs_of, several
from semgauge.errors import InputError, suggest
from semgauge.io.tables import heading_key

SENTENCE = ("sentence id", "sent id", "sentence number", "sentence index", "passage id")
DOCUMENT = ("document id", "doc id", "pmid", "pmcid", "document", "doc", "file", "filename")
_ITEM = ("item id", "item", SENTENCE[0], "text id", "sample id", "subject id", "sample")
# These often number the rows or say something else, so they count only where nothing better does.
WEAK = (
    *("id", "patient id", "case id", "database id", "string id", "observation id", "note id"),
    *("entry id", "protein id", "protein", "target id", "gene id", "query id", "mention id"),
    *("record id", "report id", "article id", "abstract id", "patient", "case", *SENTENCE[1:]),
    *("class", "identifier", "annotation", "db id", "normalized id", "candidate id", "candidate"),
)
_VOCABULARIES = ("hpo", "hp", "go", "mesh", "mondo", "uberon", "umls", "snomed", "chebi", "cui")
_TERM = (
    *("term id", "concept id", "class id", "ontology id", "entity id", "curie", "iri", "term"),
    *("terms", "ontology term", "concept", *WEAK[-7:-4], "prediction", "predictions", "predicted"),
    *("predicted id", "term ids", "concept ids", "concepts"),
    *map(" ".join, product(_VOCABULARIES, ("id", "ids", "term", "terms", "code", "cui", ""))),
    *WEAK[-4:],
)
_NAMES = ("label", "name", "description")
_OWNERS, _UNITS = ("span", "char", "offset", "mention", "entity"), ("offset", "char", "pos", "idx")


def _offsets(*words: str) -> tuple[str, ...]:
    units = (*_UNITS, "position", "index", "char offset")
    spelt = (*product(_OWNERS, words), *product(words, units))
    return *words, *map(" ".join, spelt)


USUAL: Mapping[str, Sequence[str]] = {
    "item": (*_ITEM, *DOCUMENT, *WEAK[:-7]),
    "term": _TERM,
    "start": _offsets("start", "begin"),
    "end": _offsets("end", "stop"),
    "spans": ("spans", "offsets", "span"),
    "text": ("text", "mention", "covered text", "mention text", "span text", "matched text"),
    "context": ("context", "sentence", "passage", "sentence text", "document text", "full text"),
    "label": (
        *map(" ".join, product(("term", "concept", "class", *_VOCABULARIES), _NAMES)),
        *("label", "name", "preferred name", "phrase", "phenotype", "labels"),
    ),
    "score": ("score", "confidence", "probability", "prob", "confidence score", "scores"),
    "rank": ("rank", "candidate rank"),
    "negated": POLARITY,
    "type": ("type", "entity type", "semantic type"),
    "group": ("group",),
    "annotator": ("annotator", "annotator id", "curator", "rater", "coder"),
}
OFF = "none"


@cache
def keys_of(headings: Sequence[str]) -> Mapping[str, int]:
    """Each heading's key, and its place in the order of preference."""
    return {heading_key(heading): place for place, heading in reversed(list(enumerate(headings)))}


@dataclass(frozen=True)
class Columns:
    """What the user said of the tables."""

    named: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    sheet: str | None = None
    slots: tuple[str, ...] = ()
    needs_terms: bool = True

    @classmethod
    def given(
        cls,
        column: Pairs = None,
        item_column: str | None = None,
        term_column: str | None = None,
        sheet: str | None = None,
        slot: Several = None,
        ignore_terms: bool = False,
    ) -> "Columns":
        named: dict[str, tuple[str, ...]] = {}
        for role, heading in (
            *pairs_of("column", column),
            ("item", item_column),
            ("term", term_column),
        ):
            role = role.lower()
            if role not in USUAL:
                raise InputError(f"--column: there is no role {role!r}. {suggest(role, USUAL)}")
            if heading:
                named[role] = (*named.get(role, ()), heading)
        needs_terms = not ignore_terms and OFF not in named.get("term", ())
        return cls(named, None if sheet is None else str(sheet), several(slot), needs_terms)

    def chosen(self, role: str, header: Sequence[str], *, numbers: bool = True) -> int | None:
        """The column that the user named for the role, if this table has it."""
        return position_of(self.named.get(role, ()), header, numbers=numbers)

    def usual(self, role: str, header: Sequence[str]) -> list[int]:
        """The columns whose headings mean the role, the preferred one first."""
        if OFF in map(str.lower, self.named.get(role, ())):
            return []
        preference, keys = keys_of(USUAL[role]), list(map(heading_key, header))
        found = [position for position, key in enumerate(keys) if key in preference]
        return sorted(found, key=lambda position: preference[keys[position]])

    def has(self, role: str, header: Sequence[str]) -> bool:
        return self.chosen(role, header, numbers=False) is not None or bool(
            self.usual(role, header)
        )

    def number(self, role: str) -> int | None:
        """The column's position, if the user gave it as a number."""
        numbers = (int(name) - 1 for name in self.named.get(role, ()) if name.isdecimal())
        return next((number for number in numbers if number >= 0), None)


def position_of(names: Sequence[str], header: Sequence[str], *, numbers: bool = True) -> int | None:
    """By heading or, failing that, by number from 1."""
    keys = list(map(heading_key, header))
    found = [keys.index(key) for key in map(heading_key, names) if key and key in keys]
    if numbers:
        found += [
            int(name) - 1 for name in names if name.isdecimal() and 0 < int(name) <= len(keys)
        ]
    return next(iter(found), None)
