"""What a system gains by answering with general terms, or by padding its answers with them."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from semgauge.arrays import Floats
from semgauge.errors import InputError
from semgauge.metric_tests.bootstrap import resampled_totals
from semgauge.metric_tests.turns import Turn
from semgauge.ontology.model import IS_A, Ontology
from semgauge.scoring.tally import Pairs, Tally, best_match
from semgauge.similarity.metric import Metric

STRATEGIES = ("honest", "general_terms", "padding")
_MAX_ANSWERS = 1_000  # of one annotator to one item; a seeded sample of any more


class Gaming:
    """Each annotator is scored as a system: as it is, one level up, and with its parents added."""

    def __init__(self, ontology: Ontology, turns: Iterable[Turn], seed: int) -> None:
        truths: list[pd.DataFrame] = []
        answers = []
        for gold, others in turns:
            truth = gold.drop_duplicates()
            for other in others:
                own = other[["item", "term"]].drop_duplicates().assign(pair=len(truths))
                answers.append(own[own["item"].isin(truth["item"])])
                truths.append(truth.assign(pair=len(truths)))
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
        self._numbered = list(map(self._as_pairs, self._pairs))

    def _as_pairs(self, table: pd.DataFrame) -> Pairs:
        """With the groups for units."""
        groups, rows, units = self._groups.get_indexer(table["group"]), [], []
        for side in ("gold", "term"):
            rows.append(table.groupby(["pair", "item", side]).ngroup().to_numpy())
            units.append(groups[np.unique(rows[-1], return_index=True)[1]])
        return Pairs(rows[0], rows[1], units[0], units[1], len(self._groups))

    def sums(self, metric: Metric) -> Floats:
        """By group and strategy, a Tally."""
        tallies = (
            best_match(metric.credit(table["term"].to_numpy(), table["gold"].to_numpy()), pairs)
            for table, pairs in zip(self._pairs, self._numbered, strict=True)
        )
        return np.stack(list(map(np.column_stack, tallies)), axis=1)


def gains(sums: Floats, resamples: int, seed: int) -> tuple[Floats, Floats]:
    """Each cheat's F1 less the honest one, and its draws when whole groups are resampled."""

    def gain(totals: Floats) -> Floats:
        f1 = Tally._make(np.moveaxis(totals, -1, 0)).f1
        return f1[..., 1:] - f1[..., :1]

    return gain(sums.sum(axis=0)), gain(resampled_totals(sums, resamples, seed))
