"""Does a metric order pairs of terms as people do?"""

from collections import Counter
from collections.abc import Iterable
from itertools import product

import numpy as np
import pandas as pd

from semgauge.arrays import Bools, Floats, run_starts
from semgauge.errors import InputError
from semgauge.inference.measure import ratio
from semgauge.metric_tests.bootstrap import tied_with_best, with_interval
from semgauge.metric_tests.contestants import Contestant
from semgauge.metric_tests.halves import with_halves
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.side import NO_TERM
from semgauge.similarity.metric import Metric

MIN_PAIRS = 5
_CELLS_AT_ONCE = 200_000


def spearman(reference: Floats, columns: Floats) -> Floats:
    """The rank correlation of each column with the reference; 0 if either is constant."""
    return _resampled_spearman(reference, columns, np.ones((1, len(reference)))).ravel()


def spearman_draws(reference: Floats, columns: Floats, resamples: int, seed: int) -> Floats:
    rng, size = np.random.default_rng(seed), len(reference)
    batch = max(1, _CELLS_AT_ONCE // size)
    draws = []
    for start in range(0, resamples, batch):
        samples = (rng.integers(size, size=size) for _ in range(min(batch, resamples - start)))
        counts = np.array([np.bincount(rows, minlength=size) for rows in samples], dtype=np.float64)
        draws.append(_resampled_spearman(reference, columns, counts))
    return np.vstack(draws)


def _resampled_spearman(reference: Floats, columns: Floats, counts: Floats) -> Floats:
    """Each row of `counts` says how often each pair was drawn. So no resample needs sorting."""

    def centred_ranks(values: Floats) -> Floats:
        order, level = np.argsort(values), np.unique(values, return_inverse=True)[1]
        tied = np.add.reduceat(counts[:, order], run_starts(level[order]), axis=1)
        ranks: Floats = (np.cumsum(tied, axis=1) - (tied + len(values)) / 2)[:, level]
        return ranks

    ours = centred_ranks(reference)
    weighted, spread = counts * ours, np.einsum("ij,ij,ij->i", counts, ours, ours)
    return np.column_stack(
        [
            ratio(
                np.einsum("ij,ij->i", weighted, own),
                np.sqrt(spread * np.einsum("ij,ij,ij->i", counts, own, own)),
            )
            for own in map(centred_ranks, np.reshape(columns, (len(reference), -1)).T)
        ]
    )


class RatedPairs:
    """The rated pairs that have live terms. A pair of words scores its closest pair of senses."""

    def __init__(self, codebook: Codebook, ratings: pd.DataFrame, notices: list[Notice]) -> None:
        cells = [
            [cell.split("|") for cell in row] for row in ratings[["term1", "term2"]].to_numpy()
        ]
        written = Counter(term for row in cells for cell in row for term in cell)
        index = codebook.decide("ratings", written, notices)
        senses = [[{index[term] for term in cell} - {NO_TERM} for cell in row] for row in cells]
        live = np.array([all(row) for row in senses], dtype=bool)
        if not live.all():
            notices.append(Notice.of(Code.PAIRS_LEFT_OUT, "ratings", number=int(np.sum(~live))))
        differ = np.array([one != other for one, other in senses], dtype=bool)
        if {"word1", "word2"} <= set(ratings):
            differ |= (
                ratings["word1"].str.casefold() != ratings["word2"].str.casefold()
            ).to_numpy()
        self.rating, self.differ = ratings["rating"].to_numpy()[live], differ[live]
        if self.differ.sum() < MIN_PAIRS or np.ptp(self.rating[self.differ]) == 0:
            raise InputError(
                f"The ratings hold {self.differ.sum()} pairs of different live terms. The test "
                f"needs {MIN_PAIRS} or more, not all rated alike. Check that they are from this "
                "ontology."
            )
        # Whichever term comes first, so that a pair which is rated twice stays in one half.
        names = [" ".join(sorted(codebook.name(t) for one in row for t in one)) for row in senses]
        self.groups = pd.Series(names)[live][self.differ].reset_index(drop=True)
        pairs = [(row, *pair) for row, both in enumerate(senses) for pair in product(*both)]
        rows, self._a, self._b = np.array(pairs).T.copy()
        self._starts = run_starts(rows)

    def closeness(self, metric: Metric) -> Floats:
        return np.maximum.reduceat(metric.closeness(self._a, self._b).round(12), self._starts)


def ratings_table(
    pairs: RatedPairs, contestants: Iterable[Contestant], resamples: int, seed: int
) -> pd.DataFrame:
    """A term paired with itself is left out of `spearman`: even random vectors get that right."""
    rating, differ = pairs.rating, pairs.differ
    rows, columns = [], []
    for contestant in contestants:
        rows.append((contestant.name, contestant.family))
        columns.append(pairs.closeness(contestant.metric))
    scores = np.column_stack(columns)

    def measure(rows: Bools | slice) -> tuple[Floats, Floats]:
        rated, scored = rating[differ][rows], scores[differ][rows]
        return spearman(rated, scored), spearman_draws(rated, scored, resamples, seed)

    estimates, draws = measure(slice(None))
    table = pd.DataFrame(rows, columns=["metric", "family"]).assign(
        **with_interval("spearman", estimates, draws),
        tied_with_best=tied_with_best(estimates, draws),
        chance=0.0,
        pairs=differ.sum(),
        spearman_with_identical=spearman(rating, scores),
        identical_pairs=np.sum(~differ),
    )
    table = with_halves(table, pairs.groups, measure, MIN_PAIRS)
    return table.sort_values("spearman", ascending=False, kind="stable", ignore_index=True)
