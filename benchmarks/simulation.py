"""python -m benchmarks.simulation: how often the statistics are wrong, on data of known truth."""

import logging
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.special import expit

import semgauge
from benchmarks import simulation_of_runs
from semgauge.arrays import Floats, Ints
from semgauge.inference.estimate import Estimate
from semgauge.inference.permutation import differences
from semgauge.metric_tests.bootstrap import interval, resampled_totals, simultaneous
from semgauge.scoring.tally import from_totals, measure_of

RESAMPLES = 500
Rng = np.random.Generator


class System(NamedTuple):
    skill: float  # the log odds of finding a gold term, on an average item
    spurious: float  # predictions per gold term
    mirrored: bool = False  # precision and recall change places, which leaves F1 as it is


PLAIN, WORSE, CAUTIOUS = System(0.8, 0.3), System(-1.5, 0.8), System(0.2, 0.05)
# In each, the first six systems have the same true F1.
EQUALS = {
    "equal": [PLAIN] * 6,
    "among worse": [PLAIN] * 6 + [WORSE] * 3,
    "unlike": [CAUTIOUS, CAUTIOUS._replace(mirrored=True)] * 3,
}


def draw(rng: Rng, systems: Sequence[System], units: int, grouped: bool) -> tuple[Floats, Ints]:
    """Per system and item, the four sums of F1; and each item's group.

    Items vary in size and difficulty, and a missed term earns partial credit half of the time. A
    group has about four items, and suits each system more or less.
    """
    groups = np.repeat(np.arange(units), 1 + rng.poisson(3 * grouped, units))
    shape = len(systems), len(groups)
    gold = np.broadcast_to(1 + rng.poisson(1, len(groups)), shape)
    skill, spurious, mirrored = np.array(systems).T[:, :, None]
    ease = (
        rng.normal(size=len(groups)) + grouped * rng.normal(size=(len(systems), units))[:, groups]
    )
    right = rng.binomial(gold, expit(skill + ease))
    near = rng.binomial(gold - right, 0.5)
    credit = right + near * rng.beta(2, 3, shape)
    predicted = right + near + rng.poisson(spurious * gold)
    sizes = np.where(mirrored, [gold, predicted], [predicted, gold])
    return np.stack([credit, sizes[0], credit, sizes[1]], axis=-1), groups


def called_different(sums: Floats, groups: Ints, seed: int) -> list[tuple[int, int]]:
    estimates = [Estimate.of(measure_of("f1", own), groups) for own in sums]
    found = differences(estimates, [np.arange(groups[-1] + 1)] * len(sums), RESAMPLES, seed)
    return list(zip(found.first[found.significant], found.second[found.significant], strict=True))


def by_bootstrap(sums: Floats, _groups: Ints, seed: int) -> list[tuple[int, int]]:
    """The first release's test: max-T over a bootstrap of items."""
    first, second = np.triu_indices(len(sums), 1)
    f1 = from_totals("f1", sums.sum(axis=1))
    draws = from_totals("f1", resampled_totals(sums.swapaxes(0, 1), RESAMPLES, seed))
    called = simultaneous(f1[first] - f1[second], draws[:, first] - draws[:, second])[2] < 0.05
    return list(zip(first[called], second[called], strict=True))


Test = Callable[[Floats, Ints, int], list[tuple[int, int]]]


def false_alarms(test: Test, scenario: str, units: int, grouped: bool, trials: int) -> float:
    rng = np.random.default_rng(0)
    runs = (test(*draw(rng, EQUALS[scenario], units, grouped), seed) for seed in range(trials))
    return float(np.mean([any(max(pair) < 6 for pair in pairs) for pairs in runs]))


def power(test: Test, systems: int, units: int, grouped: bool, trials: int) -> float:
    """How often one better system is told from a given other. Its lead shrinks with the size."""
    rng = np.random.default_rng(0)
    field = [PLAIN._replace(skill=PLAIN.skill + 9 / units**0.5)] + [PLAIN] * (systems - 1)
    runs = (test(*draw(rng, field, units, grouped), seed) for seed in range(trials))
    return float(np.mean([any(max(pair) == 1 for pair in pairs) for pairs in runs]))


@cache
def true_f1(grouped: bool) -> float:
    sums = draw(np.random.default_rng(1), [PLAIN], 500_000, grouped)[0]
    return float(from_totals("f1", sums[0].sum(axis=0)))


def coverage(units: int, grouped: bool, trials: int, *, bootstrap: bool = False) -> float:
    rng, covered = np.random.default_rng(0), 0
    for seed in range(trials):
        (sums,), groups = draw(rng, [PLAIN], units, grouped)
        low, high = (
            interval(from_totals("f1", resampled_totals(sums, RESAMPLES, seed)))
            if bootstrap
            else Estimate.of(measure_of("f1", sums), groups).limits
        )
        covered += bool(low <= true_f1(grouped) <= high)
    return covered / trials


def fmax_row(rng: Rng, units: int, grouped: bool) -> pd.Series:
    """Each item has eight scored candidates, of which the right ones tend to score higher."""
    groups = np.repeat(np.arange(units), 1 + rng.poisson(3 * grouped, units))
    item, term = np.divmod(np.arange(8 * len(groups)), 8)
    right = (term == 0) | (rng.random(len(item)) < 0.15)
    gap = 1.5 + 0.7 * grouped * rng.normal(size=units)[groups[item]]
    rows = pd.DataFrame({"item": item, "group": groups[item], "term": [f"T:{n}" for n in term]})
    system = rows.assign(score=gap * right + rng.normal(size=len(item)))
    return semgauge.evaluate(None, rows[right], {"s": system}, "exact").systems.iloc[0]


@cache
def true_fmax(grouped: bool) -> float:
    return float(fmax_row(np.random.default_rng(1), 15_000 if grouped else 40_000, grouped)["fmax"])


def fmax_coverage(units: int, grouped: bool, trials: int) -> float:
    rng = np.random.default_rng(0)
    rows = pd.DataFrame([fmax_row(rng, units, grouped) for _ in range(trials)])
    return float(
        (
            (rows["fmax_low"] <= true_fmax(grouped)) & (true_fmax(grouped) <= rows["fmax_high"])
        ).mean()
    )


def meta_coverage(mu: float, ratio: int, effect: str | None, trials: int) -> float:
    """Of mu, in 15 trials with about one event in a hundred, tau 0.3, and arms in this ratio."""
    rng, covered = np.random.default_rng(0), 0
    for _ in range(trials):
        treated, base = rng.integers(30, 150, 15), rng.normal(-4.6, 0.4, 15)
        n1 = rng.binomial(treated, expit(base + rng.normal(mu, 0.3, 15)))
        n3 = rng.binomial(ratio * treated, expit(base))
        cells = {"n1": n1, "n2": treated - n1, "n3": n3, "n4": ratio * treated - n3}
        table = pd.DataFrame({"label": range(15), **cells})
        low, high = semgauge.meta_analyse(table, effect=effect).overall.loc[
            "mu", ["lower", "upper"]
        ]
        covered += bool(low <= mu <= high)
    return covered / trials


def main(trials: int = 1_000) -> None:
    logging.disable(logging.WARNING)

    def beside_bootstrap(rate: Callable[..., float], *arguments: object) -> str:
        ours, other = (rate(test, *arguments, trials) for test in (called_different, by_bootstrap))
        return f"{100 * ours:.1f} ({100 * other:.1f})"

    headings = ["Units", *(f"False alarms: {name}" for name in EQUALS), "Power: 2 systems"]
    headings += ["Power: 6", "F1 covered", "Fmax covered"]
    print("|", " | ".join(headings), "|\n|---" + "|--:" * (len(headings) - 1) + "|")
    for grouped in (False, True):
        for units in (10, 30, 100, 1_000):
            cells = [f"{units:,} {'groups' if grouped else 'items'}"]
            cells += [beside_bootstrap(false_alarms, "equal", units, grouped)]
            cells += [
                f"{100 * false_alarms(called_different, name, units, grouped, trials):.1f}"
                for name in list(EQUALS)[1:]
            ]
            cells += [beside_bootstrap(power, systems, units, grouped) for systems in (2, 6)]
            ours = coverage(units, grouped, 10 * trials)
            other = coverage(units, grouped, trials, bootstrap=True)
            cells += [f"{100 * ours:.1f} ({100 * other:.1f})"]
            cells += [f"{100 * fmax_coverage(units, grouped, trials // 5):.1f}"]
            print("|", " | ".join(cells), "|", flush=True)
    simulation_of_runs.print_tables(2 * trials)
    print("\n| True mu | Arms | mu covered | With the paper's rules |\n|--:|---|--:|--:|")
    for mu, ratio in ((0.0, 1), (0.0, 3), (0.7, 1), (0.7, 3)):
        rates = (meta_coverage(mu, ratio, effect, trials // 5) for effect in (None, "bootstrap"))
        print(
            f"| {mu} | 1 to {ratio} |", " | ".join(f"{100 * r:.1f}" for r in rates), "|", flush=True
        )


if __name__ == "__main__":
    main()
