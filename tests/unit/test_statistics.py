"""Intervals and paired tests: by hand, against SciPy, and in a short simulation."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from benchmarks import simulation
from semgauge import evaluate
from semgauge.inference.estimate import Estimate, optimism_of_best
from semgauge.inference.measure import mean_of
from semgauge.inference.permutation import differences


def mean(values, groups=None):
    values = np.asarray(values, dtype=float)
    return Estimate.of(
        mean_of(values, np.ones(len(values))), np.arange(len(values)) if groups is None else groups
    )


def compared(*columns, resamples=2000):
    return differences(
        list(map(mean, columns)), [np.arange(len(columns[0]))] * len(columns), resamples, 1
    )


@pytest.mark.parametrize(("right", "size"), [(20, 20), (0, 50), (700, 1000)])
def test_right_or_wrong_scores_get_wilsons_interval(right, size):
    expected = stats.binomtest(right, size).proportion_ci(method="wilson")
    assert mean(np.arange(size) < right).limits == pytest.approx(tuple(expected), abs=1e-4)


def test_few_units_widen_the_interval_as_students_t_does():
    values = [0.49, 0.51] * 3
    expected = stats.ttest_1samp(values, 0).confidence_interval()
    assert mean(values).limits == pytest.approx(tuple(expected), abs=1e-5)


def test_copies_within_a_group_add_no_certainty():
    values = np.random.default_rng(0).random(40)
    copied = mean(np.repeat(values, 5), np.repeat(np.arange(40), 5))
    assert copied.limits == pytest.approx(mean(values).limits)


def test_two_systems_get_the_exact_sign_flip_test():
    a, b = np.random.default_rng(3).random((2, 9))
    expected = stats.permutation_test([a - b], np.mean, permutation_type="samples").pvalue
    assert compared(a, b).p_adjusted[0] == pytest.approx(expected, abs=0.02)
    better = b + np.linspace(0.1, 0.3, 9)
    assert compared(better, b).p_adjusted[0] == 2 / 2**9


def test_unequal_groups_are_studentised_by_the_jackknife():
    sizes, rng = np.array([40, 1, 2, 3, 5, 8, 1, 2, 20, 4]), np.random.default_rng(1)
    gaps = rng.normal(0.12, 0.1, 10)
    groups = np.repeat(np.arange(10), sizes)
    estimates = [mean(0.5 + own[groups], groups) for own in (gaps, 0 * gaps)]

    def statistic(flipped):
        whole = np.average(flipped, weights=sizes)
        without = (whole * sizes.sum() - flipped * sizes) / (sizes.sum() - sizes)
        return abs(whole) / np.linalg.norm(whole - without)

    flips = [statistic(gaps * signs) for signs in product([1, -1], repeat=10)]
    found = differences(estimates, [np.arange(10)] * 2, 2000, 1)
    assert found.p_adjusted[0] == pytest.approx(np.mean(np.array(flips) >= flips[0] - 1e-9))


def test_with_many_units_six_systems_get_tukeys_limits():
    columns = 0.5 + np.random.default_rng(0).normal(0, 0.1, (6, 2000))
    found = compared(*columns, resamples=5000)
    margin = stats.studentized_range.ppf(0.95, 6, np.inf) * 0.1 / 2000**0.5
    assert found.high - found.difference == pytest.approx(margin, rel=0.06)


@given(st.integers(2, 14), st.integers(0, 1000), st.booleans())
def test_limits_p_value_and_verdict_never_disagree(size, seed, right_or_wrong):
    columns = np.random.default_rng(seed).random((3, size)) ** np.array([[0.1], [1], [9]])
    found = compared(*(columns.round() if right_or_wrong else columns), resamples=200)
    assert list(found.significant) == list(found.low > 0) == list(found.p_adjusted < 0.05)


def test_the_best_of_equal_settings_flatters_itself():
    noise = np.random.default_rng(0).normal(size=(400, 10, 1))
    optimism = optimism_of_best(noise, lambda totals: totals[..., 0] / 400, 1)
    assert 0.7 < optimism * 400**0.5 < 1.7  # the largest of ten normal draws averages 1.54
    plain = mean(np.linspace(0, 1, 50))
    flattered = Estimate(plain.value, plain.pulls, plain.shares, True, 0.05)
    assert flattered.limits == pytest.approx((plain.limits[0] - 0.05, plain.limits[1]), abs=0.005)


def test_evaluate_takes_the_gold_standards_groups():
    right = np.repeat(np.arange(40) % 4 > 0, 5)
    gold = pd.DataFrame({"item": range(200), "group": np.arange(200) // 5, "term": "T:B"})
    systems = {"a": gold[["item"]].assign(term=np.where(right, "T:B", "T:D"))}
    systems["b"] = systems["a"].assign(term=lambda t: t["term"].mask(t["item"] < 20, "T:D"))
    grouped, loose = (evaluate(None, g, systems, "exact") for g in (gold, gold[["item", "term"]]))
    assert tuple(grouped.systems.loc[0, ["f1_low", "f1_high"]]) == pytest.approx(
        mean(right[::5]).limits
    )
    # They differ in 15 items, but those are only three groups.
    assert [one.differences["significant"][0] for one in (grouped, loose)] == [False, True]


@pytest.mark.parametrize("scenario", simulation.EQUALS)
@pytest.mark.parametrize(("units", "grouped"), [(10, False), (30, True)])
def test_false_alarms(scenario, units, grouped):
    rate = simulation.false_alarms(simulation.called_different, scenario, units, grouped, 300)
    assert rate <= 0.05 + 2 * (0.05 * 0.95 / 300) ** 0.5


def test_power_is_near_the_bootstraps():
    ours, theirs = (
        simulation.power(test, 2, 100, False, 300)
        for test in (simulation.called_different, simulation.by_bootstrap)
    )
    assert ours >= theirs - 0.02 > 0.4


@pytest.mark.parametrize("grouped", [False, True])
def test_coverage(grouped):
    assert 0.93 <= simulation.coverage(30, grouped, 2000) <= 0.97
