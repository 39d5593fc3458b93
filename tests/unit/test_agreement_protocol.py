"""Which answers `agree` compares, and under which rules."""

from itertools import permutations

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import semgauge
from helpers import TREE, items, spans


def alpha_of(one, other, **options):
    return semgauge.agree(TREE, {"a": one, "b": other}, "exact", **options).reliability.iloc[0]


def test_alpha_follows_the_rule_for_boundaries():
    one, other = (
        spans(*((f"d{n}", term, f"0-{end}") for n, term in enumerate("BCDB"))) for end in (10, 5)
    )
    strict, weighted, overlap = (
        alpha_of(one, other, spans=rule) for rule in ("strict", "weighted", "overlap")
    )
    # Of 56 ordered pairs of answers, 4 are alike in term and extent, and 12 more in term alone.
    assert (strict["alpha"], strict["pairwise_f1"]) == (pytest.approx(1 - 56 / 52), 0)
    assert weighted["alpha"] == pytest.approx(1 - 0.5 * 56 / (52 - 12 / 2))
    assert overlap["alpha"] == 1


def rated(terms, **columns):
    return pd.DataFrame({"item": range(len(terms)), "term": [f"T:{t}" for t in terms], **columns})


def test_a_column_that_varies_within_any_annotators_item_chooses_annotations():
    one, other = rated("BCBC", ev="EXP"), rated("BCDD", ev=["EXP", "EXP", "IEA", "IEA"])
    unclear = alpha_of(one, other, where="ev=EXP")
    assert unclear[["alpha", "units", "doubts"]].tolist() == [1, 2, 1]
    # B three times, C three times and nothing twice: 4 of 8 answers differ, and 42 of 56 pairs.
    empty = pytest.approx([1 - (4 / 8) / (42 / 56), 4, 0])
    settled = alpha_of(one, other, column="type=ev", type="EXP")
    assert settled[["alpha", "units", "doubts"]].tolist() == empty
    shown = alpha_of(pd.concat([one, rated("D", ev="IEA")]), other, where="ev=EXP")
    assert shown[["alpha", "units", "doubts"]].tolist() == empty


def test_a_filter_may_choose_annotators():
    table = pd.concat([rated(terms, annotator=terms) for terms in ("BCD", "BCB", "DDD")])
    row = semgauge.agree(TREE, table, "exact", where="annotator=BCD,BCB").reliability.iloc[0]
    assert row.equals(alpha_of(rated("BCD"), rated("BCB")))


def test_item_names_are_aligned_whichever_annotator_is_first():
    spelt = [["001", "002", "003"], ["1", "2", "3"], ["1.txt", "2.txt", "3.txt"]]
    files = [
        rated(terms, item=names) for terms, names in zip(("BCD", "BCD", "BDD"), spelt, strict=True)
    ]
    plain = {str(n): one.assign(item=spelt[1]) for n, one in enumerate(files)}
    expected = semgauge.agree(TREE, plain).reliability["alpha"][0]
    for order in permutations(files):
        found = semgauge.agree(TREE, dict(zip("abc", order, strict=True)))
        assert found.reliability["alpha"][0] == pytest.approx(expected)


@pytest.mark.parametrize(("cell", "doubts"), [("NA", 1), ("", 0)])
def test_na_among_spans_is_an_empty_answer_with_a_doubt(write, cell, doubts):
    marked = "document,start,end,term\n1,0,5,T:B\n"
    one = write("a.csv", marked + f"2,{cell},{cell},{cell}\n")
    row = alpha_of(one, write("b.csv", marked + "2,0,5,T:C\n"))
    assert row[["units", "doubts"]].tolist() == [2, doubts]


@given(*[st.text("ABCDE", min_size=1, max_size=4)] * 2)
def test_two_answers_are_as_far_apart_as_evaluates_f1_says(one, other):
    found = semgauge.agree(TREE, {"a": items(x=one), "b": items(x=other)}, "wang")
    f1 = semgauge.Evaluator(TREE, items(x=one), "wang").score(items(x=other))["f1"][0]
    assert found.items["distance"].sum() == pytest.approx(1 - f1)
