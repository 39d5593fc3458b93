"""Kinds of fault that users of other similarity tools have reported, with values worked by hand."""

from math import log

import numpy as np
import pytest

from helpers import TOY, items
from semgauge import InputError, embed, evaluate, explain, read_ontology, score_pairs

LONE_ROOT = "\n[Term]\nid: T:Q\nname: queue\n"


def score(ontology, a, b, metric, **options):
    return score_pairs(ontology, [(f"T:{a}", f"T:{b}")], metric, **options)[metric][0]


@pytest.fixture
def toy_with(write):
    return lambda text: read_ontology(write("changed.obo", text))


def test_an_unknown_id_is_named_and_gets_no_score(toy, caplog):
    assert np.isnan([score(toy, "B", "Z", "jaccard"), score(toy, "Z", "Z", "jaccard")]).all()
    assert "T:Z (unknown)" in caplog.text


def test_a_corpus_does_not_leak_into_jaccard(toy):
    assert score(toy, "B", "C", "jaccard") == score(toy, "B", "C", "jaccard", corpus=["T:D"]) == 0.5


def test_a_score_is_explained(toy):
    text = explain(toy, "T:B", "T:D")
    for part in (
        "jaccard = 0.25",
        "shared ancestors: T:R (root)",
        "1 shared, of 4",
        "random pairs",
    ):
        assert part in text


@pytest.mark.parametrize("metric", ["jaccard", "simgic", "resnik", "lin", "wang"])
def test_terms_under_different_roots_score_zero(toy_with, metric):
    assert score(toy_with(TOY + LONE_ROOT), "B", "Q", metric) == 0


def test_a_term_that_the_corpus_never_uses_is_smoothed(toy):
    corpus = ["T:B", "T:B", "T:D"]  # with one use added each: B 3, C 1, A 5, of 8
    assert score(toy, "C", "C", "lin", corpus=corpus) == 1
    assert score(toy, "B", "C", "lin", corpus=corpus) == pytest.approx(
        2 * log(8 / 5) / (log(8 / 3) + log(8))
    )


@pytest.mark.parametrize(
    ("metric", "a", "b", "expected"),
    [
        ("lin", "B", "C", log(5 / 3) / log(5)),
        ("resnik", "B", "B", log(5)),
        ("resnik", "A", "A", log(5 / 3)),
        ("jiang", "B", "C", 1 / (1 + 2 * log(3))),
        ("simgic", "B", "C", log(5 / 3) / (log(5 / 3) + 2 * log(5))),
        ("wang", "B", "C", 2.88 / 4.88),
    ],
)
def test_formulas(toy, metric, a, b, expected):
    assert score(toy, a, b, metric) == pytest.approx(expected)


def test_a_misspelt_relation_or_metric_is_an_error(toy):
    with pytest.raises(InputError, match="Did you mean 'is_a'"):
        score(toy, "B", "C", "wang", relations="isa")
    with pytest.raises(InputError, match="Did you mean 'jaccard'"):
        score(toy, "B", "C", "jacard")


def test_a_subset_is_not_a_perfect_match(toy):
    row = evaluate(toy, items(one="B"), {"s": items(one="BD")}).systems.iloc[0]
    assert (row["precision"], row["recall"], row["matching"]) == (0.625, 1, "best")


def test_resnik_states_its_unit_and_a_perfect_system_gets_one(toy):
    assert "0.510826 nats" in explain(toy, "T:A", "T:A", "resnik")
    assert evaluate(toy, items(one="A"), {"s": items(one="A")}, "resnik").systems["f1"][0] == 1


def test_a_dangling_parent_is_reported_and_does_not_count(toy_with, caplog):
    ontology = toy_with(TOY.replace("name: root", "name: root\nis_a: EXT:1"))
    assert score(ontology, "B", "C", "jaccard") == 0.5
    assert "do not count: EXT:1" in caplog.text


def test_bad_syntax_in_a_field_that_is_not_needed(toy_with):
    line = 'name: bee\nsynonym: "bee" EXACT [REF:Smith and Jones 2003]'
    assert score(toy_with(TOY.replace("name: bee", line)), "B", "C", "jaccard") == 0.5


def test_relations_can_be_chosen_and_are_recorded(toy_with):
    ontology = toy_with(TOY + "relationship: part_of T:B\n")
    assert score(ontology, "D", "B", "wang") == pytest.approx(0.339623, abs=1e-6)
    assert score(ontology, "D", "B", "wang", relations="is_a,part_of") == pytest.approx(
        0.812030, abs=1e-6
    )
    scores = evaluate(ontology, items(one="B"), {"s": items(one="D")}, "wang", relations="all")
    assert scores.systems["relations"][0] == "is_a,part_of"


def test_vectors_follow_the_seed_and_an_isolated_term_has_none(
    toy_with, tmp_path, monkeypatch, caplog
):
    ontology, learned = toy_with(TOY + LONE_ROOT), []
    for attempt, seed in enumerate([1, 1, 2]):
        monkeypatch.setenv("SEMGAUGE_CACHE", str(tmp_path / str(attempt)))
        learned.append(embed(ontology, seed=seed))
    assert np.array_equal(learned[0].vectors, learned[1].vectors)
    assert not np.array_equal(learned[0].vectors, learned[2].vectors)
    assert score(ontology, "Q", "B", "cosine", embedding=learned[0]) == 0
    assert "get a zero vector: T:Q" in caplog.text


def test_an_invented_id_costs_precision_and_is_counted(toy):
    evaluation = evaluate(toy, items(one="B"), {"s": items(one="BZ")})
    assert evaluation.systems[["precision", "recall"]].to_numpy().tolist() == [[0.5, 1]]
    assert evaluation.notices[["problem", "value"]].to_numpy().tolist() == [["unknown id", "T:Z"]]
