"""What metrics are built from: an ontology, and whatever is derived from it on first use."""

import hashlib
import importlib
import logging
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np

from semgauge.arrays import Floats, Ints
from semgauge.embedding.vectors import notices_of_lacking, terms_lacking
from semgauge.errors import InputError
from semgauge.io.cache import Arrays
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.ontology.derived import derived_arrays
from semgauge.ontology.model import IS_A, Ontology, per_ontology
from semgauge.similarity.ancestry import Ancestry
from semgauge.similarity.blend import blended
from semgauge.similarity.built import Built
from semgauge.similarity.metric import Metric
from semgauge.similarity.own.metrics import OwnMetrics
from semgauge.similarity.registry import METRICS, blend_of

log = logging.getLogger(__name__)

WANG_IS_A, WANG_OTHER = 0.8, 0.6


@per_ontology
def _ancestry(ontology: Ontology, relations: tuple[str, ...]) -> Ancestry:
    weights = {name: WANG_IS_A if name == IS_A else WANG_OTHER for name in relations}
    return Ancestry.over(ontology, weights)


@dataclass(frozen=True, eq=False)
class Context:
    ontology: Ontology
    relations: tuple[str, ...] = (IS_A,)  # as `Ontology.select_relations` returns them
    load_vectors: Callable[[], Floats] | None = None  # one row per term
    corpus: Sequence[str] | None = None  # one id per use; None for intrinsic information content
    built: Built = field(default_factory=Built)
    own: OwnMetrics = field(default_factory=OwnMetrics)
    counted: Floats | None = None  # each term's information content, where that is given
    _metrics: dict[str, Metric] = field(default_factory=dict, init=False)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_metrics": {}}  # closures, which cannot be pickled

    @property
    def size(self) -> int:
        return len(self.ontology.terms)

    def metric(self, name: str) -> Metric:
        if name not in self._metrics:
            self._metrics[name] = self._made(name)
        return self._metrics[name]

    def _made(self, name: str) -> Metric:
        if blend := blend_of(name):
            return blended(blend, self.metric(blend.first), self.metric(blend.second))
        if name not in METRICS:
            return self.own.metric(name, self.ontology)
        made: Metric = getattr(importlib.import_module(METRICS[name].module), name)(self)
        return made

    def counting(
        self, metrics: Iterable[str], notices: list[Notice], code: Code = Code.PAIRS_LACKING
    ) -> AbstractContextManager[None]:
        """Of the pairs that are scored meanwhile, those that a user's table lacks."""
        return self.own.counting(metrics, self.ontology, notices, code)

    def arrays(self, metric: str) -> Arrays:
        return self.built.arrays(self, metric)

    @cached_property
    def vectors(self) -> Floats:
        if self.load_vectors is None:
            raise InputError("This metric needs vectors. Give an embedding.")
        return self.load_vectors()

    @cached_property
    def vectors_lacking(self) -> list[Notice]:
        lacking = terms_lacking(self.ontology, self.vectors)
        return notices_of_lacking("the embedding", lacking, self.ontology)

    @property
    def ancestry(self) -> Ancestry:
        return _ancestry(self.ontology, self.relations)

    def derived(self, module: str, name: str, compute: Callable[[], Floats]) -> Floats:
        """As `derived_arrays`, for values that may depend on the relations and the corpus too."""
        key = name, self.relations, self._corpus_digest
        return derived_arrays(self.ontology, module, key, lambda: {name: compute()})[name]

    @cached_property
    def information(self) -> Floats:
        """Per term, -ln of the share of uses that fall on it or below it, in nats.

        Every term has one use of its own. Alone, that is intrinsic information content; beside a
        corpus it is add-one smoothing, which keeps unseen terms finite.
        """
        if self.counted is not None:
            return self.counted
        used = self._corpus_terms

        def compute() -> Floats:
            uses = 1.0 + np.bincount(used, minlength=self.size)
            spread = np.repeat(uses, np.diff(self.ancestry.starts))
            information: Floats = np.log(uses.sum() / np.bincount(self.ancestry.members, spread))
            return information

        return self.derived(__name__, "information", compute)

    @cached_property
    def _corpus_digest(self) -> str:
        if self.counted is not None:
            return hashlib.sha256(self.counted.tobytes()).hexdigest()
        uses = Counter(() if self.corpus is None else self.corpus)
        return hashlib.sha256(repr(sorted(uses.items())).encode()).hexdigest()

    @cached_property
    def _corpus_terms(self) -> Ints:
        if self.corpus is None:
            return np.empty(0, dtype=np.int64)
        resolved = {term: self.ontology.resolve(term).term for term in set(self.corpus)}
        indices = self.ontology.indices(resolved[term] for term in self.corpus)
        if not (indices >= 0).any():
            raise InputError("No id in the information-content corpus is in the ontology.")
        if unknown := int((indices < 0).sum()):
            log.warning("%d uses of unknown ids are not counted in the corpus", unknown)
        known: Ints = indices[indices >= 0]
        return known
