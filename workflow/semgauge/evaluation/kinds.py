"""The table of matches, each with its kind, and the commonest confusions."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from scipy import sparse

from semgauge.arrays import Ints
from semgauge.evaluation.coding import Coded, Side
from semgauge.evaluation.tally import Outcome
from semgauge.ontology.model import IS_A, PART_OF, Ontology
from semgauge.similarity.ancestry import Ancestry

KINDS = (
    *("exact", "wrong boundary", "too general", "too specific", "sibling", "part or whole"),
    *("unrelated", "spurious", "missed"),
)
CONFUSIONS_PER_SYSTEM = 20


class Relatedness:
    """How two different live terms stand to each other, whichever metric gave the credit."""

    def __init__(self, ontology: Ontology) -> None:
        self.size = len(ontology.terms)
        self.kinds = Ancestry.over(ontology, {IS_A: 1.0})
        self.wholes = Ancestry.over(ontology, {IS_A: 1.0, PART_OF: 1.0})
        edges = ontology.edge_indices([IS_A])
        self.parents = sparse.csr_array((np.ones(len(edges[0])), edges), (self.size, self.size))

    def __call__(self, gold: Ints, predicted: Ints) -> Ints:
        """Positions in KINDS."""
        kinds = np.full(len(gold), KINDS.index("unrelated"))
        live = np.flatnonzero((gold < self.size) & (predicted < self.size))
        g, p = gold[live], predicted[live]
        tests = {
            "too general": self.kinds.subsumes(p, g),
            "too specific": self.kinds.subsumes(g, p),
            "sibling": self.parents[g].multiply(self.parents[p]).sum(axis=1) > 0,
            "part or whole": self.wholes.subsumes(p, g) | self.wholes.subsumes(g, p),
        }
        kinds[live] = np.select(list(tests.values()), list(map(KINDS.index, tests)), kinds[live])
        return kinds


def match_table(
    ontology: Ontology, coded: Coded, outcomes: Mapping[tuple[str, str], Outcome]
) -> pd.DataFrame:
    relatedness = Relatedness(ontology)
    terms = np.array([*coded.terms, ""], dtype=object)  # code -1 is no term
    labels = np.array([ontology.labels.get(term, "") for term in terms], dtype=object)
    units = np.array(coded.units, dtype=object)
    tables = []
    for (metric, name), outcome in outcomes.items():
        system = coded.systems[name]
        rows = _pairs(coded.gold, system, outcome)
        gold, predicted = rows["gold"].to_numpy(), rows["predicted"].to_numpy()
        g, p = np.append(coded.gold.terms, -1)[gold], np.append(system.terms, -1)[predicted]
        plain = {"spurious": g < 0, "missed": p < 0, "exact": (g == p) & (rows["overlap"] == 1)}
        plain["wrong boundary"] = g == p
        kinds = np.select(list(plain.values()), list(map(KINDS.index, plain)), -1)
        kinds[kinds < 0] = relatedness(g[kinds < 0], p[kinds < 0])
        columns = {
            "system": name,
            "metric": metric,
            "item": units[rows["unit"]],
            "kind": np.array(KINDS, dtype=object)[kinds],
            "credit": rows["credit"].to_numpy(),
            "counts_for": rows["counts_for"].to_numpy(),
        }
        for role, side, picked, codes in (
            ("gold", coded.gold, gold, g),
            ("predicted", system, predicted, p),
        ):
            columns |= {f"{role}_term": terms[codes], f"{role}_label": labels[codes]}
            columns[f"{role}_spans"] = np.array([*side.spans, ""], dtype=object)[picked]
            columns[f"{role}_text"] = np.array([*side.text, ""], dtype=object)[picked]
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables, ignore_index=True)


def _pairs(gold: Side, system: Side, outcome: Outcome) -> pd.DataFrame:
    """One row per pair or lone annotation. A pair chosen from both sides appears once."""
    of_gold, of_predicted = outcome.of_gold, outcome.of_predicted
    gold_rows, predicted_rows = np.arange(len(gold.units)), np.arange(len(system.units))
    mutual = np.append(of_predicted.partner, -1)[of_gold.partner] == gold_rows
    from_gold = pd.DataFrame({"unit": gold.units, "gold": gold_rows, **of_gold._asdict()})
    from_gold["counts_for"] = np.where(mutual, "both", "recall")
    from_system = pd.DataFrame(
        {"unit": system.units, "predicted": predicted_rows, **of_predicted._asdict()}
    )
    from_system = from_system.drop(of_gold.partner[mutual]).assign(counts_for="precision")
    rows = pd.concat(
        [
            from_gold.rename(columns={"partner": "predicted"}),
            from_system.rename(columns={"partner": "gold"}),
        ]
    )
    if system.scored_units is not None:
        rows = rows[rows["unit"].isin(system.scored_units)]
    return rows.sort_values("unit", kind="stable")


def commonest_confusions(matches: pd.DataFrame) -> pd.DataFrame:
    """Per system and metric, the pairs of different terms that were matched most often."""
    confused = matches[~matches["kind"].isin(["exact", "wrong boundary", "spurious", "missed"])]
    keys = [
        "system",
        "metric",
        "gold_term",
        "gold_label",
        "predicted_term",
        "predicted_label",
        "kind",
    ]
    counted = confused.groupby(keys, as_index=False)["credit"].agg(count="size", credit="mean")
    counted = counted.sort_values(["system", "metric", "count"], ascending=[True, True, False])
    return counted.groupby(["system", "metric"]).head(CONFUSIONS_PER_SYSTEM).reset_index(drop=True)
