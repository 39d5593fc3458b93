"""The rows of a search under one metric, with queries and targets by their numbers."""

import numpy as np
import pandas as pd

from semgauge.arrays import Ints
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.retrieval.all_pairs import score_rows
from semgauge.retrieval.collections import Collection
from semgauge.retrieval.listed_pairs import listed_scores
from semgauge.retrieval.ranks import expected_ranks, leading
from semgauge.similarity.metric import Metric


def best_targets(
    queries: Collection,
    targets: Collection,
    metric: Metric,
    top: int,
    name: str,
    notices: list[Notice],
) -> pd.DataFrame:
    found = np.empty((len(queries), top), dtype=np.int64)
    scores, ranks = np.empty((2, *found.shape))
    cuts_a_tie = np.zeros(len(queries), dtype=bool)
    for query, row in enumerate(score_rows(queries.sets, targets.sets, metric, name)):
        best = leading(row, top)
        found[query], scores[query] = best[:top], row[best[:top]]
        cuts_a_tie[query] = len(best) > top
        ranks[query] = expected_ranks(scores[query], row[best])
    if tied := tuple(queries.names[cuts_a_tie]):
        notices.append(Notice.of(Code.TIED_TARGETS_CUT, name, number=len(tied), items=tied))
    columns = {"target": found.ravel(), "score": scores.ravel(), "rank": ranks.ravel()}
    return pd.DataFrame({"query": np.arange(len(queries)).repeat(top), **columns})


def listed_targets(
    queries: Collection,
    targets: Collection,
    metric: Metric,
    listed: Ints,
    name: str,
    *,
    ranked: bool,
) -> pd.DataFrame:
    """A pair with a negative number gets no score. A rank is among all the targets."""
    scores, ranks = np.full((2, len(listed)), np.nan)
    known = np.flatnonzero((listed >= 0).all(axis=1))
    if ranked:
        of_query = pd.Series(known).groupby(listed[known, 0]).indices
        rows = score_rows(queries.sets[list(of_query)], targets.sets, metric, name)
        for places, row in zip(of_query.values(), rows, strict=True):
            own = known[places]
            scores[own] = row[listed[own, 1]]
            ranks[own] = expected_ranks(scores[own], row)
    else:
        scores[known] = listed_scores(queries.sets, targets.sets, listed[known], [metric])[:, 0]
    columns = {"query": listed[:, 0], "target": listed[:, 1], "score": scores, "rank": ranks}
    return pd.DataFrame(columns)
