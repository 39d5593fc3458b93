"""How far pair scores and the systems' ranking move with an embedding's seed."""

from collections.abc import Mapping, Sequence

import numpy as np

from semgauge.annotations.model import Annotations
from semgauge.arrays import Ints
from semgauge.errors import InputError
from semgauge.evaluation.candidates import item_candidates, span_candidates
from semgauge.evaluation.coding import encode
from semgauge.evaluation.scores import point_scores
from semgauge.evaluation.tally import match
from semgauge.ontology.model import Ontology
from semgauge.robustness.contest import with_interval
from semgauge.robustness.ratings import spearman, spearman_draws
from semgauge.robustness.scorers import Scorer
from semgauge.similarity.metric import Metric

MAX_PAIRS = 5_000  # a sample this large fixes a correlation to about 0.01


class Stability:
    """Judged on the pairs of different terms that scoring these systems really looks at."""

    def __init__(
        self, ontology: Ontology, gold: Annotations, systems: Mapping[str, Annotations], seed: int
    ) -> None:
        self.coded, self.seed = encode(ontology, gold, systems, craft=False), seed
        self.matching = "one_to_one" if gold.has_spans else "best"
        find = span_candidates if gold.has_spans else item_candidates
        self.sides = [(s, list(find(self.coded.gold, s))) for s in self.coded.systems.values()]
        pairs = np.empty((0, 2), dtype=np.int64)
        for side, batches in self.sides:
            for batch in batches:
                found = np.column_stack(
                    [self.coded.gold.terms[batch.gold], side.terms[batch.predicted]]
                )
                pairs = np.unique(np.vstack([pairs, np.sort(found, axis=1)]), axis=0)
        pairs = pairs[(pairs[:, 0] < pairs[:, 1]) & (pairs[:, 1] < len(ontology.terms))]
        if len(pairs) < 2:
            raise InputError("The annotators never disagree with gold, so no score can move.")
        self.pairs: Ints = np.random.default_rng(seed).permutation(pairs)[:MAX_PAIRS].T.copy()

    def row(self, per_seed: Sequence[Scorer], resamples: int) -> dict[str, object]:
        """The first scorer has the main seed; the others are compared with it."""
        metrics = [scorer.metric for scorer in per_seed]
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
            "same_best": len(set(f1.argmax(axis=0))) == 1,
            "seeds": len(metrics),
            "pairs": len(scores),
        }

    def _f1(self, metric: Metric) -> list[float]:
        units = len(self.coded.units)
        outcomes = (
            match(self.coded.gold, *side, metric, self.matching, units) for side in self.sides
        )
        return [point_scores(outcome.tally, "micro")["f1"] for outcome in outcomes]
