"""What `--no-text` lets out. Text is withheld unless its column or field is listed here."""

import re
from collections.abc import Collection, Iterable
from copy import copy
from functools import cached_property

import pandas as pd

from semgauge.io.columns import objects
from semgauge.notices.notice import Field, Notice
from semgauge.ontology.ids import local_name, prefix_of
from semgauge.ontology.lexicon import lexicon_of
from semgauge.ontology.model import Ontology
from semgauge.statements.expressions import KEYWORDS

WITHHELD = "(withheld)"

_OUR_WORDS = {
    *("metric", "metric1", "metric2", "measure", "kind", "counts_for", "baseline", "matching"),
    *("average", "role", "status", "unit", "pattern", "outcome", "reason", "remedy", "option"),
    *("gold_spans", "predicted_spans", "code", "level", "layout", "side"),
}
_NAMES = {
    *("system", "system1", "system2", "annotator1", "annotator2", "source", "run"),
    *("item", "items", "known", "place", "type", "query"),
}
_FROM_OPTIONS = {"by", "slot", "named", "wanted", "flag"}
_OF_THE_ONTOLOGY = {
    *("relations", "namespace", "label", "gold_label", "predicted_label", "matched_label")
}
# `value` is also that of a --by column. Otherwise these are put together from screened parts.
_SCREENED = {"problem", "value", "action", "answers"}
_SAFE = _OUR_WORDS | _NAMES | _FROM_OPTIONS | _OF_THE_ONTOLOGY | _SCREENED
# Anything may stand where a term should, so these are judged one by one.
_TERMS = {"term", "terms", "name", "prefix", "gold_term", "predicted_term", "matched_term"}
_TARGET = "target"  # in a table an item's name, and in a notice a term

_CODE = re.compile(r"[A-Z]{0,2}\d+(?:\.\d+)?|[A-Z]?")  # too short of letters to be a word


class Screen:
    """Stands between a scoring and all that it writes: tables, notices, the log and the page."""

    def __init__(
        self,
        no_text: bool,
        ontology: Ontology | None = None,
        *,
        is_published: bool = True,
        statements: bool = False,
    ) -> None:
        """An ontology is not published if it is only the ids of a gold standard."""
        self._no_text, self._ontology = no_text, ontology
        self._is_published, self._statements = is_published, statements
        self._by_terms: Collection[str] = ()

    def with_parts(self, by_terms: Collection[str]) -> "Screen":
        """For breakdowns, of which these have terms as their values."""
        screen = copy(self)
        screen._by_terms = by_terms
        return screen

    def table(self, table: pd.DataFrame) -> pd.DataFrame:
        if not self._no_text:
            return table
        shown = table.copy()
        texts = table.select_dtypes(exclude=["number", "bool"]).columns
        for name in texts.difference([*_SAFE, _TARGET]):
            codes, cells = pd.factorize(table[name], use_na_sentinel=False)
            shown[name] = objects(self._cell(name, cell) for cell in cells)[codes]
        for name in table.columns.intersection([*_TERMS]):
            if (label := name.replace("term", "label")) in table.columns.difference([name]):
                shown.loc[shown[name] != table[name], label] = ""  # a statement's repeats its words
        if {"by", "value"} <= set(table):  # a part that is a term
            is_term = table["by"].isin(self._by_terms) & (table["value"] != "(none)")
            shown.loc[is_term, "value"] = [self.term(term) for term in table["value"][is_term]]
        return shown

    def notices(self, notices: Iterable[Notice]) -> list[Notice]:
        if not self._no_text:
            return list(notices)
        return [
            notice._replace(fields=tuple((k, self.field(k, v)) for k, v in notice.fields))
            for notice in notices
        ]

    def field(self, name: str, value: Field) -> Field:
        if not self._no_text or name in _SAFE or isinstance(value, int):
            return value
        if name not in (*_TERMS, _TARGET):
            return WITHHELD if isinstance(value, str) else (WITHHELD,)
        return self.term(value) if isinstance(value, str) else tuple(map(self.term, value))

    def term(self, written: str) -> str:
        """As it is, if it is an id, a name in the ontology, or a statement of nothing else."""
        if not self._no_text or self._is_id_or_name(written):
            return written
        words = re.findall(r"[^\s()]+", written)
        if self._statements and all(w in self._syntax or self._is_id_or_name(w) for w in words):
            return written
        return WITHHELD

    def _cell(self, column: str, cell: object) -> object:
        if not isinstance(cell, str) or not cell:
            return cell
        return " | ".join(map(self.term, cell.split(" | "))) if column in _TERMS else ""

    def _is_id_or_name(self, written: str) -> bool:
        if (ontology := self._ontology) is None:
            return False
        if _CODE.fullmatch(local_name(written)) and prefix_of(written) in self._prefixes:
            return True
        ids = ontology.positions, ontology.obsolete, ontology.alternative_ids
        return self._is_published and (
            any(written in known for known in ids) or bool(lexicon_of(ontology).named(written))
        )

    @cached_property
    def _prefixes(self) -> set[str]:
        """Another, as in MRN:123 or Smith:7, may be that of no vocabulary."""
        if (ontology := self._ontology) is None:
            return set()
        if self._is_published:
            prefixes = set(lexicon_of(ontology).shares)
        else:
            prefixes = {prefix_of(t) for t in ontology.terms if _CODE.fullmatch(local_name(t))}
        return {prefix for prefix in prefixes if not re.search(r"\s", prefix)}

    @cached_property
    def _syntax(self) -> set[str]:
        relations = self._ontology.relation_names.values() if self._ontology else ()
        return {"/", *KEYWORDS, *relations, *(self._ontology.relations if self._ontology else ())}
