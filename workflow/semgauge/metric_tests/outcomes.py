"""Each kind of set, as tests that give every metric a value and its bootstrap draws."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.errors import InputError
from semgauge.metric_tests.bootstrap import mean_by_group
from semgauge.metric_tests.gaming import STRATEGIES, Gaming, gains
from semgauge.metric_tests.leads import Outcome
from semgauge.metric_tests.near_miss import SOURCE, NearMisses
from semgauge.metric_tests.ratings import RatedPairs, spearman, spearman_draws
from semgauge.metric_tests.relatives import draw_relatives
from semgauge.metric_tests.turns import Turn
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.scoring.codebook import Codebook
from semgauge.similarity.metric import Metric

MAX_NEAR_MISSES = 5_000  # a seeded sample of any more
_SIBLINGS_PER_TERM = 5


class Trial(NamedTuple):
    codebook: Codebook
    metrics: Sequence[Metric]
    resamples: int
    seed: int
    notices: list[Notice]


def near_misses(trial: Trial, turns: Sequence[Turn]) -> list[Outcome]:
    found = [NearMisses.find(gold, others, trial.notices) for gold, others in turns]
    if (total := sum(len(one.table) for one in found)) > MAX_NEAR_MISSES:
        trial.notices.append(Notice.of(Code.SAMPLED, SOURCE, unit="near misses", number=total))
    share = MAX_NEAR_MISSES / max(total, 1)
    rng = np.random.default_rng(trial.seed)
    found = [one.only(np.flatnonzero(rng.random(len(one.table)) < share)) for one in found]
    found = [one for one in found if len(one.table)]
    if not found:
        raise InputError("The annotators never differ on a live term: there is no near miss.")
    wins = np.vstack([np.column_stack([one.wins(m) for m in trial.metrics]) for one in found])
    groups = pd.concat([one.table["group"] for one in found])
    usable = ~np.isnan(wins).any(axis=1)
    if not usable.all():
        trial.notices.append(Notice.of(Code.NO_DECOY, SOURCE, int(np.sum(~usable))))
    if groups[usable].nunique() < 2:
        raise InputError("The near misses are in fewer than two groups: nothing to test.")
    means = mean_by_group(wins[usable], groups[usable], trial.resamples, trial.seed)
    return [Outcome("near_miss", *means, int(usable.sum()))]


def gaming(trial: Trial, turns: Sequence[Turn]) -> list[Outcome]:
    systems = Gaming(trial.codebook.ontology, turns, trial.seed)
    sums = np.stack([systems.sums(metric) for metric in trial.metrics], axis=1)
    values, draws = gains(sums, trial.resamples, trial.seed)
    return [
        Outcome(cheat, values[..., n], draws[..., n], len(sums))
        for n, cheat in enumerate(STRATEGIES[1:])
    ]


def ratings(trial: Trial, table: pd.DataFrame) -> list[Outcome]:
    pairs = RatedPairs(trial.codebook, table, trial.notices)
    rating = pairs.rating[pairs.differ]
    scores = np.column_stack([pairs.closeness(metric) for metric in trial.metrics])[pairs.differ]
    draws = spearman_draws(rating, scores, trial.resamples, trial.seed)
    return [Outcome("ratings", spearman(rating, scores), draws, len(rating))]


def opposites(trial: Trial, table: pd.DataFrame) -> list[Outcome]:
    """The mean credit of the pairs, and of their terms with other siblings."""
    ontology = trial.codebook.ontology
    written = table[["term1", "term2"]].to_numpy().ravel()
    index = trial.codebook.decide("opposites", Counter(written), trial.notices)
    pairs = np.array([index[term] for term in written], dtype=np.int64).reshape(-1, 2)
    usable = (pairs >= 0).all(axis=1) & (pairs[:, 0] != pairs[:, 1])
    if usable.sum() < 2:
        raise InputError("Fewer than two pairs of opposites are live terms. Check the ontology.")
    if not usable.all():
        trial.notices.append(
            Notice.of(Code.PAIRS_LEFT_OUT, "opposites", number=int(np.sum(~usable)))
        )
    pairs = pairs[usable]
    terms = np.repeat(pairs.ravel(), _SIBLINGS_PER_TERM)
    others = draw_relatives(ontology, terms, np.random.default_rng(trial.seed))["sibling"]
    listed = np.vstack([pairs, pairs[:, ::-1]]) @ [len(ontology.terms), 1]
    kept = (others != terms) & ~np.isin(terms * len(ontology.terms) + others, listed)
    outcomes = []
    for test, a, b, groups in (
        ("opposites", pairs[:, 0], pairs[:, 1], np.arange(len(pairs))),
        ("siblings", terms[kept], others[kept], np.flatnonzero(kept) // (2 * _SIBLINGS_PER_TERM)),
    ):
        if len(a):
            credit = np.column_stack([metric.credit(a, b) for metric in trial.metrics])
            means = mean_by_group(credit, pd.Series(groups), trial.resamples, trial.seed)
            outcomes.append(Outcome(test, *means, len(a)))
    return outcomes
