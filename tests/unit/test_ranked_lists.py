"""MAP and precision at K, beside pytrec_eval and by hand."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
import pytrec_eval

import semgauge
from helpers import TREE, items

OURS, THEIRS = ["map", "precision_at_1", "precision_at_5"], ["map", "P_1", "P_5"]


def measured(gold, system, metric="exact", ontology=None, **options):
    scorer = semgauge.Evaluator(ontology, gold, metric, measure=OURS, **options)
    return scorer.score(system).loc[0, OURS].tolist()


def by_peer(gold, run, names=THEIRS):
    relevant = {item: dict.fromkeys(terms, 1) for item, terms in gold.items()}
    found = pytrec_eval.RelevanceEvaluator(relevant, set(names)).evaluate(run)
    return pd.DataFrame(found).loc[names].mean(axis=1).to_numpy()


@pytest.mark.parametrize("seed", range(5))
def test_beside_pytrec_eval(seed):
    rng, terms = np.random.default_rng(seed), [f"T:{n}" for n in range(12)]

    def some(most):
        return rng.choice(terms, rng.integers(1, most), replace=False).tolist()

    gold = {f"q{n}": some(5) for n in range(20)}
    run = {item: {term: rng.random() for term in some(10)} for item in list(gold)[2:]}
    expected = by_peer(gold, run)  # over the queries that the run answers
    assert measured(gold, run, items="predicted") == pytest.approx(expected)
    assert measured(gold, run) == pytest.approx(expected * 18 / 20)
    assert measured(gold, run, items="predicted", top=5)[0] == pytest.approx(
        by_peer(gold, run, ["map_cut_5"])[0]
    )


def test_ties_earn_the_mean_over_their_orders():
    gold, tied = {"q": ["T:1", "T:2", "T:4", "T:9"]}, ["T:2", "T:3", "T:4", "T:5", "T:6"]
    runs = ({"q": {"T:1": 9.0} | {t: 1.0 * n for n, t in enumerate(o)}} for o in permutations(tied))
    expected = np.mean([by_peer(gold, run) for run in runs], axis=0)
    assert measured(gold, {"q": {"T:1": 9.0} | dict.fromkeys(tied, 1.0)}) == pytest.approx(expected)


def test_a_candidate_earns_what_it_adds():
    """C earns 1/2 of B, then A adds 1/6, and B the last third."""
    run = {"x": {"T:C": 0.9, "T:A": 0.8, "T:B": 0.7}}
    average = 1 / 2 + (1 / 6) * (1 + 1 / 2) / 2 + (1 / 3) * (1 + 2 / 3) / 3
    assert measured(items(x="B"), run, "jaccard", TREE) == pytest.approx([average, 1 / 2, 1 / 5])


def test_with_spans_each_gold_mention_is_a_query_and_nil_keeps_its_place():
    gold = pd.DataFrame({"item": "d", "start": [0, 10], "end": [4, 14], "term": ["T:B", "T:C"]})
    rows = [(0, 4, "NIL", 1), (0, 4, "T:B", 2), (10, 12, "T:C", 1), (20, 24, "T:D", 1)]
    system = pd.DataFrame(rows, columns=["start", "end", "term", "rank"]).assign(item="d")
    assert measured(gold, system, ontology=TREE) == pytest.approx([1 / 2, 1 / 4, 1.5 / 10])


def test_a_system_with_no_ranks_has_none_and_one_with_no_answer_has_0():
    systems = {"ranked": {"x": {"T:B": 0.5}}, "plain": items(x="B"), "silent": items(x="")}
    found = semgauge.evaluate(TREE, items(x="B"), systems, measure="map")
    assert found.systems.set_index("system")["map"].fillna(-1).to_dict() == {
        "ranked": 1,
        "plain": -1,
        "silent": 0,
    }
    assert "not_ranked" in set(found.notices["code"])
