"""Systems with no skill, scored under the run's own protocol: the floor to clear."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from semgauge.arrays import Bools, Ints
from semgauge.protocol.settled import Protocol
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.ledger import assign, boundary_credit, candidates_of
from semgauge.scoring.side import Comparison, Side
from semgauge.scoring.tally import Pairs, best_match, per_unit, scores, summands, tally
from semgauge.similarity.metric import Metric

SINGLE_TERMS = 200
COMMONEST = (3, 10, 30)
SINGLE, SHUFFLED = "best single term", "shuffled"
SAMPLE_ANNOTATIONS = 20_000  # fixes an F1 to about 0.01
_FINALISTS = 3


class Baseline(NamedTuple):
    baseline: str
    terms: str
    precision: float
    recall: float
    f1: float


def commonest(terms: Ints, count: int) -> Ints:
    distinct, uses = np.unique(terms, return_counts=True)
    chosen: Ints = distinct[np.argsort(-uses, kind="stable")[:count]]
    return chosen


def others_places(count: int, rng: np.random.Generator) -> Ints:
    """A random order in which nothing stays where it was, unless it is alone."""
    order = rng.permutation(count)
    places: Ints = np.roll(order, 1)[np.argsort(order)]
    return places


class Baselines:
    """By item it depends on the gold standard alone. With spans, a system keeps its boundaries."""

    def __init__(self, codebook: Codebook, gold: Side, units: int, protocol: Protocol) -> None:
        self._codebook, self._protocol, self._gold = codebook, protocol, gold
        self._sampled = np.ones(units, dtype=bool)
        if len(gold) > SAMPLE_ANNOTATIONS:
            order = np.random.default_rng(protocol.asked.seed).permutation(units)
            sizes = per_unit(gold, None, units)[order]
            self._sampled[order] = np.cumsum(sizes) - sizes < SAMPLE_ANNOTATIONS
        self._by_item: dict[str, list[Baseline]] = {}

    def of(self, comparison: Comparison, name: str, metric: Metric) -> list[Baseline]:
        if name in self._by_item:
            return self._by_item[name]
        known = len(self._sampled)
        others = np.arange(len(comparison.units) - known) * self._protocol.by_span
        # Of the units that only the system has, the same share.
        drawn = np.floor((others + 1) * self._sampled.mean()) > np.floor(
            others * self._sampled.mean()
        )
        kept = np.append(self._sampled, drawn & self._protocol.by_span) & comparison.counted
        numbers = np.cumsum(kept) - 1
        gold, system = (s[kept[s.units]] for s in (comparison.gold, comparison.system))
        gold, system = (replace(side, units=numbers[side.units]) for side in (gold, system))
        found = list(self._baselines(gold, system, int(kept.sum()), metric))
        if not self._protocol.by_span:
            self._by_item[name] = found
        return found

    def _baselines(
        self, gold: Side, system: Side, units: int, metric: Metric
    ) -> Iterator[Baseline]:
        protocol, rng = self._protocol, np.random.default_rng(self._protocol.asked.seed)

        def scored(name: str, terms: Ints, side: Side) -> Baseline:
            ledger = assign(gold, side, metric, protocol, with_errors=False)
            listed = " | ".join(map(self._codebook.name, terms.tolist()))
            return Baseline(name, listed, *scores(summands(tally(ledger, units), protocol.average)))

        def everywhere(terms: Ints) -> Side:
            blank = replace(
                gold[np.zeros(units * len(terms), dtype=np.int64)],
                units=np.repeat(np.arange(units), len(terms)),
            )
            return blank.answering(
                np.tile(terms, units), np.tile(self._usual_polarity(terms), units)
            )

        none = np.empty(0, dtype=np.int64)
        if not len(gold) or (units < 2 and (protocol.asked.ignore_terms or not protocol.by_span)):
            yield Baseline(SHUFFLED, "", 0.0, 0.0, 0.0)
        elif protocol.by_span and not protocol.asked.ignore_terms:
            order = others_places(len(system), rng)
            yield scored(
                SHUFFLED, none, system.answering(system.terms[order], system.negated[order])
            )
        else:
            yield scored(
                SHUFFLED,
                none,
                replace(gold, units=others_places(units, rng)[gold.units]).distinct(),
            )
        if protocol.asked.ignore_terms or not len(gold):
            return

        sites = system if protocol.by_span else everywhere(gold.terms[:1])
        sites = sites.answering(
            np.zeros(len(sites), dtype=np.int64), np.zeros(len(sites), dtype=bool)
        )
        finalists = (
            scored(
                SINGLE,
                term,
                replace(
                    sites,
                    terms=term.repeat(len(sites)),
                    negated=self._usual_polarity(term).repeat(len(sites)),
                ),
            )
            for term in self._best_single_terms(gold, sites, units, metric)[:, None]
        )
        yield max(finalists, key=lambda baseline: baseline.f1)
        # An id that the ontology lacks earns no partial credit, so it may pay to pass over those.
        every = self._gold.terms
        live = every[every < metric.size]
        pools = [every, live] if 0 < len(live) < len(every) else [every]
        for count in () if protocol.by_span else COMMONEST:
            choices = (commonest(pool, count) for pool in pools)
            yield max(
                (scored(f"{count} commonest terms", terms, everywhere(terms)) for terms in choices),
                key=lambda baseline: baseline.f1,
            )

    def _usual_polarity(self, terms: Ints) -> Bools:
        gold, size = self._gold, len(self._codebook)
        if not gold.negated.any():
            return np.zeros(len(terms), dtype=bool)
        balance = np.bincount(gold.terms, 2.0 * gold.negated - 1, size)[terms]
        return np.where(balance == 0, gold.negated.mean() > 0.5, balance > 0)

    def _best_single_terms(self, gold: Side, sites: Side, units: int, metric: Metric) -> Ints:
        """Each site takes its best gold annotation, which is exact unless two compete for one."""
        protocol, (distinct, of_gold) = self._protocol, np.unique(gold.terms, return_inverse=True)
        ancestors = self._codebook.ancestors(gold.terms)[1]
        terms = np.union1d(
            commonest(self._gold.terms, SINGLE_TERMS), commonest(ancestors, SINGLE_TERMS)
        )
        batches = list(candidates_of(gold, sites, protocol))
        if not batches or not sum(len(batch.gold) for batch in batches):
            return terms[:1]
        rows, columns, overlap = map(np.concatenate, zip(*batches, strict=True))
        earned, f1 = boundary_credit(overlap, protocol), []
        pairs = Pairs(rows, columns, gold.units, sites.units, units)
        for term, negated in zip(terms, self._usual_polarity(terms), strict=True):
            credit = metric.credit(np.full(len(distinct), term), distinct)[of_gold]
            counts = best_match((credit * (gold.negated == negated))[rows] * earned, pairs)
            if protocol.matching != "best":
                counts = counts._replace(recovered=counts.earned)
            f1.append(scores(summands(counts, protocol.average))[2])
        return terms[np.argsort(-np.array(f1), kind="stable")[:_FINALISTS]]
