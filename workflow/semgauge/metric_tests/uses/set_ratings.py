"""The test `set_ratings`: does a metric follow the ratings of pairs of items, such as proteins?"""

import numpy as np
import pandas as pd

from semgauge.arrays import Floats, Ints
from semgauge.errors import InputError
from semgauge.inference.measure import ratio, sum_by
from semgauge.metric_tests.leads import Outcome
from semgauge.metric_tests.outcomes import Trial
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.retrieval.collections import Collection
from semgauge.retrieval.listed_pairs import listed_scores

MIN_PAIRS = 20  # the intervals rest on a normal approximation


def set_ratings(trial: Trial, test: str, items: Collection, table: pd.DataFrame) -> Outcome:
    """`table` has `query`, `target` and `rating`. Any further column is one more contestant."""
    ends = table[["query", "target"]].to_numpy()
    pairs = items.rows_of(ends.ravel(), test, trial.notices).reshape(-1, 2)
    is_known, differ = (pairs >= 0).all(axis=1), pairs[:, 0] != pairs[:, 1]
    for left_out, reason in (
        (~is_known, "an item that is unknown or has no terms"),
        (is_known & ~differ, "one item twice"),
    ):
        if number := int(left_out.sum()):
            trial.notices.append(
                Notice.of(Code.ITEM_PAIRS_LEFT_OUT, test, number=number, reason=reason)
            )
    pairs, table = pairs[is_known & differ], table[is_known & differ]
    if len(table) < MIN_PAIRS or table["rating"].nunique() < 2:
        raise InputError(
            f"{test}: {len(table)} of the pairs are of two items that have terms. The test needs "
            f"{MIN_PAIRS} or more, not all rated alike."
        )
    if repeats := len(pairs) - len(np.unique(np.sort(pairs), axis=0)):
        trial.notices.append(Notice.of(Code.RATED_TWICE, test, number=repeats))
    others = table.drop(columns=["query", "target", "rating"]).to_numpy(dtype=float)
    scores = np.column_stack([listed_scores(items.sets, items.sets, pairs, trial.metrics), others])
    found = pearson(table["rating"].to_numpy(), scores, pairs, trial.resamples, trial.seed)
    return Outcome(test, *found, len(pairs))


def pearson(
    rating: Floats, scores: Floats, pairs: Ints, resamples: int, seed: int
) -> tuple[Floats, Floats]:
    """Each column's correlation with the rating, and joint draws of them.

    Pairs that share an item are not independent, yet fall into no groups that could be resampled.
    So the draws are normal on Fisher's scale, with the covariance of any two such pairs included.
    """
    x, y = (
        ratio(values - values.mean(axis=0), np.broadcast_to(values.std(axis=0), values.shape))
        for values in (rating[:, None], scores)
    )
    r = (x * y).mean(axis=0).clip(-1 + 1e-12, 1 - 1e-12)
    influence = (x * y - r * (x**2 + y**2) / 2) / len(pairs) / (1 - r**2)
    # A pair that is listed twice, either way round, is one observation.
    distinct, listed = np.unique(np.sort(pairs), axis=0, return_inverse=True)
    of_pairs = sum_by(listed, influence, len(distinct))
    of_items = sum(sum_by(end, of_pairs, pairs.max() + 1) for end in distinct.T)
    own = of_pairs.T @ of_pairs
    # The shared part is never negative, so no interval is narrower than for independent pairs.
    roots = [_root(own), _root(np.transpose(of_items) @ of_items - 2 * own)]
    noise = np.random.default_rng(seed).normal(size=(resamples, 2 * len(r))) @ np.vstack(roots)
    return r, np.tanh(np.arctanh(r) + noise)


def _root(matrix: Floats) -> Floats:
    """Of a symmetric matrix, less its negative part."""
    values, vectors = np.linalg.eigh(matrix)
    values[values < 1e-12 * values.max()] = 0  # so that equal columns get equal draws
    root: Floats = (vectors * np.sqrt(values)) @ vectors.T
    return root
