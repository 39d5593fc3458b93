"""Scored, ranked and compound predictions, and agreement: by hand, and by brute force."""

from itertools import permutations

import krippendorff
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import TREE, items, ontology_of
from semgauge import Evaluator, InputError, agree, evaluate

ABOVE = {"A": {*"AR"}, "B": {*"BAR"}, "C": {*"CAR"}, "D": {*"DR"}, "R": {"R"}}
scored = st.dictionaries(
    st.tuples(st.sampled_from("xy"), st.sampled_from("ABCDR")), st.integers(1, 4), min_size=1
)


def records(predictions, role="score"):
    return [{"item": i, "term": f"T:{t}", role: value} for (i, t), value in predictions.items()]


@given(scored, st.sampled_from(["best", "one_to_one"]), st.sampled_from(["micro", "macro"]))
def test_fmax_is_the_best_f1_over_thresholds(predictions, matching, average):
    def at(threshold):
        options = {"matching": matching, "average": average, "threshold": threshold}
        return Evaluator(TREE, items(x="BD", y="C"), **options).score(records(predictions)).iloc[0]

    found = at(None)
    assert found["fmax"] == pytest.approx(max(at(t)["f1"] for t in set(predictions.values())))
    assert at(found["threshold"])["f1"] == pytest.approx(found["fmax"])


@given(st.dictionaries(st.sampled_from("ABCDR"), st.integers(1, 3), min_size=1))
def test_ranks_take_the_expectation_over_the_orders_of_ties(scores):
    credit = {t: len(ABOVE[t] & ABOVE["B"]) / len(ABOVE[t] | ABOVE["B"]) for t in scores}
    orders = [sorted(order, key=scores.get, reverse=True) for order in permutations(scores)]
    expected = [
        np.mean([credit[order[0]] for order in orders]),
        max(credit.values()),
        np.mean([max(credit[t] / n for n, t in enumerate(order, 1)) for order in orders]),
    ]
    found = Evaluator(TREE, items(x="B")).score({"x": {f"T:{t}": s for t, s in scores.items()}})
    assert found.loc[0, ["recall_at_1", "recall_at_5", "mrr"]].tolist() == pytest.approx(expected)


def test_a_nil_candidate_keeps_its_place():
    system = pd.DataFrame({"item": "x", "term": ["NIL", "T:B", "T:D"], "rank": [1, 2, 3]})
    found = Evaluator(TREE, items(x="B"), "exact", top=2).score(system).iloc[0]
    assert found[["recall_at_1", "mrr", "f1"]].tolist() == pytest.approx([0, 0.5, 2 / 3])


def test_a_score_that_is_no_number_is_an_error_only_if_it_is_needed(write):
    system = write("s.tsv", "item\tterm\tscore\nx\tT:B\thigh\n")
    assert "fmax" not in Evaluator(TREE, items(x="B")).score(system)
    with pytest.raises(InputError, match="line 2"):
        Evaluator(TREE, items(x="B"), threshold=0.5).score(system)


def test_a_repeated_prediction_keeps_its_highest_score():
    system = pd.DataFrame({"item": "x", "term": "T:B", "score": [0.2, 0.9]})
    assert Evaluator(TREE, items(x="B"), threshold=0.5).score(system)["f1"][0] == 1


def test_cafa_by_hand():
    # Gold B is B, A and R. Down to 0.3 the system has those and C; above it C, A and R at best.
    system = {"x": {"T:C": 0.8, "T:B": 0.3}}
    found = Evaluator(TREE, items(x="B"), preset="cafa").score(system).iloc[0]
    assert found[["fmax", "smin"]].tolist() == pytest.approx([6 / 7, 1])


def test_fill_keeps_a_parents_own_lower_score():
    system = {"x": {"T:B": 0.8, "T:A": 0.3, "T:D": 0.5}}
    by_max, by_fill = (
        Evaluator(TREE, items(x="B"), preset="cafa", propagate=way).score(system)["fmax"][0]
        for way in ("max", "fill")
    )
    assert (by_max, by_fill) == pytest.approx((1, 6 / 7))


QUALITIES = ontology_of(
    [*((e.child, e.relation, e.parent) for e in TREE.edges), ("Q:1", "Q:0"), ("Q:2", "Q:0")]
)


def statement(entity, quality):
    return pd.DataFrame({"item": ["x"], "entity": [entity], "quality": [quality]})


def compare(gold, system, metric):
    return evaluate(QUALITIES, gold, {"s": system}, metric, slot=["entity", "quality"])


@pytest.mark.parametrize(
    ("entity", "quality", "metric", "credit"),
    [
        ("T:C", "Q:1", "exact", 0),
        ("T:C", "Q:1", "wang", 2.88 / 4.88),
        # Each has 4 * 3 - 1 subsumers, and they share 3 * 2 - 1.
        ("T:C", "Q:2", "jaccard", 5 / 17),
        ("T:C", "null", "jaccard", 0),
    ],
)
def test_a_statements_credit(entity, quality, metric, credit):
    found = compare(
        statement("T:C" if quality == "null" else "T:B", "Q:1"), statement(entity, quality), metric
    )
    assert found.systems["f1"][0] == pytest.approx(credit)


def test_the_slot_that_loses_the_credit_is_named():
    slots = compare(statement("T:B", "Q:1"), statement("T:B", "Q:2"), "jaccard").slots
    assert slots.set_index("slot")["credit"].to_dict() == pytest.approx(
        {"entity": 1, "quality": 1 / 3}
    )


@pytest.mark.parametrize(
    ("expression", "message"),
    [("T:B and (part_of some T:C", "do not balance"), ("(" * 60 + "T:B" + ")" * 60, "50")],
)
def test_a_malformed_expression_is_refused(expression, message):
    with pytest.raises(InputError, match=message):
        compare(statement("T:B", "Q:1"), statement(expression, "Q:1"), "jaccard")


@given(st.integers(0, 1000))
def test_alpha_under_exact_is_nominal_alpha(seed):
    rng = np.random.default_rng(seed)
    codes = np.where(
        rng.random((3, 12)) < 0.6, rng.integers(4, size=12), rng.integers(4, size=(3, 12))
    )
    codes = np.where(rng.random(codes.shape) < 0.2, np.nan, codes)
    codes[:, :2] = 0, 1
    annotators = {
        f"a{n}": {f"i{item}": f"T:{'ABCD'[int(c)]}" for item, c in enumerate(own) if c >= 0}
        for n, own in enumerate(codes)
    }
    found = agree(TREE, annotators, "exact", strict=True).reliability.iloc[0]
    assert found["alpha"] == pytest.approx(
        krippendorff.alpha(codes, level_of_measurement="nominal")
    )
    assert found["alpha_low"] <= found["alpha"] <= found["alpha_high"]


def test_alpha_with_partial_credit_by_hand():
    # B-C is 1/2 apart, and B-D and C-D 3/4. The four answers B, C, D, D make six pairs.
    found = agree(TREE, {"a": items(x="B", y="D"), "b": items(x="C", y="D")})
    assert found.reliability["alpha"][0] == pytest.approx(1 - (0.5 / 2) / ((0.5 + 4 * 0.75) / 6))
    assert (found.reliability["pairwise_f1"][0], found.items["item"].tolist()) == (0.75, ["x"])


def test_alpha_minds_polarity():
    one = pd.DataFrame({"item": list("xyz"), "term": "T:B", "negated": [True, False, False]})
    found = agree(TREE, {"a": one, "b": one.assign(negated=[True, True, False])}, "exact")
    expected = krippendorff.alpha([[1, 0, 0], [1, 1, 0]], level_of_measurement="nominal")
    assert found.reliability["alpha"][0] == pytest.approx(expected)


def test_cafas_weights_by_hand(write):
    # Gold is B, A and R, which weigh 2, 1 and 0. The system has C for B, and C weighs 3.
    weights = write("ia.txt", "T:B\t2\nT:A\t1\nT:C\t3\n")
    found = Evaluator(TREE, items(x="B"), preset="cafa", weights=weights).score({"x": {"T:C": 0.5}})
    assert found.loc[0, ["weighted_fmax", "weighted_smin"]].tolist() == pytest.approx(
        [2 / 7, 13**0.5]
    )


def test_fmaxs_interval_allows_for_its_choice_of_threshold():
    rng = np.random.default_rng(0)
    system = {
        f"i{n}": dict(zip(["T:B", "T:D"], rng.normal([1, 0]), strict=True)) for n in range(40)
    }
    gold = dict.fromkeys(system, "T:B")
    best = evaluate(TREE, gold, {"s": system}, "exact").systems.iloc[0]
    fixed = evaluate(TREE, gold, {"s": system}, "exact", threshold=best["threshold"]).systems.iloc[
        0
    ]
    assert best["fmax_high"] == pytest.approx(fixed["f1_high"])
    assert best["fmax_low"] < fixed["f1_low"] - 0.005
