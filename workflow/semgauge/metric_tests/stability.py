"""How far pair scores and the systems' ranking move with an embedding's seed."""

from collections.abc import Sequence
from statistics import fmean

import numpy as np

from semgauge.arrays import Ints
from semgauge.metric_tests.bootstrap import with_interval
from semgauge.metric_tests.contestants import Contestant
from semgauge.metric_tests.ratings import spearman, spearman_draws
from semgauge.scoring.account import Account
from semgauge.scoring.gold_standard import Compared
from semgauge.scoring.ledger import candidates_of
from semgauge.similarity.metric import Metric

MAX_PAIRS = 5_000  # a sample this large fixes a correlation to about 0.01


class Stability:
    """Judged on the pairs of different terms that scoring these systems really looks at."""

    def __init__(self, compared: Compared) -> None:
        self._compared, self._protocol = compared, compared.reference.protocol
        asked, pairs = self._protocol.asked, np.empty((0, 2), dtype=np.int64)
        for comparison in compared.comparisons.values():
            kept = comparison.after_cuts(asked.top, asked.threshold)
            for rows, columns, _ in candidates_of(kept.gold, kept.system, self._protocol):
                found = np.column_stack([kept.gold.terms[rows], kept.system.terms[columns]])
                pairs = np.unique(np.vstack([pairs, np.sort(found, axis=1)]), axis=0)
        live = len(compared.codebook.ontology.terms)
        pairs, self.seed = pairs[(pairs[:, 0] < pairs[:, 1]) & (pairs[:, 1] < live)], asked.seed
        self.pairs: Ints = np.random.default_rng(self.seed).permutation(pairs)[:MAX_PAIRS].T.copy()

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
        """Each system's, as the mean of its runs."""
        f1: dict[str, list[float]] = {}
        for run, comparison in self._compared.comparisons.items():
            account = Account(comparison, self._compared.codebook, metric, self._protocol, False)
            f1.setdefault(run.system, []).append(account.scores["f1"].value)
        return list(map(fmean, f1.values()))
