"""Does a metric order pairs of terms as people do?"""

import logging
from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy.stats import rankdata

from semgauge.arrays import Floats
from semgauge.errors import InputError, some
from semgauge.evaluation.scores import ratio
from semgauge.ontology.model import Ontology
from semgauge.robustness.contest import tied_with_best, with_interval
from semgauge.robustness.scorers import Scorer

log = logging.getLogger(__name__)

MIN_PAIRS = 5


def spearman(reference: Floats, columns: Floats) -> Floats:
    """The rank correlation of each column with the reference; 0 if either is constant."""
    ranks = rankdata(np.column_stack([reference, columns]), axis=0)
    ranks -= ranks.mean(axis=0)
    lengths = np.linalg.norm(ranks, axis=0)
    return ratio(ranks[:, 0] @ ranks[:, 1:], lengths[0] * lengths[1:])


def spearman_draws(reference: Floats, columns: Floats, resamples: int, seed: int) -> Floats:
    rng = np.random.default_rng(seed)
    samples = (rng.integers(len(reference), size=len(reference)) for _ in range(resamples))
    return np.array([spearman(reference[rows], columns[rows]) for rows in samples])


def ratings_table(
    ontology: Ontology, ratings: pd.DataFrame, scorers: Iterable[Scorer], resamples: int, seed: int
) -> pd.DataFrame:
    """A term paired with itself is left out of `spearman`: even random vectors get that right."""
    written = ratings[["term1", "term2"]].to_numpy()
    indices = ontology.indices(ontology.resolve(term).term for term in written.ravel()).reshape(
        -1, 2
    )
    live = (indices >= 0).all(axis=1)
    if not live.all():
        unknown = some(sorted(set(written[indices < 0])))
        log.warning("Left out %d rated pairs whose ids are not live: %s", np.sum(~live), unknown)
    (a, b), rating = indices[live].T, ratings["rating"].to_numpy()[live]
    differ = a != b
    if differ.sum() < MIN_PAIRS or np.ptp(rating[differ]) == 0:
        raise InputError(
            f"The ratings hold {differ.sum()} pairs of different live terms. The test needs "
            f"{MIN_PAIRS} or more, not all rated alike. Check that they are from this ontology."
        )
    rows, columns = [], []
    for scorer in scorers:
        rows.append((scorer.name, scorer.family))
        columns.append(scorer.metric.closeness(a, b).round(12))
    scores = np.column_stack(columns)
    estimates = spearman(rating[differ], scores[differ])
    draws = spearman_draws(rating[differ], scores[differ], resamples, seed)
    table = pd.DataFrame(rows, columns=["metric", "family"]).assign(
        **with_interval("spearman", estimates, draws),
        tied_with_best=tied_with_best(estimates, draws),
        chance=0.0,
        pairs=differ.sum(),
        spearman_with_identical=spearman(rating, scores),
        identical_pairs=np.sum(~differ),
    )
    return table.sort_values("spearman", ascending=False, kind="stable", ignore_index=True)
