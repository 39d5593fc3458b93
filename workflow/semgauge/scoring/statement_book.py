"""Whole statements to codes, so that the rest of the core scores them as it does terms."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.annotations.model import Annotations
from semgauge.annotations.tabular import PHENOSCAPE
from semgauge.arrays import Bools, Floats, Ints
from semgauge.errors import InputError, some
from semgauge.io.columns import counted, texts
from semgauge.notices import Notice
from semgauge.ontology.ids import local_name
from semgauge.ontology.model import relation_key
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.kinds import KINDS, UNRELATED
from semgauge.scoring.protocol import Protocol
from semgauge.scoring.side import NO_TERM
from semgauge.similarity.metric import Metric
from semgauge.statements.expressions import (
    Expression,
    MalformedError,
    Some,
    UnbalancedError,
    classes_in,
    parse,
    parts_of,
    written,
)
from semgauge.statements.similarity import SimJ, slot_credits
from semgauge.statements.subsumers import Subsumers

_NEVER_FILLERS = ("PATO:", "BSPO:")  # Dahdul et al. make no `R some X` of these


class _Statement(NamedTuple):
    slots: tuple[int, ...]  # codes of expressions
    kind: str  # of a relation, such as CID
    flaw: str  # unique to its source and text, so that it matches nothing


def slot_columns(source: str, annotations: Annotations, protocol: Protocol) -> list[str]:
    named = [column for name in protocol.slot if (column := annotations.column(name))]
    own = named or [str(annotations.column(name)) for name in annotations.slots]
    if not own and len(annotations.rows):
        raise InputError(
            f"{source} holds no statements. Give Phenoscape rows, relations in PubTator or BioC, "
            f"or a table with --slot for each slot among: {some(annotations.headings, 30)}."
        )
    return own


def ids_in_slots(gold: Annotations, protocol: Protocol) -> Iterator[str]:
    for column in slot_columns("The gold standard", gold, protocol):
        for cell in counted(gold.rows[column]):
            try:
                yield from classes_in(parse(cell))
            except (MalformedError, UnbalancedError):
                continue


class StatementBook(Codebook):
    """The first annotations that it encodes, the gold standard's, fix the slots."""

    def __init__(self, terms: Codebook, protocol: Protocol) -> None:
        super().__init__(terms.context, protocol)
        self._terms, self.names, self.slots = terms, [], list[str]()
        self._statements: dict[_Statement, int] = {}
        self._expressions: dict[Expression, int] = {}
        self._gold_relations: set[str] = set()

    def encode(
        self, source: str, annotations: Annotations, kept: Bools, notices: list[Notice]
    ) -> Ints:
        rows, columns = annotations.rows, slot_columns(source, annotations, self._protocol)
        if not len(rows):
            return np.empty(0, dtype=np.int64)
        if self.slots and len(columns) != len(self.slots):
            raise InputError(
                f"{source} has {len(columns)} slots, and the gold standard {len(self.slots)}."
            )
        kept = kept & ~rows["source_row"].duplicated().to_numpy()
        read = self._read_cells(source, annotations, columns, kept, notices)
        if not self.slots:
            self.slots = [column[1:] for column in columns]
            found = (part for expression in self._expressions for part in parts_of(expression))
            self._gold_relations = {part.relation for part in found if isinstance(part, Some)}
        kinds = texts(rows["type"]) if "relation" in rows and "type" in rows else [""] * len(rows)
        cells, codes, flaws = (
            [texts(rows[c]) for c in columns],
            np.full(len(rows), NO_TERM),
            Counter[str](),
        )
        for row in np.flatnonzero(kept).tolist():
            text = [column[row] for column in cells]
            slots = [read[cell] for cell in text]
            if flaw := next((slot for slot in slots if isinstance(slot, str)), ""):
                flaws[flaw] += 1
                blank = (self._expression(frozenset()),) * len(slots)
                codes[row] = self._code(_Statement(blank, "", f"{source}{text}"), text)
            elif any(slots):
                expressions = [slot for slot in slots if not isinstance(slot, str)]
                statement = _Statement(
                    tuple(map(self._expression, expressions)), kinds[row].casefold(), ""
                )
                codes[row] = self._code(statement, list(map(written, expressions)))
        notices += [
            Notice(source, f"a statement {flaw}", "", "earns nothing", n, "null" not in flaw)
            for flaw, n in flaws.items()
        ]
        return codes

    def _read_cells(
        self,
        source: str,
        annotations: Annotations,
        columns: list[str],
        kept: Bools,
        notices: list[Notice],
    ) -> dict[str, Expression | str]:
        """Each cell's expression over live terms, or else its flaw."""
        read: dict[str, Expression | str] = {}
        uses = Counter[str]()
        for column in columns:
            for cell, count in counted(annotations.rows[column][kept]).items():
                try:
                    read[cell] = expression = parse(cell)
                    uses.update(dict.fromkeys(classes_in(expression), count))
                except MalformedError as error:
                    read[cell] = str(error)
                except UnbalancedError as error:
                    row = int(np.argmax(kept & (annotations.rows[column] == cell)))
                    raise InputError(f"{annotations.place(row)}: {error}") from None
        unusual = {term: n for term, n in uses.items() if term not in self.ontology.positions}
        own = {
            old: self._terms.names[c]
            for old, c in self._terms.decide(source, unusual, notices).items()
        }

        def resolved(expression: Expression) -> Expression:
            return frozenset(
                own.get(part, part)
                if isinstance(part, str)
                else Some(self._relation(part.relation), resolved(part.filler))
                for part in expression
            )

        return {
            cell: found if isinstance(found, str) else resolved(found)
            for cell, found in read.items()
        }

    def _relation(self, name: str) -> str:
        known = self.ontology.relation_names
        return known.get(relation_key(name)) or known.get(relation_key(local_name(name)), name)

    def _expression(self, expression: Expression) -> int:
        return self._expressions.setdefault(expression, len(self._expressions))

    def _code(self, statement: _Statement, text: list[str]) -> int:
        if not statement.kind and not statement.flaw:  # a table names no kind of relation
            statement = statement._replace(kind=next(iter(self._statements), statement).kind)
        if statement not in self._statements:
            self._statements[statement] = len(self.names)
            self.names.append(" / ".join(text).rstrip(" /"))
        return self._statements[statement]

    def label(self, code: int) -> str:
        words = self.names[code].replace("(", "( ").replace(")", " )").split()
        named = " ".join(self.ontology.labels.get(word, word) for word in words)
        return named.replace("( ", "(").replace(" )", ")")

    def ancestors(self, codes: Ints) -> tuple[Ints, Ints]:
        return np.arange(len(codes)), codes

    def is_nil(self, codes: Ints) -> Bools:
        return np.zeros(len(codes), dtype=bool)

    def relation(self, gold: Ints, predicted: Ints) -> Ints:
        one, other, comparable = self._slots_of(gold, predicted)
        shares = ((one == other) & (one != self._expression(frozenset()))).any(axis=1)
        return np.where(shares & comparable, KINDS.index("partly right"), UNRELATED)

    def metric(self, name: str) -> Metric:
        return _OfStatements(0, lambda a, b: self._credit(name, a, b))

    def slot_credit(self, name: str, gold: Ints, predicted: Ints) -> Floats:
        """By pair of statements and by slot."""
        one, other, comparable = self._slots_of(gold, predicted)
        values = self._compare(name, one, other)
        credit: Floats = (SimJ.of_slots(values) if name == "jaccard" else values) * comparable[
            :, None
        ]
        return credit

    def _credit(self, name: str, gold: Ints, predicted: Ints) -> Floats:
        if name != "jaccard":
            product: Floats = self.slot_credit(name, gold, predicted).prod(axis=1)
            return product
        one, other, comparable = self._slots_of(gold, predicted)
        return SimJ.of_statements(self._compare(name, one, other)) * comparable

    def _slots_of(self, gold: Ints, predicted: Ints) -> tuple[Ints, Ints, Bools]:
        if len(self._arrays[1]) != len(self._statements):
            del self._arrays
        slots, kinds = self._arrays
        return slots[gold], slots[predicted], (kinds[gold] == kinds[predicted]) & (kinds[gold] >= 0)

    @cached_property
    def _arrays(self) -> tuple[Ints, Ints]:
        kinds = pd.factorize(
            np.array([None if s.flaw else s.kind for s in self._statements], object)
        )[0]
        return np.array([statement.slots for statement in self._statements]), kinds

    def _compare(self, name: str, one: Ints, other: Ints) -> Floats:
        if name == "exact":
            return np.asarray(one == other, dtype=np.float64)
        listed = list(self._expressions)
        keys, inverse = np.unique(one * len(listed) + other, return_inverse=True)
        pairs = [(listed[key // len(listed)], listed[key % len(listed)]) for key in keys.tolist()]
        if name == "jaccard":
            return self._simj.counts(pairs)[inverse.reshape(one.shape)]
        credits = slot_credits(
            pairs, self._terms.metric(name).credit, self._terms.code, self._subsumers.ancestors
        )
        return credits[inverse.reshape(one.shape)]

    @cached_property
    def _subsumers(self) -> Subsumers:
        is_phenoscape = self.slots[0].casefold() == PHENOSCAPE[4].casefold()
        return Subsumers(
            self.ontology, self._gold_relations, _NEVER_FILLERS if is_phenoscape else ()
        )

    @cached_property
    def _simj(self) -> SimJ:
        return SimJ(self._subsumers)


@dataclass(frozen=True)
class _OfStatements(Metric):
    def credit(self, a: Ints, b: Ints) -> Floats:
        return self.score(a, b)

    def chance(self) -> float:
        return np.nan  # there is no list of all statements to draw from
