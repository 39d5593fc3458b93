"""A user's metrics on one ontology, each made when it is first needed."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.ontology.model import Ontology
from semgauge.similarity.metric import Metric
from semgauge.similarity.own.definition import OwnMetric
from semgauge.similarity.own.function import function_metric
from semgauge.similarity.own.table import PairTable
from semgauge.similarity.registry import parts_of


class OwnMetrics:
    def __init__(self, definitions: Iterable[OwnMetric] = ()) -> None:
        self._definitions = {one.name: one for one in definitions}
        self._functions: dict[str, Metric] = {}
        self._tables: dict[str, PairTable] = {}

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_functions": {}}  # closures, which cannot be pickled

    def metric(self, name: str, ontology: Ontology) -> Metric:
        if not self._definitions[name].is_function:
            return self._table(name, ontology).metric
        if name not in self._functions:
            self._functions[name] = function_metric(self._definitions[name], ontology)
        return self._functions[name]

    def tables_in(self, metrics: Iterable[str]) -> list[str]:
        """The tables that these metrics are, or blend."""
        used = (self._definitions.get(part) for part in parts_of(metrics))
        return [one.name for one in used if one and not one.is_function]

    @contextmanager
    def counting(
        self,
        metrics: Iterable[str],
        ontology: Ontology,
        notices: list[Notice],
        code: Code = Code.PAIRS_LACKING,
    ) -> Iterator[None]:
        """Adds a notice for each table that lacks pairs which are scored meanwhile."""
        with ExitStack() as stack:
            for name in reversed(self.tables_in(metrics)):  # the last is the first to end
                stack.enter_context(self._table(name, ontology).counting(notices, code))
            yield

    def _table(self, name: str, ontology: Ontology) -> PairTable:
        if name not in self._tables:
            self._tables[name] = PairTable(self._definitions[name], ontology)
        return self._tables[name]
