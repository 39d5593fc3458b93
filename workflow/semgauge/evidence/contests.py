"""Each kind of set, as tests that give every metric a value and its bootstrap draws."""

import logging
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.arrays import Floats
from semgauge.errors import InputError
from semgauge.evidence.gaming import STRATEGIES, Gaming, gains
from semgauge.evidence.pairings import Turn
from semgauge.ontology.model import Ontology
from semgauge.robustness.contest import mean_by_group
from semgauge.robustness.near_miss import NearMisses
from semgauge.robustness.ratings import RatedPairs, spearman, spearman_draws
from semgauge.robustness.relatives import draw_relatives
from semgauge.similarity.metric import Metric

log = logging.getLogger(__name__)

MAX_NEAR_MISSES = 5_000  # a seeded sample of any more
_SIBLINGS_PER_TERM = 5


class Outcome(NamedTuple):
    test: str
    values: Floats  # by metric
    draws: Floats  # by resample and metric
    size: int  # of near misses, pairs or groups


class Field(NamedTuple):
    ontology: Ontology
    metrics: Sequence[Metric]
    resamples: int
    seed: int


def near_misses(field: Field, turns: Sequence[Turn]) -> list[Outcome]:
    found = [NearMisses.find(field.ontology, gold, others) for gold, others in turns]
    share = MAX_NEAR_MISSES / max(sum(len(one.table) for one in found), 1)
    rng = np.random.default_rng(field.seed)
    found = [one.only(np.flatnonzero(rng.random(len(one.table)) < share)) for one in found]
    found = [one for one in found if len(one.table)]
    if not found:
        raise InputError("The annotators never differ on a live term: there is no near miss.")
    wins = np.vstack([np.column_stack([one.wins(m) for m in field.metrics]) for one in found])
    groups = pd.concat([one.table["group"] for one in found])
    usable = ~np.isnan(wins).any(axis=1)
    log.info("%d near misses have no decoy and are left out", np.sum(~usable))
    if groups[usable].nunique() < 2:
        raise InputError("The near misses are in fewer than two groups: nothing to test.")
    means = mean_by_group(wins[usable], groups[usable], field.resamples, field.seed)
    return [Outcome("near_miss", *means, int(usable.sum()))]


def gaming(field: Field, turns: Sequence[Turn]) -> list[Outcome]:
    systems = Gaming(field.ontology, turns, field.seed)
    sums = np.stack([systems.sums(metric) for metric in field.metrics], axis=1)
    values, draws = gains(sums, field.resamples, field.seed)
    return [
        Outcome(cheat, values[..., n], draws[..., n], len(sums))
        for n, cheat in enumerate(STRATEGIES[1:])
    ]


def ratings(field: Field, table: pd.DataFrame) -> list[Outcome]:
    pairs = RatedPairs(field.ontology, table)
    rating = pairs.rating[pairs.differ]
    scores = np.column_stack([pairs.closeness(metric) for metric in field.metrics])[pairs.differ]
    draws = spearman_draws(rating, scores, field.resamples, field.seed)
    return [Outcome("ratings", spearman(rating, scores), draws, len(rating))]


def opposites(field: Field, table: pd.DataFrame) -> list[Outcome]:
    """The mean credit of the pairs, and of their terms with other siblings."""
    ontology = field.ontology
    written = table[["term1", "term2"]].to_numpy().ravel()
    pairs = ontology.indices(ontology.resolve(term).term for term in written).reshape(-1, 2)
    usable = (pairs >= 0).all(axis=1) & (pairs[:, 0] != pairs[:, 1])
    if usable.sum() < 2:
        raise InputError("Fewer than two pairs of opposites are live terms. Check the ontology.")
    if not usable.all():
        log.warning("Left out %d pairs that are not two live terms", np.sum(~usable))
    pairs = pairs[usable]
    terms = np.repeat(pairs.ravel(), _SIBLINGS_PER_TERM)
    others = draw_relatives(ontology, terms, np.random.default_rng(field.seed))["sibling"]
    listed = np.vstack([pairs, pairs[:, ::-1]]) @ [len(ontology.terms), 1]
    kept = (others != terms) & ~np.isin(terms * len(ontology.terms) + others, listed)
    outcomes = []
    for test, a, b, groups in (
        ("opposites", pairs[:, 0], pairs[:, 1], np.arange(len(pairs))),
        ("siblings", terms[kept], others[kept], np.flatnonzero(kept) // (2 * _SIBLINGS_PER_TERM)),
    ):
        if len(a):
            credit = np.column_stack([metric.credit(a, b) for metric in field.metrics])
            means = mean_by_group(credit, pd.Series(groups), field.resamples, field.seed)
            outcomes.append(Outcome(test, *means, len(a)))
    return outcomes
