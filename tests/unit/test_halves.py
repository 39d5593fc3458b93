"""Choosing on one half and reporting on the other: the split, a sweep and the recommendation."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from semgauge.metric_tests.bootstrap import mean_by_group
from semgauge.metric_tests.halves import in_design, with_halves
from semgauge.metric_tests.summary import recommend, recommended, summary_table
from semgauge.metric_tests.sweep import sweep_tables
from semgauge.pipeline.sweep import Sweep

GROUPS = pd.Series(np.arange(1, 41)).astype(str)
IS_ODD = np.arange(1, 41) % 2 == 1
PAPER = {"p": 0.5, "q": 2, "walks_per_term": 9, "walk_length": 5, "relations": ["is_a"]}
PAPER |= {"directed": False, "trainer": "skipgram", "dimensions": 8, "epochs": 2, "window": 5}
PAPER |= {"unit_length": False, "negatives": 5, "batch_size": 50, "learning_rate": 0.001}


def test_numbered_groups_split_into_odd_and_even_unless_that_is_lopsided():
    assert (in_design(GROUPS) == IS_ODD).all()
    assert in_design(pd.Series([*range(10, 200, 10), 7])).sum() == 10


@given(st.lists(st.text(max_size=4), min_size=2), st.randoms())
def test_groups_stay_whole_and_the_split_is_even_whatever_their_order(names, random):
    halves = dict(zip(names, in_design(pd.Series(names)), strict=True))
    random.shuffle(names)
    assert in_design(pd.Series(names)).tolist() == [halves[name] for name in names]
    assert abs(sum(halves.values()) - len(halves) / 2) <= max(0.5, 0.1 * len(halves))


def wins(design, confirm, seed=0):
    """With noise that cancels within each half."""
    noise = np.random.default_rng(seed).normal(0, 0.03, (10, 2))
    return np.where(IS_ODD, design, confirm) + np.vstack([noise, -noise]).ravel()


def test_a_sweep_chooses_its_point_and_its_rival_on_the_design_half_alone():
    classical = pd.DataFrame({"lin": wins(0.6, 0.9), "wang": wins(0.7, 0.55)})
    points = [pd.Series(wins(0.8, 0.95)), pd.Series(wins(0.9, 0.75))]
    paper, grid = pd.Series(wins(0.5, 0.7), name="dot"), pd.DataFrame({"p": [1, 2]})
    sweep, rivals, leads = sweep_tables(grid, points, paper, classical, GROUPS, 200, 1)
    assert list(sweep) == ["p", "design", "confirm", "confirm_low", "confirm_high", "chosen"]
    assert sweep["chosen"].tolist() == [False, True]
    assert sweep["confirm"].tolist() == pytest.approx([0.95, 0.75])
    assert rivals["metric"].tolist() == ["dot", "wang"]
    # All have the same noise, so a paired lead has none.
    for column in ("lead", "lead_low", "lead_high"):
        assert leads[column].tolist() == pytest.approx([0.25, 0.05, 0.4, 0.2])
    assert (sweep["confirm_high"] - sweep["confirm_low"] > 0.01).all()


def test_among_equal_points_the_chosen_ones_interval_holds():
    rng, groups, covered = np.random.default_rng(0), pd.Series(np.arange(80)).astype(str), 0
    for _ in range(150):
        noise = pd.DataFrame(rng.random((80, 22)))
        points, grid = [noise[n] for n in range(20)], pd.DataFrame({"p": range(20)})
        sweep = sweep_tables(grid, points, noise[20], noise[[21]], groups, 300, 1).sweep
        covered += sweep.query("chosen").eval("confirm_low < 0.5 < confirm_high").item()
    assert covered / 150 > 0.88  # the best of 20 by its own data: 0.975**20, or 0.6


def test_points_are_named_for_their_settings_and_share_walks():
    sweep = Sweep({"q": [2, 3], "epochs": [2, 5]}, PAPER)
    assert [sweep.walks_of(name) == "paper" for name in sweep.names] == [True, True, False, False]
    assert sweep.names[0] == "paper" and len(sweep.points) == 4 and len(sweep.walks) == 2
    wider = Sweep({"epochs": [9, 5, 2], "window": [5, 2], "q": [3, 2]}, PAPER)
    assert set(sweep.names) < set(wider.names)
    # Skip-gram reads no batch size.
    assert len(Sweep({"trainer": ["skipgram", "adam"], "batch_size": [1, 2]}, PAPER).points) == 3


def summary(groups=GROUPS, **contestants):
    values = np.column_stack([wins(*one, n) for n, one in enumerate(contestants.values())])
    values = values[: len(groups)]
    families = ["control" if name == "noise" else "classical" for name in contestants]
    table = pd.DataFrame({"metric": list(contestants), "family": families, "chance": 0.5})
    table = with_halves(table, groups, lambda at: mean_by_group(values[at], groups[at], 500, 1))
    return summary_table({"near_miss": table})


@pytest.mark.parametrize(
    ("wang", "lin", "noise", "expected"),
    [
        ((0.9, 0.8), (0.7, 0.7), (0.5, 0.5), "AUC is 0.800 .* ahead of every other metric"),
        ((0.9, 0.8), (0.7, 0.8), (0.5, 0.5), "^Use wang: .* cannot tell it apart from lin"),
        ((0.9, 0.7), (0.8, 0.95), (0.5, 0.5), r"^Use wang: .* lin does better \(0.950\)"),
        ((0.9, 0.8), (0.7, 0.7), (0.99, 0.8), "^These data cannot recommend .* wang was chosen"),
        ((0.9, 0.5), (0.7, 0.7), (0.3, 0.3), "^These data cannot recommend"),
    ],
)
def test_the_recommendation_is_chosen_on_one_half_and_quoted_on_the_other(
    wang, lin, noise, expected
):
    text = " ".join(recommend(summary(wang=wang, lin=lin, noise=noise)))
    assert re.search(expected, text)


@pytest.mark.parametrize(("design", "expected"), [(0.899, "fused2"), (0.8, "fused")])
def test_fused2_is_recommended_where_it_ties_with_fused_on_the_design_half(design, expected):
    assert recommended(summary(fused=(0.9, 0.9), fused2=(design, 0.9))) == expected


def test_too_few_groups_give_no_recommendation():
    assert "too few" in recommend(summary(GROUPS[:3], wang=(0.9, 0.9)))[0]


def test_a_winner_whose_table_lacks_pairs_comes_with_that_warning():
    notices = pd.DataFrame({"source": ["mine", "other"], "problem": "its table lacks 9 pairs"})
    notices = notices.assign(code="pairs_lacking", test="near_miss")
    sentences = recommend(summary(mine=(0.99, 0.99), other=(0.7, 0.7)), notices)
    assert [s[:18] for s in sentences if "lacks 9 pairs" in s] == ["But beware of mine"]
