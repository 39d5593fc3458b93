"""Best matches within listed pairs of a query and a target."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.arrays import Floats, Ints, expand_ranges, run_starts
from semgauge.errors import InputError
from semgauge.inference.measure import ratio
from semgauge.io.progress import progress
from semgauge.retrieval.all_pairs import averaged
from semgauge.retrieval.term_sets import TermSets, owners_of, sizes_of
from semgauge.scoring.tally import Pairs, Tally, best_match
from semgauge.similarity.metric import Metric

MAX_TERM_PAIRS = 10_000_000  # of one query with one target
_TERM_PAIRS_AT_ONCE = 2_000_000

Compare = Callable[[Ints, Ints], Floats]


class _Batch(NamedTuple):
    """Some of the listed pairs, with each term of the query beside each term of the target."""

    listed: Ints
    pairs: Pairs  # a query is the predicted side
    of_queries: Ints  # the terms that `pairs` numbers
    of_targets: Ints
    distinct: tuple[Ints, Ints]
    spread: Ints

    def values(self, compare: Compare) -> Floats:
        return compare(*self.distinct)[self.spread]


def _batches(queries: TermSets, targets: TermSets, listed: Ints) -> Iterator[_Batch]:
    """`listed` has a row for each pair: its query and its target."""
    work = sizes_of(queries)[listed[:, 0]] * sizes_of(targets)[listed[:, 1]]
    if work.max(initial=0) > MAX_TERM_PAIRS:
        raise InputError(
            f"A query and a target make {work.max():,} pairs of terms, and the limit is "
            f"{MAX_TERM_PAIRS:,}. Check that the right column was taken for the item."
        )
    cuts = run_starts(np.cumsum(work) // _TERM_PAIRS_AT_ONCE)[1:]
    for rows in progress("matching", np.split(np.arange(len(listed)), cuts)):
        own, other = queries[listed[rows, 0]], targets[listed[rows, 1]]
        units = owners_of(own)
        left, right = expand_ranges(other.indptr[units], other.indptr[units + 1])
        keys = own.indices[left].astype(np.int64) * own.shape[1] + other.indices[right]
        spread, distinct = pd.factorize(keys)
        pairs = Pairs(right, left, owners_of(other), units, len(rows))
        yield _Batch(
            rows, pairs, own.indices, other.indices, np.divmod(distinct, own.shape[1]), spread
        )


def tallies(
    queries: TermSets, targets: TermSets, listed: Ints, compares: Sequence[Compare]
) -> Tally:
    """By pair and way to compare: the sums of best matches, with the target for gold."""
    sums = np.empty((len(Tally._fields), len(listed), len(compares)))
    for batch in _batches(queries, targets, listed):
        for column, compare in enumerate(compares):
            sums[:, batch.listed, column] = best_match(batch.values(compare), batch.pairs)
    return Tally(*sums)


def listed_scores(
    queries: TermSets, targets: TermSets, listed: Ints, metrics: Sequence[Metric]
) -> Floats:
    """By pair and metric, the best-match average."""
    sums = tallies(queries, targets, listed, [metric.likeness for metric in metrics])
    return averaged(ratio(sums.earned, sums.predicted), ratio(sums.recovered, sums.gold))


def best_matches(
    queries: TermSets, targets: TermSets, listed: Ints, metric: Metric
) -> pd.DataFrame:
    """Each `term` of each `side` of each `pair`, with its best match on the other side."""
    tables = []
    for batch in _batches(queries, targets, listed):
        pairs, values = batch.pairs, batch.values(metric.likeness).round(12)
        own, other = batch.of_queries[pairs.predicted], batch.of_targets[pairs.gold]
        of_pair = batch.listed[pairs.predicted_units[pairs.predicted]]
        for side, places, terms, matches in (
            ("query", pairs.predicted, own, other),
            ("target", pairs.gold, other, own),
        ):
            # Under Resnik a term ties with all that lie below it, and is then its own match.
            order = np.lexsort((terms != matches, -values, places))
            best = order[run_starts(places[order])]
            found = {"term": terms[best], "matched_term": matches[best], "similarity": values[best]}
            tables.append(pd.DataFrame({"pair": of_pair[best], "side": side, **found}))
    return pd.concat(tables).sort_values(
        ["pair", "side", "similarity", "term"], ascending=[True, True, False, True]
    )
