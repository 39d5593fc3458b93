"""The test `usefulness`: does F1 order annotators as the targets found from their terms do?"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.arrays import Floats, Ints
from semgauge.inference.measure import ratio, sum_by
from semgauge.metric_tests.bootstrap import resampled_totals
from semgauge.metric_tests.leads import Entrant, Outcome
from semgauge.metric_tests.outcomes import Trial
from semgauge.metric_tests.uses.cases import Cases
from semgauge.metric_tests.uses.rankers import HIERARCHICAL, RANKERS
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.retrieval.listed_pairs import tallies
from semgauge.retrieval.ranks import reciprocal_ranks
from semgauge.retrieval.term_sets import TermSets, sizes_of, with_ancestors
from semgauge.scoring.ancestors import are_roots
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.tally import Tally

ANCESTORS = Entrant("ancestors", "closure")  # F1 as under --ancestors
TESTS = ["usefulness", *(f"usefulness_{name}" for name in RANKERS)]
_RESAMPLES_AT_ONCE = 2_000


class Scores(NamedTuple):
    """By annotator, and then by contestant or by ranker."""

    f1: Floats
    mrr: Floats

    @classmethod
    def of(cls, totals: Floats) -> "Scores":
        """From `_sums`, added up over targets."""
        tally, ranks, size = np.split(totals, [-len(RANKERS) - 1, -1], axis=1)
        f1 = Tally._make(tally.reshape(len(totals), -1, len(Tally._fields)).transpose(2, 0, 1)).f1
        return cls(f1.round(12), (ranks / size).round(12))

    def taus(self, counts: Floats | Ints) -> Floats:
        """By test and contestant. The first test goes by the hierarchical rankers' mean."""
        served = np.column_stack([self.mrr[:, : len(HIERARCHICAL)].mean(axis=1), self.mrr])
        return kendall(served, self.f1, counts)


def usefulness(
    trial: Trial, cases: Cases, answers: Iterable[TermSets], *, are_drawn: bool
) -> tuple[list[Outcome], Scores]:
    """The contestants are the metrics, and then ANCESTORS.

    Each of `answers` has a row for each case of one annotator, and then of any others. Cases of
    one target are resampled together. So are the annotators, if they `are_drawn`.
    """
    sums = np.concatenate([_sums(trial, cases, batch) for batch in answers], axis=1)
    count = sums.shape[1]
    rng, once = np.random.default_rng([trial.seed, count]), np.ones(count)
    draws = np.array(
        [
            Scores.of(totals).taus(rng.multinomial(count, once / count) if are_drawn else once)
            for done in range(0, trial.resamples, _RESAMPLES_AT_ONCE)
            for totals in resampled_totals(
                sums, min(_RESAMPLES_AT_ONCE, trial.resamples - done), trial.seed + done
            )
        ]
    )
    whole = Scores.of(sums.sum(axis=0))
    if not np.ptp(np.hstack(whole), axis=0).all():
        trial.notices.append(Notice.of(Code.ANNOTATORS_TIE, TESTS[0]))
    taus = whole.taus(once)
    return [Outcome(test, taus[n], draws[:, n], count) for n, test in enumerate(TESTS)], whole


def _sums(trial: Trial, cases: Cases, answers: TermSets) -> Floats:
    """By target and annotator: each contestant's Tally, each ranker's reciprocal rank, and 1."""
    context, count = trial.codebook.context, answers.shape[0] // len(cases.names)
    case = np.tile(np.arange(len(cases.names)), count)
    listed = np.column_stack([np.arange(len(case)), case])
    by_metric = tallies(answers, cases.written, listed, [metric.credit for metric in trial.metrics])
    by_closure = _of_closures(trial.codebook, answers, cases.written[case])
    credit = np.stack(list(map(np.column_stack, zip(by_metric, by_closure, strict=True))), axis=-1)
    live, right = answers[:, : context.size], cases.answers[case]
    found = [
        reciprocal_ranks(rank(context, live, cases.targets), right) for rank in RANKERS.values()
    ]
    sums = np.column_stack([credit.reshape(len(case), -1), *found, np.ones(len(case))])
    groups, targets = pd.factorize(cases.answers)
    return sum_by(groups, sums.reshape(count, len(groups), -1).swapaxes(0, 1), len(targets))


def kendall(rows: Floats, columns: Floats, counts: Floats | Ints) -> Floats:
    """Tau-b of each column of the one with each of the other; 0 if either is constant.

    `counts` says how often each observation was drawn.
    """
    drawn = np.flatnonzero(counts)
    first, second = (drawn[side] for side in np.triu_indices(len(drawn), 1))
    weights = counts[first] * counts[second]
    one, other = (np.sign(values[first] - values[second]) for values in (rows, columns))
    untied = np.outer(weights @ np.abs(one), weights @ np.abs(other))
    return ratio((one.T * weights) @ other, np.sqrt(untied))


def _of_closures(codebook: Codebook, answers: TermSets, gold: TermSets) -> Tally:
    given, wanted = (with_ancestors(sets, codebook.context.ancestry) for sets in (answers, gold))
    for closed in (given, wanted):
        closed.data[are_roots(closed.indices, codebook)] = 0
        closed.eliminate_zeros()
    shared = given.multiply(wanted).sum(axis=1)
    return Tally(shared, sizes_of(given).astype(float), shared, sizes_of(wanted).astype(float))
