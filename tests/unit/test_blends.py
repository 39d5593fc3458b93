import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import semgauge
from helpers import EXAMPLE, TREE, cli, items, ontologies, tsv
from semgauge import Embedding, InputError, score_matrix, score_pairs
from semgauge.metric_tests.contestants import contestants
from semgauge.similarity.context import Context
from semgauge.similarity.registry import built_for, check_metrics

# In the order A B C D E R. B and C have a product of 6, and differ by 2 in one dimension.
ROWS = [[1, 0], [3**0.5, 1], [3**0.5, 3], [0, 3], [1, 1], [3, 3]]
VECTORS = Embedding(TREE.terms, np.array(ROWS, np.float32))


def test_the_raw_value_is_the_papers_and_the_credit_blends_the_credits():
    metrics = "dot,minkowski,dot+minkowski:0.4"
    raw = score_pairs(TREE, [("T:B", "T:C")], metrics, embedding=VECTORS).iloc[0, 2:].tolist()
    assert raw == pytest.approx([6, 2, 3.6])
    credits = score_pairs(TREE, [("T:B", "T:C")], metrics, embedding=VECTORS, credit=True)
    dot, minkowski, blend = credits.iloc[0, 2:]
    assert dot == pytest.approx(np.tanh(6 / np.mean([1, 4, 12, 9, 2, 18])))
    assert blend == pytest.approx(0.4 * dot + 0.6 * minkowski)


def test_a_blend_scores_systems():
    # B and C share two of four ancestors.
    found = semgauge.evaluate(TREE, items(x="B"), {"s": items(x="C")}, "Jaccard + exact : .80")
    assert found.systems.loc[0, ["metric", "relations"]].tolist() == ["jaccard+exact:0.8", "is_a"]
    assert found.systems["f1"][0] == pytest.approx(0.4)
    assert "0.8 times the credit by jaccard, plus 0.2 times" in found.provenance["methods"]


@given(ontologies(), st.floats(0, 1))
def test_a_blend_lies_between_its_parts_and_can_be_turned_round(ontology, alpha):
    def credit(metric):
        return score_matrix(
            ontology, ontology.terms, ontology.terms, metric, credit=True
        ).to_numpy()

    parts, blend = np.array([credit("resnik"), credit("wang")]), credit(f"resnik+wang:{alpha}")
    assert (parts.min(axis=0) - 1e-9 <= blend).all() and (blend <= parts.max(axis=0) + 1e-9).all()
    assert blend == pytest.approx(credit(f"wang+resnik:{1 - alpha}"))
    assert (np.diag(blend) == 1).all()


def test_the_tests_rank_by_credit_so_a_distance_counts_the_right_way():
    metric = Context(TREE, load_vectors=lambda: VECTORS.vectors).metric("euclidean+manhattan:0.5")
    near, far = metric.closeness(TREE.indices(["T:A", "T:A"]), TREE.indices(["T:E", "T:R"]))
    assert near > far


def test_a_blend_meets_each_choice_that_it_reads_and_is_a_control_only_on_vectors_alone():
    metrics = ["lin+exact:0.5", "dot+lin:0.5", "dot+cosine:0.5"]
    vectors = dict.fromkeys(["paper", "random"], lambda: VECTORS.vectors)
    assert [one[:2] for one in contestants(TREE, ["is_a"], metrics, vectors)] == [
        ("lin+exact:0.5", "blend"),
        ("lin+exact:0.5@is_a+part_of", "blend"),
        ("dot+lin:0.5", "blend"),
        ("dot+cosine:0.5", "blend"),
        ("dot+cosine:0.5@random", "control"),
    ]
    assert built_for(["dot+fused2:0.5"]) == built_for(["fused2"])


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("dot+minkowsky:0.4", "no metric 'minkowsky', in dot"),
        ("dot+lin:1.01", "alpha is 1.01"),
        ("dot+lin:-0.1", "alpha is -0.1"),
        ("dot+lin:nan", "alpha is nan"),
        ("dot+lin:40%", "alpha is 40%"),
        ("dot+lin", "two metrics and alpha"),
        ("dot+lin+wang:0.3", "two metrics and alpha"),
    ],
)
def test_a_bad_blend_is_named(name, message):
    with pytest.raises(InputError, match=message):
        check_metrics(name)


def test_similarity_prints_the_credit_that_evaluate_gives(write):
    ontology, pair = EXAMPLE / "anatomy.obo", ("FISH:0000058", "FISH:0000059")
    words = ["--ontology", ontology, "--pairs", write("p.csv", "term1,term2\n" + ",".join(pair))]
    raw, credit = (
        tsv(cli("similarity", *words, "--metric", "resnik", *flag).stdout)["resnik"][0]
        for flag in ([], ["--credit"])
    )
    found = semgauge.evaluate(ontology, {"x": [pair[0]]}, {"s": {"x": [pair[1]]}}, "resnik")
    assert raw > 1 > credit == pytest.approx(found.systems["f1"][0])


def test_of_statements_it_blends_the_statements_credits():
    gold, system = (
        pd.DataFrame({"item": ["x", "y"], "entity": entities, "quality": ["T:D", "T:E"]})
        for entities in (["T:B", "T:A"], ["T:C", "T:D"])
    )
    metrics, slots = "jaccard,lin,jaccard+lin:0.3", ["entity", "quality"]
    found = semgauge.evaluate(TREE, gold, {"s": system}, metrics, slot=slots, statements=True)
    jaccard, lin, blend = found.systems["f1"]
    assert jaccard != lin and blend == pytest.approx(0.3 * jaccard + 0.7 * lin)
