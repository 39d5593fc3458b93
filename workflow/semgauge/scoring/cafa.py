"""CAFA's scoring: terms and their ancestors, per namespace, over a grid of thresholds.

Precision is the mean over the targets that have a prediction, and recall the mean over all.
"""

from collections.abc import Iterator, Mapping
from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

from semgauge.arrays import Floats, Ints
from semgauge.errors import InputError
from semgauge.inference.estimate import OPTIMISM_BLOCKS, optimism_of_best
from semgauge.inference.measure import Measure, deal, ratio, sum_by
from semgauge.jit import compiled
from semgauge.ontology.model import IS_A, PART_OF, Edge, Ontology
from semgauge.scoring.baselines import (
    COMMONEST,
    SHUFFLED,
    SINGLE,
    SINGLE_TERMS,
    Baseline,
    commonest,
    others_places,
)
from semgauge.scoring.measures import NAMES, from_totals, measure_of, scores
from semgauge.scoring.protocol import Protocol
from semgauge.scoring.scored import Scored
from semgauge.scoring.selection import first_few
from semgauge.scoring.side import Comparison, Side
from semgauge.similarity.ancestry import Ancestry

RELATIONS = (IS_A, PART_OF)
THRESHOLDS = np.arange(0.01, 1, 0.01)  # rounding errors included, since scores fall on them
_F, _S = slice(0, 4), slice(3, 6)  # of the sums: precision, covered, recall, 1, excess, lacking


def _distance(totals: Floats) -> Floats:
    """From misinformation and remaining uncertainty."""
    return ratio(np.hypot(totals[..., 1], totals[..., 2]), totals[..., 0])


class Cafa:
    def __init__(
        self,
        ontology: Ontology,
        gold: Side,
        weights: Mapping[str, float] | None,
        protocol: Protocol,
    ) -> None:
        self._ontology, self._protocol, size = ontology, protocol, len(ontology.terms)
        spaces = ontology.namespaces
        self._space_of, self._spaces = pd.factorize(
            np.array([spaces.get(t, "") for t in ontology.terms], object), sort=True
        )
        edges = [
            e
            for e in ontology.edges
            if e.relation in RELATIONS and spaces.get(e.child) == spaces.get(e.parent)
        ]
        within = Ontology(
            ontology.terms,
            tuple(Edge(c, IS_A, p) for c, _, p in edges),
            (),
            {},
            {},
            {},
            {},
            {},
            {},
            {},
        )
        ancestry, (children, parents) = (
            Ancestry.over(within, {IS_A: 1.0}),
            within.edge_indices([IS_A]),
        )
        self._depths = np.diff(ancestry.starts)  # a child has more ancestors than its parent
        if (looped := self._depths[children] == self._depths[parents]).any():
            raise InputError(
                f"{edges[int(looped.argmax())].child} is its own ancestor, so scores cannot be "
                "propagated."
            )
        self._parents = sparse.csr_array((np.ones(len(edges)), (children, parents)), (size, size))
        self._ancestors = sparse.csr_array(
            (np.ones(len(ancestry.members)), ancestry.members, ancestry.starts), (size, size)
        )
        self._weights = {"": np.ones(size)}
        if weights is not None:
            self._weights["weighted_"] = np.array(
                [weights.get(term, 0.0) for term in ontology.terms]
            )
        self._gold = {
            space: self._closed(gold[self._space_of[gold.terms] == space])
            for space in np.unique(self._space_of[gold.terms]).tolist()
        }
        self._floors: dict[int, list[Baseline]] = {}

    def _closed(self, side: Side) -> tuple[Ints, Ints, sparse.csr_array]:
        """The targets, the terms as written, and targets by terms with their ancestors."""
        targets, rows = np.unique(side.units, return_inverse=True)
        written = sparse.csr_array(
            (np.ones(len(rows)), (rows, side.terms)), (len(targets), len(self._depths))
        )
        return targets, side.terms, (written @ self._ancestors).sign()

    def score(self, comparison: Comparison, *, resampling: bool) -> Iterator[Scored]:
        protocol, system = self._protocol, first_few(comparison.system, self._protocol.top)
        for space, (targets, written, truth) in self._gold.items():
            own = system[(self._space_of[system.terms] == space) & np.isin(system.units, targets)]
            counts = {"gold": len(written), "predicted": len(own), "units": len(targets)}
            scored = Scored({}, dict(counts), comparison.groups[targets], str(self._spaces[space]))
            sums_at = partial(self._sums, own, targets, truth)
            covered = None
            for prefix, weights in self._weights.items():
                sums = sums_at(weights, THRESHOLDS)
                # cafaeval passes over the thresholds at which nothing is predicted.
                covered = covered or max(int(np.count_nonzero(sums[..., 1].any(axis=0))), 1)
                self._add_best(scored, prefix, sums[:, :covered], resampling)
            cut = (
                scored.counts["threshold"]
                if protocol.threshold is None
                else protocol.threshold * (1 - 1e-9)
            )
            at_cut = sums_at(self._weights[""], np.array([cut]))[:, 0, _F]
            scored.measures |= {
                p + name: measure_of(name, at_cut) for p in ("", "exact_") for name in NAMES
            }
            if resampling:
                scored.optimism["f1"] = scored.optimism["fmax"] * (protocol.threshold is None)
                scored.baselines = self._floors.get(space) or self._floors.setdefault(
                    space, list(self._floor(space))
                )
            yield scored

    def _sums(
        self, own: Side, targets: Ints, truth: sparse.csr_array, weights: Floats, thresholds: Floats
    ) -> Floats:
        """Targets by thresholds by sums."""
        predicted, right = _propagate(
            np.searchsorted(own.units, np.append(targets, targets[-1] + 1)),
            own.terms,
            np.ones(len(own)) if own.scores is None else own.scores,
            (self._parents.indptr, self._parents.indices, self._depths),
            (truth.indptr, truth.indices),
            weights,
            thresholds,
            self._protocol.propagate == "fill",
        )
        return _summands(predicted, right, (truth @ weights)[:, None])

    def _add_best(self, scored: Scored, prefix: str, sums: Floats, resampling: bool) -> None:
        totals, fmax, smin = sums.sum(axis=0), f"{prefix}fmax", f"{prefix}smin"
        curve = {name: from_totals(name, totals[:, _F]) for name in NAMES}
        distances = _distance(totals[:, _S])
        best, nearest = int(curve["f1"].round(12).argmax()), int(distances.argmin())
        scored.measures[fmax] = measure_of("f1", sums[:, best, _F].copy())
        scored.measures[smin] = Measure(
            sums[:, nearest, _S].copy(), _distance, np.ones(len(sums)), False
        )
        if not prefix:
            scored.counts["threshold"] = THRESHOLDS[best]
            scored.curve = pd.DataFrame(
                {"threshold": THRESHOLDS[: len(totals)], **curve, "s": distances}
            )
        if resampling:
            seed, groups = self._protocol.seed, np.unique(scored.groups, return_inverse=True)[1]
            blocks = deal(int(groups.max()) + 1, OPTIMISM_BLOCKS, seed)[groups]
            pooled = sum_by(blocks, sums, int(blocks.max()) + 1)
            scored.optimism[fmax] = optimism_of_best(
                pooled[..., _F], partial(from_totals, "f1"), seed
            )
            scored.optimism[smin] = optimism_of_best(pooled[..., _S], _distance, seed, lowest=True)

    def _floor(self, space: int) -> Iterator[Baseline]:
        _, written, truth = self._gold[space]
        sizes = truth.sum(axis=1)

        def scored(name: str, terms: Ints, predicted: Floats, right: Floats) -> Baseline:
            listed = " | ".join(self._ontology.terms[term] for term in terms)
            return Baseline(name, listed, *scores(_summands(predicted, right, sizes)[:, _F]))

        def always(name: str, terms: Ints) -> Baseline:
            closed = np.unique(self._ancestors[terms].indices)
            return scored(
                name, terms, np.full(len(sizes), float(len(closed))), by_term[:, closed].sum(axis=1)
            )

        by_term, order = (
            truth.tocsc(),
            others_places(len(sizes), np.random.default_rng(self._protocol.seed)),
        )
        yield scored(SHUFFLED, written[:0], sizes[order], truth[order].multiply(truth).sum(axis=1))
        singles = np.union1d(
            commonest(written, SINGLE_TERMS), commonest(truth.indices, SINGLE_TERMS)
        )
        yield max((always(SINGLE, term) for term in singles[:, None]), key=lambda found: found.f1)
        for count in COMMONEST:
            yield always(f"{count} commonest terms", commonest(written, count))


def _summands(predicted: Floats, right: Floats, gold: Floats) -> Floats:
    precision, recall = ratio(right, predicted), ratio(right, np.broadcast_to(gold, right.shape))
    return np.stack(
        [precision, predicted > 0, recall, np.ones_like(right), predicted - right, gold - right],
        axis=-1,
    )


@compiled
def _propagate(
    bounds: Ints,
    terms: Ints,
    given: Floats,
    graph: tuple[Ints, Ints, Ints],
    truth: tuple[Ints, Ints],
    weights: Floats,
    thresholds: Floats,
    fill: bool,
) -> tuple[Floats, Floats]:
    """Per target and threshold, the weight of the terms that reach it, and of the right ones.

    A term takes its children's highest score if that is higher or, to `fill`, if it has none.
    """
    first_parent, parents, depths = graph
    predicted = np.zeros((len(bounds) - 1, len(thresholds)))
    right = np.zeros_like(predicted)
    own, inherited = np.zeros(len(depths)), np.zeros(len(depths))
    seen_by, true_of = np.full(len(depths), -1), np.full(len(depths), -1)
    reached = np.empty(len(depths), dtype=np.int64)
    for target in range(len(bounds) - 1):
        for term in truth[1][truth[0][target] : truth[0][target + 1]]:
            true_of[term] = target
        count = done = 0
        for row in range(bounds[target], bounds[target + 1]):
            own[terms[row]], seen_by[terms[row]], reached[count] = given[row], target, terms[row]
            count += 1
        while done < count:
            for parent in parents[first_parent[reached[done]] : first_parent[reached[done] + 1]]:
                if seen_by[parent] != target:
                    seen_by[parent], reached[count] = target, parent
                    count += 1
            done += 1
        for term in reached[np.argsort(-depths[reached[:count]])]:
            score = own[term] if fill and own[term] > 0 else max(own[term], inherited[term])
            own[term] = inherited[term] = 0
            for parent in parents[first_parent[term] : first_parent[term + 1]]:
                inherited[parent] = max(inherited[parent], score)
            level = np.searchsorted(thresholds, score, side="right") - 1
            if level >= 0:
                predicted[target, level] += weights[term]
                right[target, level] += weights[term] * (true_of[term] == target)
        for level in range(len(thresholds) - 2, -1, -1):
            predicted[target, level] += predicted[target, level + 1]
            right[target, level] += right[target, level + 1]
    return predicted, right
