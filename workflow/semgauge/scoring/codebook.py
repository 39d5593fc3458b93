"""Written ids and names to term codes, with a notice of each that needed a decision."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np
import pandas as pd

from semgauge.annotations.model import Annotations
from semgauge.annotations.spans import NO_OFFSET
from semgauge.arrays import Bools, Ints
from semgauge.errors import some
from semgauge.io.columns import parts, where
from semgauge.notices import Notice
from semgauge.ontology.ids import is_bare_id, local_name, normalise, prefix_of
from semgauge.ontology.lexicon import Meaning, lexicon_of
from semgauge.ontology.model import IS_A, Ontology
from semgauge.scoring.kinds import Relatedness
from semgauge.scoring.protocol import Protocol
from semgauge.scoring.side import NO_TERM
from semgauge.similarity.ancestry import Ancestry
from semgauge.similarity.context import Context
from semgauge.similarity.hierarchy import wang_over
from semgauge.similarity.metric import Metric

NAME_CONFLICT = "name of another term"
_NIL = {"nil", "cui-less", "cuiless"}


def ontology_of_ids(written: Iterable[str]) -> Ontology:
    """In place of an ontology: the gold standard's own ids, so that others are spelt like them."""
    ids = set(filter(None, map(normalise, written)))
    ids -= {local_name(term) for term in ids if prefix_of(term)}
    return Ontology(tuple(sorted(ids)), (), (), {}, {}, {}, {}, {}, {}, {})


class Codebook:
    """Codes index `names`: the ontology's live terms, and then ids that match only themselves."""

    def __init__(self, context: Context, protocol: Protocol, *, is_complete: bool = True) -> None:
        """An ontology that is not complete has no say on whether an id exists."""
        self.context, self.ontology, self._protocol = context, context.ontology, protocol
        self.names, self._is_complete = list(self.ontology.terms), is_complete
        self._lexicon = lexicon_of(self.ontology)
        self._codes, self._meanings = dict(self.ontology.positions), dict[str, Meaning]()

    def metric(self, name: str) -> Metric:
        if (weight := self._protocol.wang_weight) is None:
            return self.context.metric("exact" if self._protocol.ignore_terms else name)
        ancestry = Ancestry.over(self.ontology, {IS_A: weight}, self.ontology.logical_edges)
        return wang_over(self.context, ancestry)

    def label(self, code: int) -> str:
        return self.ontology.labels.get(self.names[code], "")

    def relation(self, gold: Ints, predicted: Ints) -> Ints:
        """How different terms stand to each other, as positions in KINDS."""
        return self._relatedness(gold, predicted)

    @cached_property
    def _relatedness(self) -> Relatedness:
        return Relatedness(self.ontology)

    def ancestors(self, codes: Ints) -> tuple[Ints, Ints]:
        """Each pair of a position in `codes` and an ancestor of that term."""
        return self.context.ancestry.expand(codes)

    def is_nil(self, codes: Ints) -> Bools:
        """Whether these are a linker's way to say that no term fits."""
        others = range(len(self.ontology.terms) * self._is_complete, len(self.names))
        return np.isin(codes, [code for code in others if self.names[code].casefold() in _NIL])

    def code(self, name: str) -> int:
        if name not in self._codes:
            self._codes[name] = len(self.names)
            self.names.append(name)
        return self._codes[name]

    def encode(
        self, source: str, annotations: Annotations, kept: Bools, notices: list[Notice]
    ) -> Ints:
        """A code for each row that is kept and has a term, and NO_TERM for the others."""
        rows = annotations.rows
        if self._protocol.ignore_terms and not self._protocol.under:
            return np.where(kept & (rows["start"].to_numpy() != NO_OFFSET), self.code(""), NO_TERM)
        written, spellings = parts(rows["term"])
        counts = np.bincount(written[kept], minlength=len(spellings))
        codes = self.ontology.indices(spellings)
        unusual = {spellings[n]: n for n in np.flatnonzero((codes < 0) & (counts > 0)).tolist()}
        uses = {spelling: int(counts[n]) for spelling, n in unusual.items() if spelling}
        for spelling, code in self.decide(source, uses, notices).items():
            codes[unusual[spelling]] = code
        terms = np.where(kept, codes[written], NO_TERM)
        if "label" in rows and self._protocol.mapped_ids and self._is_complete:
            notices += self._conflicts(source, terms, rows["label"])
        return terms

    def decide(self, source: str, uses: dict[str, int], notices: list[Notice]) -> dict[str, int]:
        """The codes of spellings that are not those of live terms."""
        codes, supplied, totals = {}, Counter[str](), Counter[Notice]()
        local_names = Counter(local_name(spelling) for spelling in uses if prefix_of(spelling))
        for spelling, count in sorted(uses.items()):
            term, status, prefix = self._meaning(spelling)
            bare = local_name(term)
            may_be_bare = (
                status == "unknown" and self._protocol.mapped_ids and local_names[bare] == 1
            )
            if may_be_bare and is_bare_id(bare) and bare in self.ontology.positions:
                term, status, prefix = bare, "live", "none"
            kept = status in ("live", *self._protocol.mapped_ids, *self._protocol.unmatched_ids)
            codes[spelling] = self.code(term) if kept else NO_TERM
            supplied[prefix] += count
            if status != "live" and self._is_complete:
                totals[self._notice(source, normalise(spelling), Meaning(term, status), kept)] += (
                    count
                )
        notices += [notice._replace(annotations=count) for notice, count in totals.items()]
        notices += [
            Notice(
                source,
                "ids and terms differ in having a prefix",
                "bare ids",
                f"mapped to {prefix}",
                count,
            )
            if prefix != "none"
            else Notice(
                source, "prefixed ids for terms that have no prefix", "", "prefix left off", count
            )
            for prefix, count in supplied.items()
            if prefix
        ]
        return codes

    def _meaning(self, spelling: str) -> Meaning:
        if spelling not in self._meanings:
            mapped = self._protocol.mapped_ids
            if "name" in mapped:
                meaning = self._lexicon.meaning(spelling)
            else:
                meaning = Meaning(*self.ontology.resolve(spelling))
            term = normalise(spelling)
            if not mapped and term not in self.ontology.positions:  # not even its letter case
                status = "unknown" if meaning.status == "live" else meaning.status
                meaning = Meaning(term, "obsolete" if term in self.ontology.obsolete else status)
            self._meanings[spelling] = meaning
        return self._meanings[spelling]

    def _notice(self, source: str, written: str, meaning: Meaning, kept: bool) -> Notice:
        term, status, _ = meaning
        action = "matches only itself" if kept else "dropped"
        if status == "ambiguous":
            fitting = some(self._lexicon.named(written))
            return Notice(source, "ambiguous name", f"{written} ({fitting})", action, 0, True)
        if kept and term in self.ontology.positions:
            action = f"mapped to {term}"
        problem = "name in place of an id" if status == "name" else f"{status} id"
        return Notice(source, problem, written, action, 0, serious=status != "name")

    def _conflicts(self, source: str, terms: Ints, labels: pd.Series) -> list[Notice]:
        """Language models often give a real name with an invented id."""
        codes, names = parts(labels)
        both = (terms >= 0) & where(labels)
        pairs, counts = np.unique(terms[both] * len(names) + codes[both], return_counts=True)
        notices = []
        for pair, count in zip(pairs.tolist(), counts.tolist(), strict=True):
            term, name = self.names[pair // len(names)], names[pair % len(names)]
            owners = self._lexicon.named(name)
            if owners and name != term and not self._lexicon.is_name_of(name, term):
                value = f"{name!r} is {some(owners)}, not {self.ontology.describe(term)}"
                notices.append(Notice(source, NAME_CONFLICT, value, "the id was scored", count))
        return notices
