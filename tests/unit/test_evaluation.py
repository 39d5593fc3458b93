from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import bootstrap

from helpers import EXAMPLE, TREE, items, spans
from semgauge import InputError, evaluate, read_annotations
from semgauge.metric_tests.bootstrap import resampled_totals, simultaneous

ABOVE = {"R": "R", "A": "AR", "B": "BAR", "C": "CAR", "D": "DR", "E": "E", "Z": "Z"}


def scores(gold, system, *metrics, **options):
    return evaluate(TREE, gold, {"s": system}, *metrics, resamples=100, **options).systems.iloc[0]


def test_item_scores_by_hand():
    # Item one: B-C earns 1/2, and D-B 1/4. Item two is left out.
    gold, system = items(one="B", two="D"), items(one="CD")
    micro = scores(gold, system)
    assert micro[["precision", "recall", "f1"]].tolist() == pytest.approx([3 / 8, 1 / 4, 0.3])
    assert micro["ser"] == (0.5 + 1 + 1) / 2  # a half-wrong pair, an insertion and a deletion
    assert scores(gold, system, matching="one_to_one")["precision"] == 0.25
    assert scores(gold, system, average="macro")["f1"] == pytest.approx(3 / 7 / 2)


def test_span_scores_by_hand():
    gold = spans(("d", "B", "0-4;6-10"), ("d", "D", "20-30"))
    system = spans(("d", "C", "2-8"), ("d", "D", "30-35"))  # 4 shared of 10; and only touching
    row = scores(gold, system)
    assert row[["precision", "recall", "ser"]].tolist() == pytest.approx([0.1, 0.1, (0.8 + 2) / 2])


def test_craft_rules_pair_greedily_drop_unknown_ids_and_ignore_missing_documents():
    gold = spans(("d", "B", "0-10"), ("d", "B", "8-12"), ("e", "B", "0-1"))
    system = spans(("d", "B", "0-9"), ("d", "B", "0-8"), ("d", "Z", "50-60"))
    assert scores(gold, system, preset="craft")[["precision", "recall"]].tolist() == pytest.approx(
        [0.45, 0.45]
    )
    gold, system = spans(("d", "B", "0-1")), spans(("d", "C", "0-1"))
    shared = 0.65 + 0.65**2
    assert scores(gold, system, preset="craft")["f1"] == pytest.approx(shared / (1 + shared))


mentions = st.sets(
    st.tuples(st.sampled_from("ABCDZ"), st.integers(0, 12), st.integers(1, 6)), max_size=4
)


def as_spans(found):
    return spans(*(("d", term, f"{start}-{start + length}") for term, start, length in found))


@given(mentions, mentions)
def test_span_matching_is_the_best_of_all_matchings(gold, system):
    gold = [*gold | {("B", 3, 3)}]

    def weight(one, other):
        a, b = (set(range(start, start + length)) for _, start, length in (one, other))
        x, y = set(ABOVE[one[0]]), set(ABOVE[other[0]])
        return len(a & b) / len(a | b) * len(x & y) / len(x | y)

    few, many = sorted([gold, list(system)], key=len)
    best = max(sum(map(weight, few, order)) for order in permutations(many))
    assert scores(as_spans(gold), as_spans(system))["recall"] == pytest.approx(
        best / len(gold), abs=1e-8
    )


annotated = st.fixed_dictionaries({name: st.text("ABCD", min_size=1, max_size=3) for name in "xyz"})


@given(
    annotated,
    annotated,
    st.sampled_from(["best", "one_to_one"]),
    st.sampled_from(["micro", "macro"]),
)
def test_properties_of_item_scores(one, other, matching, average):
    options = {"matching": matching, "average": average}
    forward, backward = (
        scores(items(**a), items(**b), **options) for a, b in ((one, other), (other, one))
    )
    assert forward["precision"] == pytest.approx(backward["recall"])
    assert 0 <= forward["exact_f1"] <= forward["f1"] + 1e-12 <= 1 + 1e-9
    reordered = {name: terms[::-1] for name, terms in reversed(other.items())}
    assert scores(items(**one), items(**reordered), **options).equals(forward)
    assert scores(items(**one), items(**one), **options)[["f1", "f1_high", "ser"]].tolist() == [
        1,
        1,
        0,
    ]


def test_each_kind_of_match():
    cases = {
        "exact": "BB", "too general": "BA", "too specific": "AB", "sibling": "BC",
        "part or whole": "BE", "unrelated": "BD",
    }  # fmt: skip
    gold = [(kind, terms[0], "0-5") for kind, terms in cases.items()]
    system = [(kind, terms[1], "0-5") for kind, terms in cases.items()]
    gold += [("wrong boundary", "B", "0-5"), ("missed", "B", "0-5")]
    system += [("wrong boundary", "B", "0-4"), ("spurious", "B", "0-5")]
    evaluation = evaluate(TREE, spans(*gold), {"s": spans(*system)})
    assert evaluation.matches["kind"].tolist() == sorted(
        [*cases, "wrong boundary", "missed", "spurious"]
    )
    assert (evaluation.matches["kind"] == evaluation.matches["item"]).all()
    assert set(evaluation.confusions["kind"]) == {*cases, "missed", "spurious"} - {"exact"}


def test_notices_list_every_decision_and_strict_refuses_them(fish):
    gold = read_annotations(EXAMPLE / "gold.tsv")
    systems = {
        name: read_annotations(EXAMPLE / f"{name}.tsv") for name in ("system_tagger", "curator2")
    }
    notices = evaluate(fish, gold, systems).notices
    assert set(notices["problem"]) == {
        "unknown id",
        "replaced id",
        "alternative id",
        "item left out",
    }
    with pytest.raises(InputError, match="FISH:0000999"):
        evaluate(fish, gold, systems, strict=True)


def test_mismatched_inputs_are_refused():
    with pytest.raises(InputError, match="shares no item"):
        scores(items(one="B"), items(uno="B"))
    with pytest.raises(InputError, match="spans"):
        scores(items(one="B"), spans(("one", "B", "0-1")), level="mention")
    with pytest.raises(InputError, match="Check the ontology"):
        scores(items(one="Z"), items(one="Z"))


def test_intervals_agree_with_scipy_and_differences_are_paired():
    right = np.random.default_rng(0).random(300) < 0.6
    gold = items(**{f"i{n}": "B" for n in range(300)})
    good = {f"i{n}": "B" if hit else "D" for n, hit in enumerate(right)}
    worse = good | {f"i{n}": "D" for n in np.flatnonzero(right)[:12]}
    systems = {"good": items(**good), "copy": items(**good), "worse": items(**worse)}
    evaluation = evaluate(TREE, gold, systems, "exact")
    expected = bootstrap([right], np.mean, method="percentile", rng=0).confidence_interval
    assert evaluation.systems.loc[0, ["f1_low", "f1_high"]].tolist() == pytest.approx(
        list(expected), abs=0.008
    )
    # The intervals overlap widely, but item by item `worse` is never better.
    assert evaluation.systems["f1_high"][2] > evaluation.systems["f1"][0]
    assert evaluation.differences["significant"].tolist() == [False, True, True]


def test_the_correction_holds_false_alarms_near_five_percent():
    rng, alarms = np.random.default_rng(0), 0
    for trial in range(200):
        noise = rng.normal(size=(80, 10))
        *_, p = simultaneous(noise.mean(axis=0), resampled_totals(noise, 200, trial) / 80)
        alarms += (p < 0.05).any()
    assert 3 <= alarms <= 22  # uncorrected, about 80
