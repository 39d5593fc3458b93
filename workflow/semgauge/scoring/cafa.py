"""CAFA's scoring: terms and their ancestors, per namespace, over a grid of thresholds."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from semgauge.arrays import Floats, Ints
from semgauge.errors import InputError
from semgauge.inference.estimate import optimism_of_best
from semgauge.inference.measure import Measure, ratio, sum_by
from semgauge.ontology.model import Ontology
from semgauge.protocol.settled import Protocol
from semgauge.scoring.account import Account
from semgauge.scoring.baselines import (
    COMMONEST,
    SHUFFLED,
    SINGLE,
    SINGLE_TERMS,
    Baseline,
    commonest,
    others_places,
)
from semgauge.scoring.candidates import identical_candidates
from semgauge.scoring.closure import Closure
from semgauge.scoring.ledger import Ledger, assign
from semgauge.scoring.side import Side, lenient
from semgauge.scoring.tally import NAMES, Tally, from_totals, measure_of, scores, summands
from semgauge.scoring.thresholds import Sweep, blocks_of

THRESHOLDS = np.arange(0.01, 1, 0.01)  # rounding errors included, since scores fall on them
_TARGETS_AT_ONCE = 2_000


class _Truth(NamedTuple):
    written: Side
    closed: Side
    baselines: list[Baseline]  # empty until they are asked for


class Cafa:
    """The gold standard's terms and ancestors in each namespace that it has."""

    def __init__(
        self,
        ontology: Ontology,
        gold: Side,
        protocol: Protocol,
        weights: Mapping[str, float] | None,
    ) -> None:
        self._terms, self._seed = ontology.terms, protocol.asked.seed
        self.closure = Closure(ontology, fill=protocol.asked.propagate == "fill")
        self.weights: dict[str, Floats] = {
            "": np.ones(len(self._terms))
        }  # by their columns' prefix
        if weights is not None:
            self.weights["weighted_"] = np.array([weights.get(term, 0.0) for term in self._terms])
        spaces = self.closure.namespace_of[gold.terms]
        self._spaces = {str(self.closure.namespaces[n]): n for n in np.unique(spaces).tolist()}
        self._truths: dict[str, _Truth] = {}  # each namespace's last, which most systems share

    def accounts(self, whole: Account) -> list[Account]:
        """A namespace's targets are those that count, and have a gold term in it."""
        gold, system, accounts = whole.comparison.gold, whole.comparison.system, list[Account]()
        for name, space in self._spaces.items():
            in_gold, in_system = (
                self.closure.namespace_of[s.terms] == space for s in (gold, system)
            )
            if not len(targets := np.unique(gold.units[in_gold])):
                continue
            in_system &= np.isin(system.units, targets)
            own = whole.comparison.part(np.flatnonzero(in_gold), np.flatnonzero(in_system), targets)
            closed = self._truth(name, own.gold).closed
            accounts.append(_Propagated(own, *whole.rules, name, cafa=self, truth=closed))
        if not accounts:
            raise InputError("--items predicted: a system lists no target that has a gold term.")
        return accounts

    def baselines(self, account: Account) -> list[Baseline]:
        truth = self._truth(str(account.namespace), account.comparison.gold)
        if not truth.baselines:
            truth.baselines.extend(self._without_skill(truth.written.terms, truth.closed))
        return truth.baselines

    def _truth(self, namespace: str, gold: Side) -> _Truth:
        last = self._truths.get(namespace)
        if last is None or not np.array_equal(last.written.rows, gold.rows):
            self._truths[namespace] = _Truth(gold, self.closure.of(gold), [])
        return self._truths[namespace]

    def _without_skill(self, written: Ints, closed: Side) -> Iterator[Baseline]:
        shape = int(closed.units[-1]) + 1, len(self._terms)
        truth = sparse.csr_array((np.ones(len(closed)), (closed.units, closed.terms)), shape)
        sizes, by_term = truth.sum(axis=1), truth.tocsc()

        def scored(name: str, terms: Ints, predicted: Floats, right: Floats) -> Baseline:
            listed = " | ".join(self._terms[term] for term in terms)
            return Baseline(
                name, listed, *scores(summands(Tally(right, predicted, right, sizes), "cafa"))
            )

        def always(name: str, terms: Ints) -> Baseline:
            given = np.unique(self.closure.ancestors[terms].indices)
            predicted = np.full(len(sizes), float(len(given)))
            return scored(name, terms, predicted, by_term[:, given].sum(axis=1))

        order = others_places(len(sizes), np.random.default_rng(self._seed))
        yield scored(SHUFFLED, written[:0], sizes[order], truth[order].multiply(truth).sum(axis=1))
        singles = np.union1d(
            commonest(written, SINGLE_TERMS), commonest(closed.terms, SINGLE_TERMS)
        )
        yield max((always(SINGLE, term) for term in singles[:, None]), key=lambda found: found.f1)
        for count in COMMONEST:
            yield always(f"{count} commonest terms", commonest(written, count))


@dataclass(eq=False, kw_only=True)
class _Propagated(Account):
    """Its ledger is of terms and ancestors, at `threshold` or else at that of Fmax."""

    cafa: Cafa
    truth: Side

    @cached_property
    def _cut(self) -> float:
        given = self.protocol.asked.threshold
        return self.sweeps[""].threshold if given is None else lenient(given)

    @cached_property
    def ledger(self) -> Ledger:
        closed = self.cafa.closure.of(self.offered, self._cut)
        return assign(self.truth, closed, self.metric, self.protocol)

    @property
    def exact_ledger(self) -> Ledger:
        system = self.offered
        kept = system if system.scores is None else system[system.scores >= self._cut]
        return assign(self.comparison.gold, kept, self.metric, self.protocol)

    def listed_ledger(self) -> Ledger:
        return self.ledger

    @property
    def optimism(self) -> float:
        return self.sweeps[""].fmax.optimism if self.protocol.asked.threshold is None else 0.0

    @cached_property
    def sweeps(self) -> dict[str, Sweep]:
        grids = self._grids()
        # cafaeval passes over the thresholds at which nothing is predicted.
        covered = max(int(np.count_nonzero(grids[""][0].any(axis=0))), 1)
        return {
            prefix: self._sweep(
                grid[0, :, :covered], grid[1, :, :covered], self.cafa.weights[prefix]
            )
            for prefix, grid in grids.items()
        }

    def _grids(self) -> dict[str, Floats]:
        """Per target and threshold, the weight of the terms that reach it, and of those right."""
        shape, system = (self.units, len(THRESHOLDS)), self.offered
        grids = {prefix: np.zeros((2, *shape)) for prefix in self.cafa.weights}
        for first, last in pairwise([*range(0, self.units, _TARGETS_AT_ONCE), self.units]):
            truth, own = (
                side[slice(*np.searchsorted(side.units, [first, last]))]
                for side in (self.truth, system)
            )
            closed = self.cafa.closure.of(own, THRESHOLDS[0])
            levels = np.searchsorted(THRESHOLDS, np.asarray(closed.scores), "right") - 1
            cells = (closed.units - first) * len(THRESHOLDS) + levels
            right = next(identical_candidates(truth, closed)).predicted
            for prefix, weights in self.cafa.weights.items():
                for grid, rows in zip(grids[prefix], (np.arange(len(closed)), right), strict=True):
                    part = grid[first:last]
                    sums = np.bincount(cells[rows], weights[closed.terms[rows]], part.size)
                    part[:, ::-1] = np.cumsum(sums.reshape(part.shape)[:, ::-1], axis=1)
        return dict(grids)

    def _sweep(self, predicted: Floats, right: Floats, weights: Floats) -> Sweep:
        gold = np.bincount(self.truth.units, weights[self.truth.terms])[:, None] + 0 * right
        counts = Tally(*(grid.ravel() for grid in (right, predicted, right, gold)))
        sums = summands(counts, "cafa").reshape(*right.shape, -1)
        gaps = np.stack([np.ones_like(right), predicted - right, gold - right], axis=-1)
        curve = {name: from_totals(name, sums.sum(axis=0)) for name in NAMES}
        distances = _distance(gaps.sum(axis=0))
        best, nearest = int(curve["f1"].round(12).argmax()), int(distances.argmin())
        of_f, of_s = 0.0, 0.0
        if self.with_intervals:
            seed = self.protocol.asked.seed
            blocks = blocks_of(self.comparison, seed)
            pooled = partial(sum_by, blocks, count=int(blocks.max()) + 1)
            of_f = optimism_of_best(pooled(sums), partial(from_totals, "f1"), seed)
            of_s = optimism_of_best(pooled(gaps), _distance, seed, lowest=True)
        return Sweep(
            measure_of("f1", sums[:, best].copy(), of_f),
            float(THRESHOLDS[best]),
            pd.DataFrame({"threshold": THRESHOLDS[: len(distances)], **curve, "s": distances}),
            Measure(gaps[:, nearest].copy(), _distance, np.ones(len(gaps)), False, of_s),
        )


def _distance(totals: Floats) -> Floats:
    """From the count of targets, their misinformation and their remaining uncertainty."""
    return ratio(np.hypot(totals[..., 1], totals[..., 2]), totals[..., 0])
