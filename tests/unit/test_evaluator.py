"""The Evaluator, its protocols, and what it writes. Credits are Jaccard's on the toy ontology."""

import hashlib
import json

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from helpers import TREE, cli, items, spans, tsv
from semgauge import Evaluator, InputError, evaluate

GOLD = {"one": ["T:B"], "two": ["T:D"]}
ROWS = [{"item": "one", "term": "T:C"}, {"item": "two", "term": "T:D"}]


def row(gold, system, metric="jaccard", **options):
    return Evaluator(TREE, gold, metric, **options).score(system).iloc[0]


def table(headings, *rows):
    return pd.DataFrame(rows, columns=headings.split())


def test_every_kind_of_source_scores_alike_and_is_checked_alike(write):
    path = write("s.csv", pd.DataFrame(ROWS).to_csv(index=False))
    scorer = Evaluator(TREE, GOLD, "jaccard,exact")
    for source in (path, pd.DataFrame(ROWS), ROWS, {"one": "T:C", "two": {"T_D"}}):
        assert scorer.score(source)["f1"].tolist() == [0.75, 0.5]
    assert scorer.compare({"s": ROWS}).systems["f1"].tolist() == [0.75, 0.5]
    with pytest.raises(InputError, match="end"):
        scorer.score(table("item term start end", ("one", "T:B", 5, 2)))


answers = st.dictionaries(st.sampled_from("wxyz"), st.text("ABCDZ", max_size=3))


@given(answers, answers, st.sampled_from(["micro", "macro", "macro_pr"]))
def test_a_row_does_not_depend_on_the_other_systems(own, other, average):
    scorer = Evaluator(TREE, items(v="B", w="CD", x="A"), average=average, resamples=100)
    systems = {"own": items(v="C", **own), "other": items(v="B", **other)}
    alone, beside = (
        scorer.compare(field).systems.set_index("system").drop(columns="rank").loc["own"]
        for field in ({"own": systems["own"]}, systems)
    )
    assert alone.equals(beside)


def test_terms_with_nothing_in_common_are_missed_and_spurious():
    evaluation = evaluate(TREE, items(one="B"), {"s": items(one="D")}, "exact")
    assert sorted(evaluation.matches["kind"]) == ["missed", "spurious"]
    assert sorted(evaluation.confusions["kind"]) == ["missed", "spurious"]
    assert evaluation.systems["ser"][0] == 1


def test_same_best_allows_for_ties():
    systems = {"a": items(one="D"), "b": items(one="C")}  # tied by exact, and b first by Jaccard
    assert evaluate(TREE, items(one="B"), systems, "exact,jaccard").agreement["same_best"][0]


def test_tied_systems_share_a_rank():
    systems = {"a": items(one="B"), "b": items(one="B"), "c": items(one="C")}
    assert evaluate(TREE, items(one="B"), systems).systems["rank"].tolist() == [1, 1, 3]


def test_two_systems_extra_items_are_paired_by_name():
    gold = {f"i{n}": "T:B" for n in range(30)}
    first = gold | {f"x{n}": "T:B" for n in range(10)}

    def margin(extra):
        found = evaluate(
            TREE, gold, {"a": first, "b": gold | {f"{extra}{n}": "T:B" for n in range(10)}}
        )
        return found.differences["high"][0]

    assert margin("x") == pytest.approx(0, abs=1e-9) and margin("y") > 0.05


def test_the_baseline_is_the_best_system_without_skill(caplog):
    gold = items(w="B", x="B", y="C", z="C")
    evaluation = evaluate(TREE, gold, {"s": items(w="A", x="A", y="A", z="A")})
    # Always B earns 3/4. B and C together have that precision, and full recall.
    assert {0.75, round(6 / 7, 9)} <= set(evaluation.baselines["f1"].round(9))
    assert evaluation.systems["baseline_f1"][0] == evaluation.baselines["f1"].max()
    assert {f"{n} commonest terms" for n in (3, 10, 30)} < set(evaluation.baselines["baseline"])
    assert "not above the baseline" in caplog.text


@pytest.mark.parametrize(
    ("options", "f1"),
    [
        ({}, (0.5 * 0.5 + 1) / 2),
        ({"spans": "strict"}, 0.5),
        ({"spans": "overlap"}, 0.75),
        ({"ignore_terms": True}, 0.75),
        ({"level": "document"}, 0.75),
        ({"under": "T:A"}, 0.25),
    ],
)
def test_protocols_on_spans(options, f1):
    gold = spans(("d", "B", "0-10"), ("d", "D", "20-30"))
    assert row(gold, spans(("d", "C", "0-5"), ("d", "D", "20-30")), **options)["f1"] == f1


def test_macro_pr_is_the_f1_of_the_means():
    found = row(items(x="B", y="BD", z=""), items(x="BD", y="B", z=""), "exact", average="macro_pr")
    assert found[["precision", "recall", "f1"]].tolist() == pytest.approx([5 / 6] * 3)


@pytest.mark.parametrize(("negation", "f1"), [("auto", 0.5), ("drop", 2 / 3), ("ignore", 1)])
@pytest.mark.parametrize(
    ("heading", "no", "yes"),
    [("negated", "0", "1"), ("Assertion", "present", "absent"), ("excluded", False, True)],
)
def test_polarity(heading, no, yes, negation, f1):
    gold = table(f"item term {heading}", ("x", "T:B", no), ("y", "T:D", yes))
    assert row(gold, gold.assign(**{heading: no}), negation=negation)["f1"] == pytest.approx(f1)


def test_filters_and_breakdowns():
    gold = table(
        "item term type evidence", ("x", "T:B", "bone", "EXP"), ("y", "T:D", "limb", "IEA")
    )
    system = table("item term type", ("x", "T:C", "bone"), ("y", "T:D", "limb"))
    assert row(gold, system, type="Bone")["f1"] == 0.5
    assert row(gold, system, where="evidence=IEA,ISS")[["precision", "recall"]].tolist() == [0.5, 1]
    parts = evaluate(TREE, gold, {"s": system}, by="type").breakdown
    assert dict(zip(parts["value"], parts["f1"], strict=True)) == {"bone": 0.5, "limb": 1}


def test_names_are_resolved_and_a_name_of_another_term_is_listed(toy):
    system = table("item term label", ("one", "", "Bee"), ("two", "T:D", "sea"))
    evaluation = evaluate(toy, GOLD, {"s": system})
    assert evaluation.systems["f1"][0] == 1
    assert evaluation.notices["value"].str.contains("sea").sum() == 1


@pytest.fixture
def command(write, toy_file):
    gold = write("gold.tsv", "item\tterm\tcontext\nx\tT:B\ta secret\ny\tT:D\tmore\n")
    system = write("a=b {c}.tsv", "item\tterm\nx\tT:C\ny\tT:D\n")
    return ["evaluate", "--ontology", toy_file, "--gold", gold, "--system", f"my_50%={system}"]


def test_formats(command):
    assert r"my\_50\% & jaccard" in cli(*command, "--format", "latex").stdout
    assert json.loads(cli(*command, "--format", "json").stdout)[0]["f1"] == 0.75
    assert "| 0.750 |" in " ".join(cli(*command, "--format", "markdown").stdout.split())
    assert tsv(cli(*command).stdout)["f1"][0] == 0.75


def test_an_output_folder_holds_one_run_and_says_what_made_it(command, tmp_path, write):
    folder = tmp_path / "out"
    cli(*command, "--by", "branch", "--output", folder)
    assert (folder / "breakdown.tsv").exists() and "a secret" in (
        folder / "matches.tsv"
    ).read_text()
    notes = write("out/notes.txt", "mine")
    cli(*command, "--no-text", "--output", folder, "--report", folder / "page.html")
    assert notes.exists() and not (folder / "breakdown.tsv").exists()
    assert not [path for path in folder.iterdir() if b"a secret" in path.read_bytes()]
    inputs = json.loads((folder / "provenance.json").read_text())["inputs"]
    expected = hashlib.sha256(command[4].read_bytes()).hexdigest()
    assert ("gold.tsv", expected) in [(one["file"], one["sha256"]) for one in inputs]


def test_a_report_is_never_written_over_an_input(command):
    before = command[4].read_bytes()
    assert "is an input" in cli(*command, "--report", command[4]).stderr
    assert command[4].read_bytes() == before
