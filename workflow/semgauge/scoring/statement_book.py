"""Whole statements to codes, so that the rest of the core scores them as it does terms."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
import pandas as pd

from semgauge.annotations.layout import known_layouts
from semgauge.annotations.model import Annotations
from semgauge.arrays import Bools, Floats, Ints
from semgauge.errors import InputError, some
from semgauge.io.columns import counted, texts
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.ontology.ids import local_name
from semgauge.ontology.model import Ontology, per_ontology, relation_key
from semgauge.protocol.options import Options
from semgauge.protocol.settled import Protocol
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.kinds import KINDS, UNRELATED
from semgauge.scoring.side import NO_TERM
from semgauge.similarity import registry
from semgauge.similarity.metric import Metric
from semgauge.statements.expressions import (
    Expression,
    MalformedError,
    NullError,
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


def slot_columns(source: str, annotations: Annotations, asked: Options) -> list[str]:
    named = [column for name in asked.slot if (column := annotations.column(name))]
    own = named or [str(annotations.column(name)) for name in annotations.slots]
    if not own and len(annotations.rows):
        raise InputError(
            f"{source} holds no statements. Give Phenoscape rows, relations in PubTator or BioC, "
            f"or a table with --slot for each slot among: {some(annotations.headings, 30)}."
        )
    return own


def ids_in_slots(gold: Annotations, asked: Options) -> Iterator[str]:
    for column in slot_columns("The gold standard", gold, asked):
        for cell in counted(gold.rows[column]):
            try:
                yield from classes_in(parse(cell))
            except (MalformedError, UnbalancedError):
                continue


@per_ontology
def _subsumers_of(
    ontology: Ontology, relations: frozenset[str], is_phenoscape: bool, transitive: frozenset[str]
) -> Subsumers:
    return Subsumers(ontology, relations, _NEVER_FILLERS if is_phenoscape else (), transitive)


class StatementBook(Codebook):
    """The first annotations that it encodes, the gold standard's, fix the slots."""

    def __init__(self, terms: Codebook, protocol: Protocol) -> None:
        super().__init__(terms.context, protocol.asked, is_complete=terms.is_complete)
        self._terms, self._types, self.slots = terms, protocol.relation_types, list[str]()
        self._names: list[str] = []
        self._statements: dict[_Statement, int] = {}
        self._expressions: dict[Expression, int] = {}
        self._gold_relations = frozenset[str]()

    def __len__(self) -> int:
        return len(self._names)

    def fork(self) -> Self:
        fork = super().fork()
        fork._terms, fork._names = self._terms.fork(), list(self._names)
        fork._statements, fork._expressions = dict(self._statements), dict(self._expressions)
        return fork

    def encode(
        self, source: str, annotations: Annotations, kept: Bools, notices: list[Notice]
    ) -> Ints:
        rows, columns = annotations.rows, slot_columns(source, annotations, self._asked)
        if not len(rows):
            return np.empty(0, dtype=np.int64)
        if self.slots and len(columns) != len(self.slots):
            raise InputError(
                f"{source} has {len(columns)} slots, and the gold standard {len(self.slots)}."
            )
        if self._asked.undirected and len(columns) != 2:
            raise InputError(
                f"--undirected swaps two arguments, and {source} has {len(columns)} slots. Give "
                "the two with --slot; a relation's type is compared by --match-type."
            )
        kept = kept & ~rows["source_row"].duplicated().to_numpy()
        read = self._read_cells(source, annotations, columns, kept, notices)
        if not self.slots:
            self.slots = [column[1:] for column in columns]
            found = (part for expression in self._expressions for part in parts_of(expression))
            self._gold_relations = frozenset(p.relation for p in found if isinstance(p, Some))
        kinds = self._kinds(rows)
        cells, codes, flaws = (
            [texts(rows[c]) for c in columns],
            np.full(len(rows), NO_TERM),
            Counter[Code](),
        )
        for row in np.flatnonzero(kept).tolist():
            text = [column[row] for column in cells]
            slots = [read[cell] for cell in text]
            if flaw := next((slot for slot in slots if isinstance(slot, Code)), None):
                flaws[flaw] += 1
                blank = (self._expression(frozenset()),) * len(slots)
                codes[row] = self._code(_Statement(blank, "", f"{source}{text}"), text)
            elif any(slots):
                expressions = [slot for slot in slots if not isinstance(slot, Code)]
                statement = _Statement(tuple(map(self._expression, expressions)), kinds[row], "")
                codes[row] = self._code(statement, list(map(written, expressions)))
        notices += [Notice.of(flaw, source, count) for flaw, count in flaws.items()]
        if self._rest_on_assumption(cell for cell in read.values() if not isinstance(cell, Code)):
            assumed = self.ontology.assumed_transitive
            notices.append(Notice.of(Code.TRANSITIVE_ASSUMED, source, relations=assumed))
        return codes

    def _rest_on_assumption(self, expressions: Iterable[Expression]) -> bool:
        """Whether a relation that is only taken to be transitive gives any of them a subsumer."""
        assumed = self.ontology.assumed_transitive
        if not assumed or "jaccard" not in registry.parts_of(self._asked.metric):
            return False
        taken, stated = self._subsumers, self._subsumers_without(assumed)
        return any(taken(expression) != stated(expression) for expression in expressions)

    def _kinds(self, rows: pd.DataFrame) -> list[str]:
        """Each row's type of relation. With none given, it is the only one that there is."""
        unstated = self._types[0] if len(self._types) == 1 else ""
        if not self._types or "type" not in rows:
            return [unstated] * len(rows)
        return [kind.casefold() or unstated for kind in texts(rows["type"])]

    def _read_cells(
        self,
        source: str,
        annotations: Annotations,
        columns: list[str],
        kept: Bools,
        notices: list[Notice],
    ) -> dict[str, Expression | Code]:
        """Each cell's expression over live terms, or else its flaw."""
        read: dict[str, Expression | Code] = {}
        uses = Counter[str]()
        for column in columns:
            for cell, count in counted(annotations.rows[column][kept]).items():
                try:
                    read[cell] = expression = parse(cell)
                    uses.update(dict.fromkeys(classes_in(expression), count))
                except MalformedError as error:
                    read[cell] = (
                        Code.NULL_STATEMENT
                        if isinstance(error, NullError)
                        else Code.MALFORMED_STATEMENT
                    )
                except UnbalancedError as error:
                    row = int(np.argmax(kept & (annotations.rows[column] == cell)))
                    raise InputError(f"{annotations.place(row)}: {error}") from None
        unusual = {term: n for term, n in uses.items() if term not in self.ontology.positions}
        own = {
            old: self._terms.name(c)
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
            cell: found if isinstance(found, Code) else resolved(found)
            for cell, found in read.items()
        }

    def _relation(self, name: str) -> str:
        known = self.ontology.relation_names
        return known.get(relation_key(name)) or known.get(relation_key(local_name(name)), name)

    def _expression(self, expression: Expression) -> int:
        return self._expressions.setdefault(expression, len(self._expressions))

    def _code(self, statement: _Statement, text: list[str]) -> int:
        if self._asked.undirected:
            swapped = statement._replace(slots=statement.slots[::-1])
            statement = swapped if swapped in self._statements else statement
        if statement not in self._statements:
            self._statements[statement] = len(self._names)
            self._names.append(" / ".join(text).rstrip(" /"))
        return self._statements[statement]

    def name(self, code: int) -> str:
        return self._names[code]

    def label(self, code: int) -> str:
        words = self.name(code).replace("(", "( ").replace(")", " )").split()
        named = " ".join(self.ontology.labels.get(word, word) for word in words)
        return named.replace("( ", "(").replace(" )", ")")

    def ancestors(self, codes: Ints) -> tuple[Ints, Ints]:
        return np.arange(len(codes)), codes

    def is_nil(self, codes: Ints) -> Bools:
        return np.zeros(len(codes), dtype=bool)

    def relation(self, gold: Ints, predicted: Ints) -> Ints:
        one, other, comparable = self._slots_of(gold, predicted)
        is_filled = one != self._expression(frozenset())
        shares = [((one == way) & is_filled).any(axis=1) for way in self._ways(other)]
        return np.where(np.any(shares, axis=0) & comparable, KINDS.index("partly right"), UNRELATED)

    def metric(self, name: str) -> Metric:
        return _OfStatements(0, lambda a, b: self._credit(name, a, b))

    def slot_credit(self, name: str, gold: Ints, predicted: Ints) -> Floats:
        """By pair of statements and by slot."""
        if blend := registry.blend_of(name):
            return blend.of(lambda part: self.slot_credit(part, gold, predicted))
        values, _, comparable = self._best_way(name, gold, predicted)
        credit: Floats = SimJ.of_slots(values) if name == "jaccard" else values
        return credit * comparable[:, None]

    def _credit(self, name: str, gold: Ints, predicted: Ints) -> Floats:
        if blend := registry.blend_of(name):
            return blend.of(lambda part: self._credit(part, gold, predicted))
        _, credit, comparable = self._best_way(name, gold, predicted)
        return credit * comparable

    def _best_way(self, name: str, gold: Ints, predicted: Ints) -> tuple[Floats, Floats, Bools]:
        """The slots' values and the statement's credit, in the order of slots that earns most."""
        one, other, comparable = self._slots_of(gold, predicted)
        values = np.array([self._compare(name, one, way) for way in self._ways(other)])
        credit = np.array(
            [SimJ.of_statements(v) if name == "jaccard" else v.prod(1) for v in values]
        )
        best = credit.argmax(axis=0), np.arange(len(one))
        return values[best], credit[best], comparable

    def _ways(self, slots: Ints) -> list[Ints]:
        return [slots, slots[:, ::-1]] if self._asked.undirected else [slots]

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

    @property
    def _subsumers(self) -> Subsumers:
        return self._subsumers_without(())

    def _subsumers_without(self, intransitive: Iterable[str]) -> Subsumers:
        transitive = frozenset(self.ontology.transitive).difference(intransitive)
        is_phenoscape = (
            self.slots[0].casefold() == known_layouts()["phenoscape"][0].slots[0].casefold()
        )
        return _subsumers_of(self.ontology, self._gold_relations, is_phenoscape, transitive)

    @cached_property
    def _simj(self) -> SimJ:
        return SimJ(self._subsumers)


@dataclass(frozen=True)
class _OfStatements(Metric):
    def credit(self, a: Ints, b: Ints) -> Floats:
        return self.score(a, b)

    def chance(self) -> float:
        return np.nan  # there is no list of all statements to draw from
