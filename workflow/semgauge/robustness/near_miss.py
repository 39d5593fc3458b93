"""Does an expert's disagreeing term get more credit than an unrelated one?"""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
import pandas as pd

from semgauge.annotations.model import Annotations
from semgauge.arrays import Floats, Ints, run_starts
from semgauge.ontology.model import Ontology
from semgauge.robustness.contest import lead_over, mean_by_group, tied_with_best, with_interval
from semgauge.robustness.scorers import Scorer
from semgauge.similarity.metric import Metric

log = logging.getLogger(__name__)


def live_terms(
    ontology: Ontology, annotations: Annotations, *, per_span: bool = False
) -> pd.DataFrame:
    """Distinct (item, term index), with merged ids mapped and ids that are not live dropped."""
    terms = annotations.frame["term"]
    resolved = {term: ontology.resolve(term).term for term in terms.unique()}
    indices = ontology.indices(terms.map(resolved))
    table = annotations.frame[["item", "spans"] if per_span else ["item"]].assign(term=indices)
    return table[indices >= 0].drop_duplicates().sort_values(["item", "term"], ignore_index=True)


@dataclass(frozen=True, eq=False)
class NearMisses:
    """`table` has the item, group and term of each; the arrays describe the gold standard."""

    table: pd.DataFrame
    gold_terms: Ints  # item after item
    item_starts: Ints
    items: pd.Index
    item_groups: Ints

    @classmethod
    def find(
        cls, ontology: Ontology, gold: Annotations, curators: Iterable[Annotations]
    ) -> "NearMisses":
        """Distinct (item, term) that a curator wrote and that the item's gold terms lack."""
        truth = live_terms(ontology, gold)
        written = pd.concat([truth[:0], *(live_terms(ontology, one) for one in curators)])
        merged = written.drop_duplicates().merge(truth, how="left", indicator=True)
        missed = merged[(merged["_merge"] == "left_only") & merged["item"].isin(truth["item"])]
        table = missed[["item", "term"]].sort_values(["item", "term"], ignore_index=True)
        codes, items = pd.factorize(truth["item"])
        return cls(
            table.assign(group=table["item"].map(gold.groups)),
            truth["term"].to_numpy(),
            run_starts(codes),
            items,
            pd.factorize(items.map(gold.groups))[0],
        )

    def wins(self, metric: Metric) -> Floats:
        """Per near miss, the share of decoys that score below its own item; ties count half.

        An item scores the closeness of its nearest gold term. Decoys are the items of other groups
        whose gold lacks the term; with none, the share is NaN.
        """
        distinct, spread = np.unique(self.gold_terms, return_inverse=True)
        wins = np.full(len(self.table), np.nan)
        for term, contests in self._contests():
            closeness = metric.closeness(np.full(len(distinct), term), distinct)
            # Rounded, so that values equal on paper tie whatever order they were summed in.
            scores = np.maximum.reduceat(closeness.round(12)[spread], self.item_starts)
            for row, item, decoys in contests:
                wins[row] = (
                    np.mean(scores[decoys] < scores[item]) + np.mean(scores[decoys] <= scores[item])
                ) / 2
        return wins

    def chance(self) -> float:
        """The AUC that random scores would get. It is above 0.5 if curators miss more often on
        items with more gold terms, since the best of more draws is higher."""
        sizes = np.diff(self.item_starts, append=len(self.gold_terms))
        shares = []
        for _, contests in self._contests():
            for _, item, decoys in contests:
                own = self.gold_terms[self.item_starts[item] :][: sizes[item]]
                shared = np.add.reduceat(np.isin(self.gold_terms, own), self.item_starts)[decoys]
                shares.append(
                    np.mean((len(own) - shared / 2) / (len(own) + sizes[decoys] - shared))
                )
        return float(np.mean(shares))

    def _contests(self) -> Iterator[tuple[int, list[tuple[int, int, Ints]]]]:
        """Per term, its near misses that have decoys: the row, its own item and the decoys."""
        own_items = self.items.get_indexer(self.table["item"])
        for term, rows in self.table.groupby("term").indices.items():
            lacks_term = ~np.logical_or.reduceat(self.gold_terms == term, self.item_starts)
            others = (self.item_groups != self.item_groups[item] for item in own_items[rows])
            decoys = (np.flatnonzero(lacks_term & other) for other in others)
            yield term, [c for c in zip(rows, own_items[rows], decoys, strict=True) if len(c[2])]


def near_miss_table(
    near_misses: NearMisses, scorers: Iterable[Scorer], resamples: int, seed: int
) -> pd.DataFrame:
    """Each scorer's AUC and its lead over the best classical metric; empty with no near misses.

    Where groups are numbered, the odd and the even ones are also given apart: `fused` was designed
    on the odd-numbered characters of the published gold standard.
    """
    rows, columns = [], []
    for scorer in scorers:
        rows.append((scorer.name, scorer.family))
        columns.append(near_misses.wins(scorer.metric))
    table, wins = pd.DataFrame(rows, columns=["metric", "family"]), np.column_stack(columns)
    usable = ~np.isnan(wins).any(axis=1)
    groups = near_misses.table["group"].astype(str)
    if not usable.all():
        log.warning("%d near misses have no decoy and are left out", np.sum(~usable))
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
        if (classical := table["family"] == "classical").any():
            best, *lead = lead_over(classical, auc, draws)
            table = table.assign(**with_interval(f"lead{suffix}", *lead))
            table[f"best_classical{suffix}"] = table["metric"][best]
        table[f"near_misses{suffix}"] = subset.sum()
    return table.sort_values("auc", ascending=False, kind="stable", ignore_index=True)
