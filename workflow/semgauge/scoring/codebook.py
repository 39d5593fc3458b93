"""Written ids and names to term codes, with a notice of each that needed a decision."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from copy import copy
from itertools import compress
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from semgauge.annotations.model import Annotations
from semgauge.annotations.spans import NO_OFFSET
from semgauge.arrays import Bools, Ints
from semgauge.errors import InputError
from semgauge.io.columns import Column, constant, parts, where
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.ontology.ids import is_bare_id, local_name, loose_key, normalise, prefix_of
from semgauge.ontology.lexicon import Meaning, lexicon_of
from semgauge.ontology.model import IS_A, Ontology, per_ontology
from semgauge.protocol.options import Options
from semgauge.scoring.alternatives import Alternatives, BestAlternative
from semgauge.scoring.cell_values import values_in
from semgauge.scoring.kinds import Relatedness
from semgauge.scoring.namespaces import REMEDY, Apart, Use, kept_apart, numbers_of_two_types
from semgauge.scoring.side import NO_TERM
from semgauge.similarity.ancestry import Ancestry
from semgauge.similarity.context import Context
from semgauge.similarity.hierarchy import wang_over
from semgauge.similarity.metric import Metric

NO_ID = "(no id)"  # stands for the id of a prediction that has none, and so matches nothing
_NO_PREFIX = "none"  # in place of one that was supplied: the id lost its own
_NIL = {"nil", "cui-less", "cuiless", NO_ID}
_CODE_OF_STATUS = {
    "alternative": Code.ALTERNATIVE_ID,
    "replaced": Code.REPLACED_ID,
    "name": Code.NAME_FOR_ID,
    "obsolete": Code.OBSOLETE_ID,
    "unknown": Code.UNKNOWN_ID,
}


class NamedTerm(NamedTuple):
    term: str
    name: str  # as it was written
    owners: tuple[str, ...]  # the terms that have this name

    @property
    def agrees(self) -> bool:
        return self.term in self.owners


def ontology_of_ids(written: Iterable[str]) -> Ontology:
    """In place of an ontology: the gold standard's own ids, so that others are spelt like them."""
    ids = set(filter(None, map(normalise, written)))
    ids -= {local_name(term) for term in ids if prefix_of(term)}
    prefixes = sorted({prefix_of(term) for term in ids if "://" not in term}, reverse=True)
    spelt = {loose_key(prefix): prefix for prefix in prefixes}
    for prefix in (prefix for prefix in prefixes if spelt[loose_key(prefix)] != prefix):
        usual = spelt[loose_key(prefix)]
        ids = {usual + local_name(term) if prefix_of(term) == prefix else term for term in ids}
    return Ontology(tuple(sorted(ids)), (), (), {}, {}, {}, {}, {}, {}, {})


def ontology_of_tags(suffixes: Iterable[str]) -> Ontology:
    """In place of an ontology: the gold standard's own types, each spelt as it is."""
    return Ontology(tuple(sorted(set(filter(None, suffixes)))), (), (), {}, {}, {}, {}, {}, {}, {})


@per_ontology
def _ancestry_with_genera(ontology: Ontology, weight: float) -> Ancestry:
    return Ancestry.over(ontology, {IS_A: weight}, ontology.logical_edges)


@per_ontology
def _relatedness(ontology: Ontology) -> Relatedness:
    return Relatedness(ontology)


def _doubts(source: str, apart: Apart, uses: Mapping[Use, int]) -> list[Notice]:
    notices = []
    for reason in sorted(set(filter(None, apart.values()))):
        own = [use for use in apart if apart[use] == reason]
        terms, count = tuple(sorted({use.spelling for use in own})), sum(uses[use] for use in own)
        notices.append(
            Notice.of(
                Code.NAMESPACES_KEPT_APART, source, count, reason=reason, terms=terms, remedy=REMEDY
            )
        )
    return notices


class Codebook:
    """Codes number the ontology's live terms, and then the ids that match only themselves."""

    def __init__(self, context: Context, asked: Options, *, is_complete: bool = True) -> None:
        """An ontology that is not complete has no say on whether an id exists."""
        self.context, self.ontology, self.is_complete = context, context.ontology, is_complete
        self._asked, self._other_codes, self._other_names = asked, dict[str, int](), list[str]()
        self._bare_types: dict[str, str] = {}  # of ids with no prefix, as they were first given
        self._written_bare = frozenset[int]()  # any prefix that these have was supplied
        self._type_codes: dict[frozenset[str], int] = {}
        self.alternatives = Alternatives()

    def __len__(self) -> int:
        return len(self.ontology.terms) + len(self._other_names)

    def fork(self) -> Self:
        """A copy that can learn more codes, and leave this one as it is."""
        fork = copy(self)
        fork._other_codes, fork._other_names = dict(self._other_codes), list(self._other_names)
        fork._type_codes = dict(self._type_codes)
        fork.alternatives = Alternatives(dict(self.alternatives.of_code))
        return fork

    def metric(self, name: str) -> Metric:
        metric = self._of_terms(name)
        if not self.alternatives.of_code:
            return metric
        return BestAlternative(metric.size, metric.credit, alternatives=self.alternatives)

    def _of_terms(self, name: str) -> Metric:
        if (weight := self._asked.wang_weight) is None:
            return self.context.metric("exact" if self._asked.ignore_terms else name)
        return wang_over(self.context, _ancestry_with_genera(self.ontology, weight))

    def name(self, code: int) -> str:
        terms = self.ontology.terms
        return terms[code] if code < len(terms) else self._other_names[code - len(terms)]

    def label(self, code: int) -> str:
        terms = self.alternatives.of_code.get(code, (code,))
        return " | ".join(filter(None, (self.ontology.labels.get(self.name(t)) for t in terms)))

    def relation(self, gold: Ints, predicted: Ints) -> Ints:
        """How different terms stand to each other, as positions in KINDS."""
        return _relatedness(self.ontology)(gold, predicted)

    def ancestors(self, codes: Ints) -> tuple[Ints, Ints]:
        """Each pair of a position in `codes` and an ancestor of that term."""
        owners, terms = self.alternatives.members(codes)
        rows, ancestors = self.context.ancestry.expand(terms)
        if len(terms) == len(codes):
            return rows, ancestors
        return np.divmod(np.unique(owners[rows] * len(self) + ancestors), len(self))

    def is_nil(self, codes: Ints) -> Bools:
        """Whether these are a linker's way to say that no term fits."""
        others = range(len(self.ontology.terms) * self.is_complete, len(self))
        return np.isin(codes, [code for code in others if self.name(code).casefold() in _NIL])

    def code(self, name: str) -> int:
        if name in self.ontology.positions:
            return self.ontology.positions[name]
        if name not in self._other_codes:
            self._other_codes[name] = len(self)
            self._other_names.append(name)
        return self._other_codes[name]

    def other_spellings(self, codes: Ints) -> Ints:
        """An id that is no term has no one spelling, so two files may give it two codes."""
        first, of_local = len(self.ontology.terms), defaultdict[str, list[int]](list)
        for code, name in enumerate(self._other_names, first):
            if is_bare_id(local := local_name(name)) and code not in self.alternatives.of_code:
                of_local[local.upper()].append(code)
        found = [
            other
            for code in codes[codes >= first].tolist()
            for other in of_local.get(local_name(self.name(code)).upper(), ())
            if not self._written_bare.isdisjoint((code, other))
            or loose_key(self.name(code)) == loose_key(self.name(other))
        ]
        return np.array(found, dtype=np.int64)

    def code_of_any(self, codes: Iterable[int]) -> int:
        """The one code of a mention for which any of these will do."""
        terms = tuple(sorted(set(codes), key=self.name))
        code = self.code(" | ".join(map(self.name, terms)))
        if len(terms) > 1:
            self.alternatives.of_code[code] = terms
        return code

    def encode_types(self, cells: Column) -> Ints:
        """Equal for cells that hold the same types, whatever their order and case."""
        codes, written = parts(cells)
        keys = (frozenset(values_in(cell.casefold(), are_types=True)) for cell in written)
        known = self._type_codes
        return np.array([known.setdefault(key, len(known)) for key in keys], dtype=np.int64)[codes]

    def live_codes(self, option: str, written: Iterable[str]) -> list[int]:
        """Of the ids that an option names."""
        codes = self.fork().decide("", dict.fromkeys(written, 0), [])
        for spelling, code in codes.items():
            if not 0 <= code < len(self.ontology.terms):
                raise InputError(f"{option} {spelling}: the ontology has no such live term.")
        return list(codes.values())

    def encode(
        self, source: str, annotations: Annotations, kept: Bools, notices: list[Notice]
    ) -> Ints:
        """A code for each row that is kept and has a term, and NO_TERM for the others."""
        rows = annotations.rows
        if self._asked.ignore_terms and not self._asked.under:
            return np.where(kept & (rows["start"].to_numpy() != NO_OFFSET), self.code(""), NO_TERM)
        written, spellings = parts(rows["term"])
        if annotations.counts_tokens and not self.is_complete:  # PER is not per, as in seqeval
            exact = np.array([self.code(one) if one else NO_TERM for one in spellings], np.int64)
            return np.where(kept, exact[written], NO_TERM)
        codes = self.ontology.indices(spellings)
        is_used = np.bincount(written[kept], minlength=len(spellings)) > 0
        is_unusual = is_used & (codes < 0) & np.fromiter(map(bool, spellings), bool)
        terms = np.where(kept, codes[written], NO_TERM)
        if self.ontology.own_prefixes:
            notices += self._undotted_twins(source, list(compress(spellings, is_used)))
        # A type matters only to ids that may gain or lose a prefix.
        if is_unusual.any() or ("type" in rows and any(map(is_bare_id, spellings))):
            kinds, types = parts(rows["type"] if "type" in rows else constant("", len(rows)))
            filled = kept & where(rows["term"])
            own, pairs = pd.factorize(written[filled].astype(np.int64) * len(types) + kinds[filled])
            uses = [Use(spellings[n // len(types)], types[n % len(types)]) for n in pairs.tolist()]
            counts = dict(zip(uses, np.bincount(own).tolist(), strict=True))
            decided = self._decide(source, counts, notices)
            terms[filled] = np.array([decided[use] for use in uses], dtype=np.int64)[own]
        if "label" in rows and self._asked.mapped_ids and self.is_complete:
            notices += self._conflicts(source, terms, rows["label"])
        return terms

    def decide(self, source: str, uses: dict[str, int], notices: list[Notice]) -> dict[str, int]:
        """The codes of spellings that are not those of live terms."""
        codes = self._decide(source, {Use(spelling): n for spelling, n in uses.items()}, notices)
        return {use.spelling: code for use, code in codes.items()}

    def _decide(
        self, source: str, uses: Mapping[Use, int], notices: list[Notice]
    ) -> dict[Use, int]:
        supplied, totals = Counter[str](), Counter[Notice]()
        positions, apart = self.ontology.positions, Apart()
        if self._asked.mapped_ids:
            apart = kept_apart(self.ontology, uses, self._bare_types, is_complete=self.is_complete)
            notices += _doubts(source, apart, uses)
        commonest_last = sorted(uses, key=lambda use: (uses[use], use.type))
        typed = {term: kind for term, kind in commonest_last if kind and is_bare_id(term)}
        self._bare_types = typed | self._bare_types  # a new dict, since forks share the old
        goes_by_term = self._asked.average == "concept" or self._asked.by_seen
        if goes_by_term and (shared := numbers_of_two_types(uses, self._bare_types)):
            notices.append(Notice.of(Code.NUMBER_OF_TWO_TYPES, source, terms=shared))
        codes = {use: positions[use.spelling] for use in uses if use.spelling in positions}
        for use in sorted(uses.keys() - codes.keys()):
            spelling, count = use.spelling, uses[use]
            term, status, prefix = self._meaning_of(use, is_apart=use in apart)
            kept = status in ("live", *self._asked.mapped_ids, *self._asked.unmatched_ids)
            codes[use] = self.code(term) if kept else NO_TERM
            supplied[prefix] += count
            if status != "live" and self.is_complete:
                totals[self._notice(source, normalise(spelling), Meaning(term, status), kept)] += (
                    count
                )
        self._written_bare |= {code for use, code in codes.items() if is_bare_id(use.spelling)}
        notices += [notice._replace(annotations=count) for notice, count in totals.items()]
        if count := supplied.pop(_NO_PREFIX, 0):
            notices.append(Notice.of(Code.PREFIX_REMOVED, source, count))
        notices += [
            Notice.of(Code.PREFIX_ADDED, source, count, prefix=prefix)
            for prefix, count in supplied.items()
            if prefix
        ]
        return codes

    def _meaning_of(self, use: Use, *, is_apart: bool) -> Meaning:
        positions = self.ontology.positions
        if is_apart:
            return Meaning(self.ontology.resolve(use.spelling).term, "unknown")
        meaning = self._meaning(use.spelling)
        may_be_bare = meaning.status == "unknown" and self._asked.mapped_ids
        if may_be_bare and is_bare_id(bare := local_name(meaning.term)) and bare in positions:
            return Meaning(bare, "live", _NO_PREFIX)
        return meaning

    def _meaning(self, spelling: str) -> Meaning:
        mapped = self._asked.mapped_ids
        if "name" in mapped:
            meaning = lexicon_of(self.ontology).meaning(spelling)
        else:
            meaning = Meaning(*self.ontology.resolve(spelling))
        term = normalise(spelling)
        if not mapped and term not in self.ontology.positions:  # not even its letter case
            status = "unknown" if meaning.status == "live" else meaning.status
            return Meaning(term, "obsolete" if term in self.ontology.obsolete else status)
        return meaning

    def _notice(self, source: str, written: str, meaning: Meaning, kept: bool) -> Notice:
        term, status, _ = meaning
        if status == "ambiguous":
            fitting = lexicon_of(self.ontology).named(written)
            outcome = "matches only itself" if kept else "dropped"
            return Notice.of(
                Code.AMBIGUOUS_NAME, source, term=written, terms=fitting, outcome=outcome
            )
        if not kept:
            return Notice.of(Code.DROPPED_ID, source, term=written, status=status)
        return Notice.of(_CODE_OF_STATUS[status], source, term=written, target=term)

    def _undotted_twins(self, source: str, used: list[str]) -> list[Notice]:
        """In a file that writes no dots, the ICD-9-CM diagnosis 311 may be the procedure 31.1."""
        ontology = self.ontology
        if any("." in code for code in used):
            return []
        twins = tuple(
            code for code in used if code in ontology.spellings and code in ontology.positions
        )
        return [Notice.of(Code.CODE_OF_TWO_LISTS, source, terms=twins)] if twins else []

    def named_terms(self, terms: Ints, labels: Column) -> tuple[Ints, list[NamedTerm]]:
        """The distinct pairs of a term and the name beside it, and each row's place among them."""
        lexicon, (codes, names) = lexicon_of(self.ontology), parts(labels)
        keys, places = np.unique(terms * len(names) + codes, return_inverse=True)
        pairs = []
        for code, number in (divmod(key, len(names)) for key in keys.tolist()):
            term, name = "" if code == NO_TERM else self.name(code), names[number]
            pairs.append(NamedTerm(term, name, lexicon.owners(name, term)))
        return places, pairs

    def _conflicts(self, source: str, terms: Ints, labels: pd.Series) -> list[Notice]:
        """Language models often give a real name with an invented id."""
        both = (terms >= 0) & where(labels)
        places, pairs = self.named_terms(terms[both], labels[both])
        return [
            Notice.of(
                Code.NAME_CONFLICT,
                source,
                count,
                name=pair.name,
                terms=pair.owners,
                term=pair.term,
                label=self.ontology.describe(pair.term).removeprefix(pair.term),
            )
            for pair, count in zip(pairs, np.bincount(places).tolist(), strict=True)
            if pair.owners and not pair.agrees and pair.name != pair.term
        ]
