"""Does an expert's disagreeing term get more credit than an unrelated one?"""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from semgauge.arrays import Bools, Floats, Ints, run_starts
from semgauge.metric_tests.bootstrap import mean_by_group, tied_with_best, with_interval
from semgauge.metric_tests.contestants import Contestant
from semgauge.metric_tests.halves import with_halves
from semgauge.metric_tests.leads import Outcome
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.similarity.metric import Metric

log = logging.getLogger(__name__)

SOURCE = "near misses"
MAX_DECOYS = 1_000  # fixes a share to 0.02, and keeps time linear in the annotations


@dataclass(frozen=True, eq=False)
class NearMisses:
    table: pd.DataFrame  # the item, term and group of each
    own_terms: pd.DataFrame  # `row` of that table, and each gold `term` of its item
    decoy_terms: Ints  # the gold terms of the items that can be decoys, item after item
    decoy_starts: Ints
    decoy_groups: pd.Index

    @classmethod
    def find(
        cls, truth: pd.DataFrame, curators: Iterable[pd.DataFrame], notices: list[Notice]
    ) -> "NearMisses":
        """From tables of live terms: each (item, term) that a curator wrote and gold lacks."""
        groups = truth.drop_duplicates("item").set_index("item")["group"]
        written = pd.concat([truth[:0], *curators])[["item", "term"]].drop_duplicates()
        truth = truth[["item", "term"]].drop_duplicates()
        if count := int((~(is_known := written["item"].isin(groups.index))).sum()):
            notices.append(Notice.of(Code.NO_GOLD_TERM, SOURCE, count))
        merged = written[is_known].merge(truth, how="left", indicator=True)
        missed = merged[merged["_merge"] == "left_only"]
        table = missed[["item", "term"]].sort_values(["item", "term"], ignore_index=True)

        candidates = truth["item"].drop_duplicates()
        if len(candidates) > MAX_DECOYS:
            notices.append(Notice.of(Code.SAMPLED, SOURCE, unit="decoys", number=len(candidates)))
            candidates = candidates.sample(MAX_DECOYS, random_state=0)
        decoys = truth[truth["item"].isin(candidates)]
        codes, items = pd.factorize(decoys["item"])
        return cls(
            table.assign(group=table["item"].map(groups)),
            table[["item"]].reset_index(names="row").merge(truth)[["row", "term"]],
            decoys["term"].to_numpy(),
            run_starts(codes),
            items.map(groups),
        )

    def only(self, rows: Ints) -> "NearMisses":
        """These rows of the table, in ascending order."""
        own = self.own_terms[self.own_terms["row"].isin(rows)]
        return replace(
            self,
            table=self.table.iloc[rows].reset_index(drop=True),
            own_terms=own.assign(row=np.searchsorted(rows, own["row"])),
        )

    def wins(self, metric: Metric) -> Floats:
        """Per near miss, the share of decoys that score below its own item; ties count half.

        An item scores the closeness of its nearest gold term. Decoys are the items of other groups
        whose gold lacks the term; with none, the share is NaN.
        """

        def closeness(a: Ints, b: Ints) -> Floats:
            # Rounded, so that values equal on paper tie whatever order they were summed in.
            return metric.closeness(a, b).round(12)

        owners, terms = self.own_terms.to_numpy(dtype=np.int64).T
        to_own = closeness(self.table["term"].to_numpy()[owners], terms)
        own = np.maximum.reduceat(to_own, run_starts(owners))
        distinct, spread = np.unique(self.decoy_terms, return_inverse=True)
        wins = np.full(len(self.table), np.nan)
        for term, rows in self._with_decoys():
            to_each = closeness(np.full(len(distinct), term), distinct)[spread]
            scores = np.maximum.reduceat(to_each, self.decoy_starts)
            for row, decoys in rows:
                rivals = scores[decoys]
                wins[row] = (np.mean(rivals < own[row]) + np.mean(rivals <= own[row])) / 2
        return wins

    def chance(self) -> float:
        """The AUC that random scores would get.

        The best of more draws is higher, so it is above 0.5 if curators miss more often on items
        with more gold terms.
        """
        sizes = np.diff(self.decoy_starts, append=len(self.decoy_terms))
        terms, of_row = self.own_terms["term"].to_numpy(), self.own_terms.groupby("row").indices
        shares = []
        for _, rows in self._with_decoys():
            for row, decoys in rows:
                own = terms[of_row[row]]
                shared = np.add.reduceat(np.isin(self.decoy_terms, own), self.decoy_starts)
                share = (len(own) - shared / 2) / (len(own) + sizes - shared)
                shares.append(share[decoys].mean())
        return float(np.mean(shares))

    def _with_decoys(self) -> Iterator[tuple[int, list[tuple[int, Bools]]]]:
        """Per term, the rows of its near misses that have decoys, and which items those are."""
        codes = pd.factorize(np.concatenate([self.table["group"], self.decoy_groups]))[0]
        own_groups, groups = np.split(codes, [len(self.table)])
        for term, own in self.table.groupby("term").indices.items():
            lacks_term = ~np.logical_or.reduceat(self.decoy_terms == term, self.decoy_starts)
            rows = ((row, lacks_term & (groups != own_groups[row])) for row in own)
            yield term, [(row, decoys) for row, decoys in rows if decoys.any()]


def near_miss_table(
    near_misses: NearMisses,
    contestants: Iterable[Contestant],
    resamples: int,
    seed: int,
    notices: list[Notice],
) -> pd.DataFrame:
    """Each contestant's AUC and its lead over the best classical metric; empty with no near misses.

    Where groups are numbered, the odd and the even ones are also given apart: `fused` was designed
    on the odd-numbered characters of the published gold standard.
    """
    rows, columns = [], []
    for contestant in contestants:
        rows.append((contestant.name, contestant.family))
        columns.append(near_misses.wins(contestant.metric))
    table, wins = pd.DataFrame(rows, columns=["metric", "family"]), np.column_stack(columns)
    usable = ~np.isnan(wins).any(axis=1)
    groups = near_misses.table["group"].astype(str)
    if not usable.all():
        notices.append(Notice.of(Code.NO_DECOY, SOURCE, int(np.sum(~usable))))
    if groups[usable].nunique() < 2:
        log.warning("The curators have near misses in fewer than two groups: nothing to test")
        return table[:0].reindex(
            columns=["metric", "family", "auc", "auc_low", "auc_high", "chance"]
        )

    subsets = {"": usable}
    odd = groups.str.contains(r"[13579]$").to_numpy()
    if groups.str.isdigit().all() and (usable & odd).any() and (usable & ~odd).any():
        subsets |= {"_odd": usable & odd, "_even": usable & ~odd}
    for suffix, subset in subsets.items():
        auc, draws = mean_by_group(wins[subset], groups[subset], resamples, seed)
        table = table.assign(**with_interval(f"auc{suffix}", auc, draws))
        if not suffix:
            table["tied_with_best"] = tied_with_best(auc, draws)
            table["chance"] = near_misses.chance()
        if classical := np.flatnonzero(table["family"] == "classical").tolist():
            outcome = Outcome("near_miss", auc, draws, int(subset.sum()))
            best = outcome.best_of(classical)
            table = table.assign(**with_interval(f"lead{suffix}", *outcome.lead_over(best)))
            table[f"best_classical{suffix}"] = table["metric"][best]
        table[f"near_misses{suffix}"] = subset.sum()
    wins, groups = wins[usable], groups[usable]
    table = with_halves(
        table, groups, lambda half: mean_by_group(wins[half], groups[half], resamples, seed)
    )
    return table.sort_values("auc", ascending=False, kind="stable", ignore_index=True)
