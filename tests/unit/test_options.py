"""One declaration: what it refuses, and what is made from it."""

import runpy
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest

import semgauge
from helpers import ROOT, TREE, cli, items, tsv
from semgauge import Evaluator, InputError, evaluate

GOLD = items(x="B", y="D")


@pytest.mark.parametrize(
    "options",
    [
        {"top": 1.5},
        {"top": 0},
        {"top": True},
        {"strict": "false"},
        {"threshold": "0.5"},
        {"threshold": float("nan")},
        {"average": "mean"},
        {"resamples": 5},
        {"where": "evidence"},
        {"under": 0.5},
        {"preset": "craft", "propagate": "max"},
        {"propagate": "fill"},
    ],
    ids=str,
)
def test_a_bad_value_is_refused_by_name(options):
    with pytest.raises(InputError, match=list(options)[-1]):
        Evaluator(TREE, GOLD, **options)


def test_an_empty_string_is_the_default(write, toy_file):
    gold = write("g.tsv", "item\tterm\nx\tT:B\n")
    words = ["evaluate", "--ontology", toy_file, "--gold", gold, "--system", gold]
    assert cli(*words, "--metric", "", "--text", "").stdout == cli(*words).stdout != ""
    assert "--sheet is not applied" in cli(*words, "--sheet", "first").stderr


def test_a_misspelt_keyword_gets_a_suggestion():
    with pytest.raises(TypeError, match="threshold"):
        Evaluator(TREE, GOLD, treshold=0.5)


def test_numbers_as_numpy_and_pandas_give_them_are_taken():
    system = {"x": {"T:B": 0.9, "T:D": 0.6}, "y": {"T:D": 0.1}}
    scorer = Evaluator(TREE, GOLD, "exact", top=np.float64(1), threshold=np.float32(0.5), strict=0)
    assert scorer.score(system).loc[0, ["precision", "recall"]].tolist() == [1, 0.5]


def test_the_manual_and_the_settings_are_what_the_declarations_give():
    generated = runpy.run_path(ROOT / "docs/generate.py")["generated"]()
    stale = [path.name for path, text in generated.items() if path.read_text() != text]
    assert not stale, "Run `make manual`."


def test_the_methods_state_only_what_was_applied():
    scored = {"x": {"T:B": 0.9}}
    found = evaluate(TREE, GOLD, {"s": scored, "plain": GOLD}, threshold=0.5, type="bone")
    methods = found.provenance["methods"]
    assert "at least 0.5, except those of plain" in methods and "bone" not in methods
    assert list(found.provenance["not_applied"]) == ["type"]
    unscored = semgauge.agree(TREE, {"a": GOLD, "b": items(x="C", y="D")}, threshold=0.5)
    assert "0.5" not in unscored.provenance["methods"]


NEW_MEASURE = """
from semgauge.inference.measure import mean_of
from semgauge.scoring.measure_list import Column, defines
from semgauge.scoring.tally import per_unit

@defines(Column("found", "found at all", "the share of gold terms that earn anything"))
def found(account):
    gold, earns = account.ledger.gold, account.ledger.of_gold.credit > 0
    return {"found": mean_of(*(per_unit(gold, v, account.units) for v in (earns, None)))}
"""
WITH_IT = """
from semgauge.scoring import measures
measures.__path__.append("more")
from semgauge.cli.main import main
main()
"""


def test_a_new_measure_is_one_file_and_appears_in_every_table(write, tmp_path):
    write("more/found.py", NEW_MEASURE)
    write(
        "s.tsv", write("g.tsv", "item,term,set\nx,T:B,p\ny,T:D,q\n").read_text().replace("D", "B")
    )
    words = "evaluate --metric exact --gold g.tsv --system g.tsv --system s.tsv --by set"
    words += " --output out --report page.html"
    subprocess.run([sys.executable, "-c", WITH_IT, *words.split()], cwd=tmp_path, check=True)
    assert tsv(tmp_path / "out/systems.tsv")["found"].tolist() == [1, 0.5]
    assert tsv(tmp_path / "out/breakdown.tsv")["found"].tolist() == [1, 1, 1, 0]
    for name in ("measures", "measure_differences"):
        assert "found" in set(tsv(tmp_path / f"out/{name}.tsv")["measure"])
    page = (tmp_path / "page.html").read_text()
    assert "found at all" in page and "the share of gold terms that earn anything" in page


def test_within_a_type_the_types_must_agree():
    gold = pd.DataFrame({"item": "x", "term": ["T:B", "T:D"], "type": ["bone", "limb"]})
    found = evaluate(TREE, gold, {"s": gold.assign(type=["limb", "bone"])}, "exact", by="type")
    assert (found.systems["f1"][0], found.breakdown["f1"].tolist()) == (1, [0, 0])


@pytest.mark.parametrize("by", ["type", "section"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_term_with_two_values_counts_under_each_in_any_order(by, order):
    gold = pd.DataFrame({"item": [*"xxy"], "term": ["T:B", "T:B", "T:D"], by: [*"pqp"]})
    for system in (gold, gold[["item", "term"]]):
        found = evaluate(TREE, gold[::order], {"s": system}, "exact", by=by)
        assert found.breakdown[["f1", "gold"]].to_numpy().tolist() == [[1, 2], [1, 1]]
    assert "parts_inferred" in set(found.notices["code"])


@pytest.mark.parametrize("options", [{}, {"ignore_terms": True}, {"level": "document"}], ids=str)
@pytest.mark.parametrize("metric", ["exact", "jaccard"])
def test_a_types_part_scores_as_that_type_alone(options, metric):
    rng = np.random.default_rng(0)
    columns = {"item": [*"xyz"], "start": [0, 3, 20], "term": ["T:B", "T:C"], "type": [*"pq"]}
    gold, system = (
        pd.DataFrame({name: rng.choice(values, 25) for name, values in columns.items()})
        .eval("end = start + 5")
        .assign(score=rng.random(25))
        for _ in range(2)
    )
    options = {**options, "threshold": 0.4}
    parts = evaluate(TREE, gold, {"s": system}, metric, by="type", **options).breakdown
    names = ["precision", "recall", "fmax", "gold", "predicted"]
    for _, part in parts.iterrows():
        alone = Evaluator(TREE, gold, metric, type=part["value"], **options).score(system)
        assert part[names].tolist() == pytest.approx(alone.loc[0, names].tolist())


def test_a_part_has_the_fmax_and_ranks_of_its_own_items_scored_alone():
    rng, terms = np.random.default_rng(0), [f"T:{letter}" for letter in "ABCDE"]
    gold = pd.DataFrame({"item": range(20), "term": rng.choice(terms, 20), "set": ["p", "q"] * 10})
    system = pd.DataFrame({"item": [*range(20)] * 3, "term": rng.choice(terms, 60)})
    system["score"] = rng.random(60)
    parts = evaluate(TREE, gold, {"s": system}, by="set", threshold=0.4).breakdown
    names = ["f1", "fmax", "threshold", "recall_at_1", "mrr"]
    for n in (0, 1):
        alone = Evaluator(TREE, gold[n::2], threshold=0.4).score(system[n::2])
        assert parts.loc[n, names].tolist() == pytest.approx(alone.loc[0, names].tolist())


def test_the_breakdown_is_shown_on_standard_error(write, toy_file):
    gold = write("g.tsv", "item\tterm\tset\nx\tT:B\ttrain\n")
    done = cli("evaluate", "--ontology", toy_file, "--gold", gold, "--system", gold, "--by", "set")
    assert "train" in done.stderr and len(done.stdout.splitlines()) == 2


def test_cafas_matches_and_counts_are_those_of_its_row():
    # At 0.5, x has C, A and R for B, A and R; and y has D and R, all right.
    system = {"x": {"T:C": 0.9, "T:D": 0.2}, "y": {"T:D": 0.6}}
    found = evaluate(TREE, GOLD, {"s": system}, preset="cafa", threshold=0.5)
    row, matches = found.systems.iloc[0], found.matches
    predicted = matches[matches["predicted_term"] != ""]
    assert row["precision"] == pytest.approx((2 / 3 + 1) / 2)
    assert predicted.groupby("item")["credit"].mean().mean() == pytest.approx(row["precision"])
    assert (row["exact_f1"], row["predicted"]) == (0.5, 2)


@pytest.mark.parametrize("average", ["micro", "macro", "macro_pr"])
@pytest.mark.parametrize("seed", range(3))
def test_a_cut_scores_as_a_file_without_those_rows_and_fmax_is_the_best_cut(average, seed):
    rng, terms = np.random.default_rng(seed), [f"T:{letter}" for letter in "ABCD"]
    system = pd.DataFrame({"item": rng.choice([*"wxyz"], 9), "term": rng.choice(terms, 9)})
    system = pd.concat(
        [
            system.assign(score=rng.random(9)),
            pd.DataFrame([["x", "T:B", 1]], columns=[*system, "score"]),
        ]
    )
    f1 = []
    for cut in system["score"]:
        row = Evaluator(TREE, GOLD, average=average, threshold=cut).score(system).iloc[0]
        short = Evaluator(TREE, GOLD, average=average).score(system[system["score"] >= cut])
        assert row[["f1", "units"]].tolist() == pytest.approx(
            short.loc[0, ["f1", "units"]].tolist()
        )
        f1.append(row["f1"])
    assert row["fmax"] == pytest.approx(max(f1))
