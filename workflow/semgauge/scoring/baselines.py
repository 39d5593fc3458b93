"""Systems with no skill, scored under the run's own protocol: the floor to clear."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from semgauge.arrays import Bools, Ints
from semgauge.protocol.settled import Protocol
from semgauge.scoring.account import Account
from semgauge.scoring.ancestors import with_ancestors
from semgauge.scoring.averaging import Averaging
from semgauge.scoring.ledger import assign, boundary_credit, candidates_of
from semgauge.scoring.side import Side
from semgauge.scoring.tally import Pairs, best_match, per_unit, scores, summands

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

    def __init__(self, gold: Side, units: int, protocol: Protocol) -> None:
        self._protocol, self._gold = protocol, gold
        self._sampled = np.ones(units, dtype=bool)
        if len(gold) > SAMPLE_ANNOTATIONS:
            order = np.random.default_rng(protocol.asked.seed).permutation(units)
            sizes = per_unit(gold, None, units)[order]
            self._sampled[order] = np.cumsum(sizes) - sizes < SAMPLE_ANNOTATIONS
        self._by_item: dict[str, list[Baseline]] = {}

    def of(self, account: Account, name: str) -> list[Baseline]:
        """`name` is that of the account's metric."""
        if name in self._by_item:
            return self._by_item[name]
        comparison, known = account.after_cuts, len(self._sampled)
        others = np.arange(len(comparison.units) - known) * self._protocol.by_span
        # Of the units that only the system has, the same share.
        drawn = np.floor((others + 1) * self._sampled.mean()) > np.floor(
            others * self._sampled.mean()
        )
        kept = np.append(self._sampled, drawn & self._protocol.by_span) & comparison.counted
        numbers = np.cumsum(kept) - 1
        gold, system = (s[kept[s.units]] for s in (comparison.gold, comparison.system))
        gold, system = (replace(side, units=numbers[side.units]) for side in (gold, system))
        found = list(_Trial(account, self._gold, gold, int(kept.sum())).baselines(system))
        if not self._protocol.by_span and self._protocol.asked.counts_missing_units:
            self._by_item[name] = found
        return found


class _Trial:
    """Answers that are chosen from all the gold standard, and scored on a sample of its units."""

    def __init__(self, account: Account, whole: Side, sample: Side, units: int) -> None:
        self._codebook, self._metric, self._protocol, _ = account.rules
        self._gold, self._units, alternatives = sample, units, self._codebook.alternatives
        rows, terms = alternatives.members(whole.terms)
        self._known = replace(whole[rows], terms=terms)
        self._averaging = Averaging(self._protocol.average, np.ones(units, bool), alternatives)

    def baselines(self, system: Side) -> Iterator[Baseline]:
        protocol, gold = self._protocol, self._gold
        yield self._shuffled(system)
        if protocol.asked.ignore_terms or not len(gold):
            return
        sites = system if protocol.by_span else self._everywhere(self._known.terms[:1])
        sites = sites.answering(np.zeros(len(sites), np.int64), np.zeros(len(sites), bool))
        finalists = (
            self._scored(SINGLE, term, self._saying(sites, term.repeat(len(sites))))
            for term in self._best_single_terms(sites)[:, None]
        )
        yield max(finalists, key=lambda baseline: baseline.f1)
        # An id that the ontology lacks earns no partial credit, so it may pay to pass over those.
        every = self._known.terms
        live = every[every < self._metric.size]
        pools = [every, live] if 0 < len(live) < len(every) else [every]
        for count in () if protocol.by_span else COMMONEST:
            name, choices = f"{count} commonest terms", (commonest(pool, count) for pool in pools)
            found = (self._scored(name, terms, self._everywhere(terms)) for terms in choices)
            yield max(found, key=lambda baseline: baseline.f1)

    def _shuffled(self, system: Side) -> Baseline:
        protocol, gold = self._protocol, self._gold
        rng = np.random.default_rng(protocol.asked.seed)
        keeps_spans = protocol.by_span and not protocol.asked.ignore_terms
        if not len(gold) or (self._units < 2 and not keeps_spans):
            return Baseline(SHUFFLED, "", 0.0, 0.0, 0.0)
        if keeps_spans:
            order = others_places(len(system), rng)
            side = system.answering(system.terms[order], system.negated[order])
        else:
            side = replace(gold, units=others_places(self._units, rng)[gold.units]).distinct()
        return self._scored(SHUFFLED, gold.terms[:0], side)

    def _scored(self, name: str, terms: Ints, side: Side) -> Baseline:
        if self._protocol.asked.ancestors:
            side = with_ancestors(side, self._codebook).distinct()
        ledger = assign(self._gold, side, self._metric, self._protocol, with_errors=False)
        listed = " | ".join(map(self._codebook.name, terms.tolist()))
        return Baseline(name, listed, *(one.value for one in self._averaging.of(ledger).values()))

    def _everywhere(self, terms: Ints) -> Side:
        units = np.repeat(np.arange(self._units), len(terms))
        blank = replace(self._gold[np.zeros(len(units), dtype=np.int64)], units=units)
        return self._saying(blank, np.tile(terms, self._units)).distinct()

    def _saying(self, sites: Side, terms: Ints) -> Side:
        """Each term with its usual polarity and, unless a system's spans have theirs, its type."""
        distinct, own = np.unique(terms, return_inverse=True)
        sites = replace(sites, terms=terms, negated=self._usual_polarity(distinct)[own])
        known = self._known
        if known.types is None or self._protocol.by_span:
            return sites
        uses = (known.types[known.terms == term] for term in distinct)
        usual = [commonest(types if len(types) else known.types, 1)[0] for types in uses]
        return replace(sites, types=np.array(usual, dtype=np.int64)[own])

    def _usual_polarity(self, terms: Ints) -> Bools:
        gold, size = self._known, len(self._codebook)
        if not gold.negated.any():
            return np.zeros(len(terms), dtype=bool)
        balance = np.bincount(gold.terms, 2.0 * gold.negated - 1, size)[terms]
        return np.where(balance == 0, gold.negated.mean() > 0.5, balance > 0)

    def _best_single_terms(self, sites: Side) -> Ints:
        """Each site takes its best gold annotation, which is exact unless two compete for one."""
        protocol, gold = self._protocol, self._gold
        distinct, of_gold = np.unique(gold.terms, return_inverse=True)
        ancestors = self._codebook.ancestors(gold.terms)[1]
        terms = np.union1d(
            commonest(self._known.terms, SINGLE_TERMS), commonest(ancestors, SINGLE_TERMS)
        )
        batches = list(candidates_of(gold, sites, protocol))
        if not batches or not sum(len(batch.gold) for batch in batches):
            return terms[:1]
        rows, columns, overlap = map(np.concatenate, zip(*batches, strict=True))
        boundaries, f1 = boundary_credit(overlap, protocol), []
        pairs = Pairs(rows, columns, gold.units, sites.units, self._units)
        # By concept, only one of gold's own terms earns anything: the more so, the commoner.
        average = "micro" if protocol.average == "concept" else protocol.average
        terms = np.intersect1d(terms, self._known.terms) if average != protocol.average else terms
        for term, negated in zip(terms, self._usual_polarity(terms), strict=True):
            credit = self._metric.credit(np.full(len(distinct), term), distinct)[of_gold]
            counts = best_match((credit * (gold.negated == negated))[rows] * boundaries, pairs)
            if protocol.matching != "best":
                counts = counts._replace(recovered=counts.earned)
            f1.append(scores(summands(counts, average))[2])
        return terms[np.argsort(-np.array(f1), kind="stable")[:_FINALISTS]]
