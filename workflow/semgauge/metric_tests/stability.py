"""How far pair scores and the systems' ranking move with an embedding's seed."""

from collections.abc import Mapping, Sequence

import numpy as np

from semgauge.annotations.model import Annotations
from semgauge.arrays import Ints
from semgauge.errors import InputError
from semgauge.metric_tests.bootstrap import with_interval
from semgauge.metric_tests.contestants import Contestant
from semgauge.metric_tests.ratings import spearman, spearman_draws
from semgauge.ontology.model import Ontology
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.ledger import assign, candidates_of
from semgauge.scoring.measures import ledger_measures
from semgauge.scoring.protocol import Protocol
from semgauge.scoring.resolve import Resolver
from semgauge.similarity.context import Context
from semgauge.similarity.metric import Metric

MAX_PAIRS = 5_000  # a sample this large fixes a correlation to about 0.01


class Stability:
    """Judged on the pairs of different terms that scoring these systems really looks at."""

    def __init__(
        self, ontology: Ontology, gold: Annotations, systems: Mapping[str, Annotations], seed: int
    ) -> None:
        self.seed, everyone = seed, [gold, *systems.values()]
        self.protocol = Protocol().settled(
            all_have_spans=all(one.has_spans for one in everyone if len(one.frame)),
            all_have_polarity=all(one.has_polarity for one in everyone),
        )
        resolver = Resolver(Codebook(Context(ontology), self.protocol), gold, self.protocol, {})
        self.comparisons = [
            resolver.comparison(name, system, []) for name, system in systems.items()
        ]
        pairs = np.empty((0, 2), dtype=np.int64)
        for comparison in self.comparisons:
            for rows, columns, _ in candidates_of(
                comparison.gold, comparison.system, self.protocol
            ):
                found = np.column_stack(
                    [comparison.gold.terms[rows], comparison.system.terms[columns]]
                )
                pairs = np.unique(np.vstack([pairs, np.sort(found, axis=1)]), axis=0)
        pairs = pairs[(pairs[:, 0] < pairs[:, 1]) & (pairs[:, 1] < len(ontology.terms))]
        if len(pairs) < 2:
            raise InputError("The annotators never disagree with gold, so no score can move.")
        self.pairs: Ints = np.random.default_rng(seed).permutation(pairs)[:MAX_PAIRS].T.copy()

    def row(self, per_seed: Sequence[Contestant], resamples: int) -> dict[str, object]:
        """The first contestant has the main seed; the others are compared with it."""
        metrics = [contestant.metric for contestant in per_seed]
        scores = np.column_stack([metric.closeness(*self.pairs) for metric in metrics])
        credits = np.column_stack([metric.credit(*self.pairs) for metric in metrics])
        f1 = np.column_stack([self._f1(metric) for metric in metrics])
        draws = spearman_draws(scores[:, 0], scores[:, 1:], resamples, self.seed).mean(axis=1)
        return {
            "metric": per_seed[0].name,
            "family": per_seed[0].family,
            **with_interval("pair_spearman", spearman(scores[:, 0], scores[:, 1:]).mean(), draws),
            "credit_shift": np.abs(credits[:, 1:] - credits[:, :1]).mean(),
            "ranking_spearman": spearman(f1[:, 0], f1[:, 1:]).min() if len(f1) > 1 else np.nan,
            "f1_shift": np.ptp(f1, axis=1).max(),
            "same_best": bool((f1.round(12) == f1.round(12).max(axis=0)).all(axis=1).any()),
            "seeds": len(metrics),
            "pairs": len(scores),
        }

    def _f1(self, metric: Metric) -> list[float]:
        ledgers = (assign(c.gold, c.system, metric, self.protocol) for c in self.comparisons)
        return [
            ledger_measures(ledger, comparison.counted, "micro")["f1"].value
            for ledger, comparison in zip(ledgers, self.comparisons, strict=True)
        ]
