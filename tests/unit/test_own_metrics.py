import hashlib
import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from sklearn.metrics import roc_auc_score

import semgauge
from helpers import EXAMPLE, TREE, cli, items, ontologies, tsv
from semgauge import InputError, score_matrix, score_pairs
from semgauge.steps.lineup import lined_up

GOLD, SYSTEM = items(x="B", y="D", z="A"), items(x="C", y="R", z="A")
TABLE = "term1\tterm2\tscore\nT:C\tT:B\t0.6\n"


def evaluate(source, metrics=None, **options):
    own = {"mine": source}
    return semgauge.evaluate(TREE, GOLD, {"s": SYSTEM}, metrics, own_metric=own, **options)


def said(found, code):
    return (
        found.notices.loc[found.notices["code"] == code, ["problem", "value"]].to_numpy().tolist()
    )


def test_a_function_gives_the_credit_and_the_same_term_earns_1():
    found = evaluate(lambda one, other: 0.25)
    assert found.systems.loc[0, ["metric", "f1", "chance"]].tolist() == ["mine", 0.5, 0.25]
    blended = evaluate(lambda one, other: 0.25, "mine+exact:0.4")
    assert blended.systems["f1"][0] == pytest.approx((0.1 + 0.1 + 1) / 3)


def test_a_table_counts_the_pairs_that_it_lacks_among_those_compared(write):
    found = evaluate(path := write("t.tsv", TABLE + "T:B\tX:9\t1\n"))
    assert found.systems["f1"][0] == pytest.approx((0.6 + 0 + 1) / 3)
    assert said(found, "pairs_lacking") == [
        ["its table lacks 1 pair of those that were compared", "such as T:D and T:R"]
    ]
    assert said(found, "scored_pairs_left_out")[0][1] == "such as X:9"
    (origin,) = (one for one in found.provenance["inputs"] if one["role"] == "metric")
    assert origin["sha256"] == hashlib.sha256(path.read_bytes()).hexdigest()
    assert not said(evaluate(write("t.tsv", TABLE + "T:D\tT:R\t0\n")), "pairs_lacking")


def test_agreement_a_blend_and_similarity_count_them_too(write, caplog):
    own = {"mine": write("t.tsv", TABLE)}
    agreed = semgauge.agree(TREE, {"a": GOLD, "b": SYSTEM}, own_metric=own)
    assert agreed.pairs["f1"][0] == pytest.approx(1.6 / 3) and said(agreed, "pairs_lacking")
    assert said(evaluate(own["mine"], "mine+lin:0.5"), "pairs_lacking")
    caplog.clear()
    pairs = [("T:B", "T:C"), ("T:A", "T:D"), ("T:D", "T:A"), ("T:A", "X:1")]
    values = score_pairs(TREE, pairs, own_metric=own)["mine"].tolist()
    assert values == pytest.approx([0.6, 0, 0, np.nan], nan_ok=True)
    assert "lacks 1 pair " in caplog.text


@given(ontologies())
def test_our_own_metric_as_a_function_or_a_table_comes_back_the_same(ontology):
    terms = ontology.terms
    ours = score_matrix(ontology, terms, terms, "lin", credit=True)
    table = ours.rename_axis(index="term1", columns="term2").stack().reset_index(name="anything")
    for source in (table, lambda one, other: ours.loc[one, other]):
        back = score_matrix(ontology, terms, terms, own_metric={"mine": source})
        assert back.to_numpy() == pytest.approx(ours.to_numpy())


@pytest.mark.parametrize(
    "text",
    [
        "My scores\n\nTerm 1;Term 2;Score\nT:B;T:C;0,6\n\n",
        "subject_id,object_id,similarity,note\nT_B,T_C,0.6,x\n",
        "term1,term2,score,MINE\nT:B,T:C,0.1,0.6\nT:C,T:B,0.1,0.6\nT:D,T:R,0.1,NA\n",
        ",term1,term2,wu_palmer\n1,bee,sea,0.6\n2,T:B,T:B,0.3\n",
    ],
)
def test_a_table_as_people_save_it(toy, write, text):
    pairs = [("T:C", "T:B"), ("T:B", "T:B"), ("T:D", "T:R")]
    found = score_pairs(toy, pairs, own_metric={"mine": write("t.csv", text)})
    assert found["mine"].tolist() == [0.6, 1, 0]


def test_a_merged_ids_row_stands_in_only_for_want_of_the_terms_own(fish):
    old, new, pairs = "FISH:0000900", "FISH:0000063", [("FISH:0000058",), ("FISH:0000059",)]
    rows = [(old, *pairs[0], 0.1), (new, *pairs[0], 0.2), (old, *pairs[1], 0.3)]
    own = {"mine": pd.DataFrame(rows, columns=["term1", "term2", "score"])}
    found = score_pairs(fish, [(new, *other) for other in pairs], own_metric=own)
    assert found["mine"].tolist() == [0.2, 0.3]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (TABLE + "T:D\tT:R\t1.2\n", "line 3: 1.2 is no credit"),
        (TABLE + "T:D\tT:R\t-0.1\n", "line 3: -0.1 is no credit"),
        (TABLE + "T:D\tT:R\thigh\n", "line 3: score is 'high'"),
        (TABLE + "T:B\tT:C\t0.7\n", "line 3: T:B and T:C get both 0.6 and 0.7"),
        ("term1,term2,lin,wang\nT:B,T:C,0,1\n", "any of lin, wang could hold the scores"),
        ("term1,term2\nT:B,T:C\n", "no column holds the scores"),
        ("term1,term2,score\nX:1,X:2,1\n", "no scored pair of the ontology's terms"),
    ],
)
def test_a_bad_table_is_refused(write, text, message):
    with pytest.raises(InputError, match=message):
        evaluate(write("t.tsv", text))


@pytest.mark.parametrize(
    ("function", "message"),
    [
        (lambda one, other: 1.5, "mine, on T:. and T:.: 1.5 is no credit"),
        (lambda one, other: np.nan, "nan is no credit"),
        (lambda one, other: None, "None is no credit"),
        (lambda one, other: "0.5", "'0.5' is no credit"),
        (lambda one, other: one < other, "get both 1 and 0"),
        (lambda one, other: {}[one], r"KeyError: 'T:.' \(test_own_metrics.py, line \d+\)"),
    ],
)
def test_a_bad_function_is_refused(function, message):
    with pytest.raises(InputError, match=message):
        evaluate(function)


def test_a_function_must_be_named_and_one_that_is_idle_is_said_to_be():
    with pytest.raises(InputError, match="own_metric="):
        semgauge.evaluate(TREE, GOLD, {"s": SYSTEM}, ["lin", max])
    assert said(evaluate(max, "lin"), "not_applied")[0][0] == "--own-metric is not applied"


def test_a_function_in_a_file_may_import_its_neighbour_and_survives_pickling(write, toy_file):
    write("code/a_neighbour.py", "CREDIT = 0.5")
    code = write("code/m.py", "from a_neighbour import CREDIT\ndef f(a, b): return CREDIT")
    scorer = semgauge.Evaluator(toy_file, GOLD, own_metric=f"mine={code}:f")
    assert pickle.loads(pickle.dumps(scorer)).score(SYSTEM)["f1"][0] == pytest.approx(2 / 3)
    with pytest.raises(InputError, match="has no function 'g'"):
        evaluate(f"{code}:g")
    with pytest.raises(InputError, match="could not be run: SyntaxError"):
        evaluate(f"{write('broken.py', 'def f(:')}:f")


def test_the_command_gives_the_function_the_ontology(write):
    words = ["--ontology", EXAMPLE / "anatomy.obo"]
    words += ["--pairs", write("p.csv", "term1,term2\nupper jaw,lower jaw")]
    done = cli("similarity", *words, "--own-metric", f"w={EXAMPLE}/word_overlap.py:similarity")
    assert tsv(done.stdout)["w"][0] == pytest.approx(1 / 3)


def test_the_pairs_behind_chance_and_alpha_are_counted_apart(write):
    own = {"mine": write("t.tsv", TABLE + "T:D\tT:R\t0\n")}
    # Of the tree's 15 pairs, and of the 10 among the five terms in use, it has two.
    agreed = semgauge.agree(TREE, {"a": GOLD, "b": SYSTEM}, own_metric=own)
    for found, lacking in ((evaluate(own["mine"]), 13), (agreed, 8)):
        assert not said(found, "pairs_lacking")
        assert f"lacks {lacking} pairs" in said(found, "chance_pairs_lacking")[0][0]


def test_what_a_file_prints_stays_out_of_the_table_and_its_exit_is_an_error(write):
    pairs = write("pairs.tsv", "term1\tterm2\nFISH:0000058\tFISH:0000059\n")
    code = write("m.py", "print(1)\ndef loud(a, b): return print(a) or 0.5\ndef end(a, b): exit(0)")
    command = "similarity", "--ontology", EXAMPLE / "anatomy.obo", "--pairs", pairs, "--own-metric"
    assert tsv(cli(*command, f"m={code}:loud").stdout)["m"].tolist() == [0.5]
    with pytest.raises(InputError, match="SystemExit"):
        evaluate(f"{code}:end")


def test_terms_with_no_vector_are_counted_in_the_results():
    some = semgauge.Embedding(("T:B", "T:C"), np.array([[1, 0], [1, 1]], np.float32))
    found = semgauge.evaluate(TREE, GOLD, {"s": SYSTEM}, "cosine", embedding=some)
    assert found.systems["f1"][0] == pytest.approx((0.5**0.5 + 0 + 1) / 3)
    assert "no vector for 4 of" in said(found, "vectors_lacking")[0][0]


def test_in_the_tests_noise_gains_nothing_by_covering_only_the_related_terms(tmp_path):
    ontology = semgauge.read_ontology(EXAMPLE / "anatomy.obo")
    covered, path = ontology.terms[:75], tmp_path / "noise.txt"
    noise = np.random.default_rng(1).normal(size=(75, 32)).astype(np.float32)
    semgauge.Embedding(covered, noise).write(path)
    a, b = np.triu_indices(len(ontology.terms), 1)
    lineup = {"metrics": ["euclidean"], "own": {}, "relations": ["is_a"], "embeddings": ["noise"]}
    with lined_up(ontology, [path], lineup, [], []) as contestants:
        (only,) = contestants
        for values in (only.metric.closeness(a, b), only.metric.credit(a, b)):
            assert roc_auc_score(b < 75, values) == pytest.approx(0.5, abs=0.05)


@pytest.mark.parametrize("text", [TABLE.replace("score", "cosine_distance"), TABLE + "T:B\tT:B\t0"])
def test_a_table_of_distances_is_refused(write, text):
    with pytest.raises(InputError, match="distance"):
        evaluate(write("t.tsv", text))
    with pytest.raises(InputError, match="distance"):
        score_pairs(TREE, [("T:B", "T:C")], own_metric={"cosine_distance": write("t.tsv", text)})


@pytest.mark.parametrize("metric", ["cosine", "dot", "euclidean", "dot+minkowski:0.4"])
def test_a_vector_of_zeros_counts_as_none(metric):
    vectors = np.array([[1, 0], [1, 1], [0, 0], [0, 0]], np.float32)
    terms = ("T:B", "T:C", "T:D", "T:R")
    without, with_zeros = (
        semgauge.evaluate(
            TREE, GOLD, {"s": SYSTEM}, metric, embedding=semgauge.Embedding(terms[:n], vectors[:n])
        )
        for n in (2, 4)
    )
    pd.testing.assert_frame_equal(without.systems, with_zeros.systems)
    assert "no vector for 4 of" in said(with_zeros, "vectors_lacking")[0][0]
    if metric == "dot":  # the squared lengths are 1 and 2
        assert with_zeros.systems["f1"][0] == pytest.approx((np.tanh(1 / 1.5) + 0 + 1) / 3)


def test_explain_says_that_a_partial_table_lowers_chance(write, caplog):
    semgauge.explain(TREE, "T:B", "T:C", own_metric={"mine": write("t.tsv", TABLE)})
    assert "stand for chance" in caplog.text


def test_statements_have_no_chance_level_for_a_table_to_lower(write):
    gold, system = (
        pd.DataFrame({"item": "x", "entity": [term], "quality": "T:A"}) for term in ("T:B", "T:C")
    )
    own, slots = {"mine": write("t.tsv", TABLE)}, ["entity", "quality"]
    found = semgauge.evaluate(
        TREE, gold, {"s": system}, own_metric=own, slot=slots, statements=True
    )
    assert found.systems["f1"][0] == pytest.approx(0.6 * 1)
    assert not said(found, "chance_pairs_lacking")
    assert said(evaluate(own["mine"]), "chance_pairs_lacking")
