"""A user's table of scored pairs, as a metric that keeps count of the pairs it lacks."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import pandas as pd

from semgauge.annotations.pairs import read_scored_pairs
from semgauge.arrays import Floats, Ints, run_starts
from semgauge.errors import InputError, some
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.ontology.lexicon import lexicon_of
from semgauge.ontology.model import Ontology
from semgauge.similarity.metric import Metric
from semgauge.similarity.own.definition import OwnMetric
from semgauge.similarity.own.rules import ROUNDING, asymmetry, is_credit, no_credit, pair_keys

_SHOWN = 3


class PairTable:
    def __init__(self, own: OwnMetric, ontology: Ontology) -> None:
        self._own, self._terms, self._size = own, ontology.terms, len(ontology.terms)
        self._lacking: list[Ints] | None = None
        rows = read_scored_pairs(own.source, own.name)
        place = f"{own.path}, line" if own.path else f"The metric {own.name}, row"
        rows = rows[rows["score"].notna()]
        for line, score in rows["score"][~is_credit(rows["score"])][:1].items():
            raise InputError(f"{place} {line}: {no_credit(score)}")

        codes, written = pd.factorize(rows[["term1", "term2"]].to_numpy().ravel())
        meanings = [lexicon_of(ontology).meaning(term) for term in written]
        indices = ontology.indices(meaning.term for meaning in meanings)
        pairs = indices[codes].reshape(-1, 2)
        is_live = (pairs >= 0).all(axis=1)
        if not is_live.any():
            raise InputError(
                f"The metric {own.name} has no scored pair of the ontology's terms. Its ids are "
                f"{some(written, 3) or 'none'}, and the ontology's {some(ontology.terms, 3)}."
            )
        to_itself = rows["score"][is_live & (pairs[:, 0] == pairs[:, 1])]
        if len(to_itself) and (to_itself <= ROUNDING).all():
            raise InputError(
                f"{place} {to_itself.index[0]}: a term gets 0 with itself, as in a table of "
                "distances. Give similarities, or if these are, delete such rows."
            )
        self._left_out = int(np.sum(~is_live)), tuple(written[indices < 0][:_SHOWN])
        was_merged = np.array([one.status in ("alternative", "replaced") for one in meanings])
        rows = rows.assign(
            key=pair_keys(pairs[:, 0], pairs[:, 1], self._size),
            merged=was_merged[codes].reshape(-1, 2).any(axis=1),
        )[is_live & (pairs[:, 0] != pairs[:, 1])]
        # The row of a merged id stands in only where the live ids have none.
        rows = rows.sort_values(["key", "merged"], kind="stable")
        starts = run_starts(rows["key"].to_numpy())
        self._keys, scores = rows["key"].to_numpy()[starts], rows["score"].to_numpy()
        first = scores[starts].repeat(np.diff(starts, append=len(rows)))
        for row in np.flatnonzero((abs(scores - first) > ROUNDING) & ~rows["merged"])[:1]:
            one, other = rows[["term1", "term2"]].iloc[row]
            problem = asymmetry(one, other, first[row], scores[row])
            raise InputError(f"{place} {rows.index[row]}: {problem}")
        self._credits = scores[starts].clip(0, 1)

    @property
    def metric(self) -> Metric:
        return Metric(self._size, self._score, explain=lambda _a, _b: {"from": str(self._own)})

    def _score(self, a: Ints, b: Ints) -> Floats:
        keys = pair_keys(a, b, self._size)
        first, after = (np.searchsorted(self._keys, keys, side) for side in ("left", "right"))
        credits: Floats = (a == b).astype(np.float64)
        credits[first < after] = self._credits[first[first < after]]
        if self._lacking is not None:
            self._lacking.append(np.unique(keys[(first == after) & (a != b)]))
        return credits

    @contextmanager
    def counting(self, notices: list[Notice], code: Code) -> Iterator[None]:
        """Notes the pairs that are asked for in vain meanwhile, and the rows of no use."""
        lacking = self._lacking = [np.empty(0, dtype=np.int64)]
        try:
            yield
        finally:
            self._lacking = None
        name, (rows, ids) = self._own.name, self._left_out
        if rows and code is Code.PAIRS_LACKING:
            notices.append(Notice.of(Code.SCORED_PAIRS_LEFT_OUT, name, number=rows, terms=ids))
        if len(keys := np.unique(np.concatenate(lacking))):
            one, other = (self._terms[index] for index in divmod(int(keys[0]), self._size))
            notices.append(Notice.of(code, name, number=len(keys), term=one, target=other))
