"""How far down `--by branch` splits, and what is said of the parts."""

import math

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import semgauge
from helpers import DATA, cli, items, needs_data, ontologies, ontology_of
from semgauge.scoring.findings import weakest_parts

#          R
#        /   \
#       P     M
#     / | \
#    E  H  L
#   / \  \
#  X   Y  Z
DEEP = ontology_of(
    (f"T:{child}", f"T:{parent}")
    for child, parent in ["PR", "MR", "EP", "HP", "LP", "XE", "YE", "ZH"]
)


def parts(gold, system, **options):
    found = semgauge.evaluate(DEEP, items(**gold), {"s": items(**system)}, by="branch", **options)
    return found, found.breakdown.set_index("value")


@pytest.mark.parametrize(
    ("depth", "sizes"),
    [
        (1, {"T:P": 5, "T:M": 1}),
        (2, {"T:E": 2, "T:H": 1, "T:L": 1, "T:M": 1, "(none)": 1}),  # P lies above; M is a leaf
        ("3", {"T:X": 1, "T:Y": 1, "T:Z": 1, "T:L": 1, "T:M": 1, "(none)": 1}),
        (9, {"T:X": 1, "T:Y": 1, "T:Z": 1, "T:L": 1, "T:M": 1, "(none)": 1}),
        ("auto", {"T:E": 2, "T:H": 1, "T:L": 1, "T:M": 1, "(none)": 1}),
    ],
)
def test_each_depth_has_its_branches(depth, sizes):
    gold = {"a": "XYZ", "b": "LMP"}
    assert parts(gold, gold, branch_depth=depth)[1]["gold"].to_dict() == sizes


@pytest.mark.parametrize(
    ("terms", "depth"), [("XM", 1), ("XZ", 2), ("XY", 3), ("X", 1), ("P", 1), ("E", 1)]
)
def test_auto_stops_where_the_gold_standard_splits(terms, depth):
    found, _ = parts({"a": terms}, {"a": "ZLM"}, branch_depth="auto")
    assert f"Branches began {depth} is_a step" in found.provenance["methods"]


def test_depth_counts_from_under():
    _, table = parts({"a": "XZ"}, {"a": "XZ"}, under="T:P", branch_depth=2)
    assert list(table.index) == ["T:X", "T:Z"]


@given(ontologies(), st.data())
def test_auto_never_leaves_the_largest_part_larger(ontology, data):
    terms = data.draw(st.lists(st.sampled_from(ontology.terms), min_size=1, unique=True))
    first, auto = (
        semgauge.evaluate(
            ontology, {"a": terms}, {"s": {"a": terms}}, by="branch", branch_depth=depth
        ).breakdown.query("value != '(none)'")["gold"]
        for depth in (1, "auto")
    )
    assert max(auto, default=0) <= max(first, default=0)


@pytest.mark.parametrize("depth", ["0", "-1", "1.5", "deep"])
def test_another_depth_is_refused(among_examples, depth):
    files = "--ontology anatomy.obo --gold gold.tsv --system system_tagger.tsv --by branch"
    done = cli("evaluate", *files.split(), "--branch-depth", depth)
    assert done.exit_code == 2
    assert "auto, or a whole number" in done.stderr


def test_a_notice_points_to_a_part_that_holds_nearly_all():
    gold = {"a": "XYZ", "b": "XZLM"}
    lopsided = parts(gold, gold)[0].notices.query("code == 'one_part_holds_most'")
    assert lopsided[["problem", "value", "action", "annotations"]].to_numpy().tolist() == [
        [
            "one part of --by branch holds 85% of the gold annotations",
            "T:P",
            "split it with --branch-depth auto",
            6,
        ]
    ]
    assert parts(gold, gold, branch_depth="auto")[0].notices.empty


def test_a_part_with_no_gold_term_has_no_recall():
    """M and X share the root alone, which is 1 of their 5 ancestors."""
    partial, exact = (
        parts({"a": "X"}, {"a": "XM"}, metric=metric)[1].loc["T:M"]
        for metric in ("jaccard", "exact")
    )
    assert partial["precision"] == pytest.approx(1 / 5)
    assert all(map(math.isnan, [*partial[["recall", "f1", "f1_low"]], exact["recall"]]))
    assert exact["f1"] == 0  # whatever the recall


def test_the_weakest_parts_are_not_the_smallest():
    gold = {f"i{n}": "XZL" + "M" * (n == 0) for n in range(10)}
    system = {f"i{n}": "X" + "Z" * (n < 5) + "L" * (n < 2) for n in range(10)}
    found, _ = parts(gold, system, metric="exact", branch_depth=2)
    assert weakest_parts(found.breakdown)["parts"].tolist() == [
        "T:L (0.333, of 10 gold); T:H (0.667, of 10 gold)"
    ]


def test_of_parts_that_tie_the_largest_is_named_first_and_a_sliver_is_passed_over():
    table = pd.DataFrame(
        {"value": list("abcd"), "gold": [50, 900, 2000, 12], "f1": [0.2, 0.2, 0.9, 0.0]}
    ).assign(system="s", by="type", label="")
    assert weakest_parts(table)["parts"][0] == "b (0.200, of 900 gold); a (0.200, of 50 gold)"


def test_runs_that_differ_in_a_part_with_no_gold_term():
    runs = semgauge.Runs([items(a="XM"), items(a="X")])
    table = semgauge.evaluate(DEEP, items(a="X"), {"s": runs}, by="branch").breakdown
    assert table["recall"].isna().tolist() == [True, False]


@needs_data
def test_auto_splits_hpo_into_organ_systems():
    folder = DATA / "corpora/rag_hpo"
    found = semgauge.evaluate(
        *(DATA / "human_judgements/hp.obo.gz", folder / "gold.tsv"),
        {"o1": folder / "ChatGPT_o1.tsv"},
        by="branch",
        branch_depth="auto",
    )
    assert {"Abnormality of the eye", "Neoplasm"} <= set(found.breakdown["label"])
