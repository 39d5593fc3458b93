"""What a system gains by answering with general terms, or by padding its answers with them."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from semgauge.arrays import Floats, run_starts
from semgauge.errors import InputError
from semgauge.inference.measure import harmonic_mean, ratio
from semgauge.metric_tests.bootstrap import resampled_totals
from semgauge.metric_tests.near_miss import live_terms
from semgauge.metric_tests.turns import Turn
from semgauge.ontology.model import IS_A, Ontology
from semgauge.similarity.metric import Metric

STRATEGIES = ("honest", "general_terms", "padding")
_MAX_ANSWERS = 1_000  # of one annotator to one item; a seeded sample of any more


class Gaming:
    """Each annotator is scored as a system: as it is, one level up, and with its parents added."""

    def __init__(self, ontology: Ontology, turns: Iterable[Turn], seed: int) -> None:
        truths: list[pd.DataFrame] = []
        answers = []
        for gold, others in turns:
            truth = live_terms(ontology, gold)
            for other in others:
                own = live_terms(ontology, other).assign(pair=len(truths))
                answers.append(own[own["item"].isin(truth["item"])])
                truths.append(truth.assign(pair=len(truths), group=truth["item"].map(gold.groups)))
        honest = pd.concat(answers)
        units = honest[["pair", "item"]].drop_duplicates()
        if units.empty:
            raise InputError("No two annotators gave live terms for one item. Check the ontology.")
        units = units.sample(min(len(units), _MAX_ANSWERS), random_state=seed)
        honest = honest.merge(units)
        child, parent = ontology.edge_indices([IS_A])
        above = honest.merge(pd.DataFrame({"term": child, "parent": parent}), how="left")
        general = above.assign(term=above["parent"].fillna(above["term"]).astype(int))[
            honest.columns
        ]
        wanted = pd.concat(truths).rename(columns={"term": "gold"})
        self._pairs = [
            given.drop_duplicates().merge(wanted)
            for given in (honest, general, pd.concat([honest, general]))
        ]
        self._groups = pd.Index(self._pairs[0]["group"].unique())
        self._sides = [
            [self._runs(pairs, side) for side in ("term", "gold")] for pairs in self._pairs
        ]

    def _runs(self, pairs: pd.DataFrame, side: str) -> tuple[np.ndarray, ...]:
        """The pairs in the order of one side's annotations, where each begins, and its group."""
        owners = pairs.groupby(["pair", "item", side]).ngroup().to_numpy()
        order = np.argsort(owners, kind="stable")
        starts = run_starts(owners[order])
        return order, starts, self._groups.get_indexer(pairs["group"].to_numpy()[order[starts]])

    def sums(self, metric: Metric) -> Floats:
        """By group, strategy and side: the credit earned, and the number of annotations."""
        sums = np.empty((len(self._groups), len(STRATEGIES), 2, 2))
        for strategy, (pairs, sides) in enumerate(zip(self._pairs, self._sides, strict=True)):
            credit = metric.credit(pairs["term"].to_numpy(), pairs["gold"].to_numpy())
            for side, (order, starts, groups) in enumerate(sides):
                best = np.maximum.reduceat(credit[order], starts)
                sums[:, strategy, side] = np.column_stack(
                    [np.bincount(groups, best), np.bincount(groups)]
                )
        return sums


def gains(sums: Floats, resamples: int, seed: int) -> tuple[Floats, Floats]:
    """Each cheat's F1 less the honest one, and its draws when whole groups are resampled."""

    def gain(totals: Floats) -> Floats:
        shares = ratio(totals[..., 0], totals[..., 1])
        f1 = harmonic_mean(shares[..., 0], shares[..., 1])
        return f1[..., 1:] - f1[..., :1]

    return gain(sums.sum(axis=0)), gain(resampled_totals(sums, resamples, seed))
