"""The simulation's part on systems with several runs, and on means over terms."""

from functools import partial
from typing import NamedTuple

import numpy as np
import pandas as pd

import semgauge
from semgauge.arrays import Bools
from semgauge.inference.estimate import Estimate
from semgauge.inference.measure import mean_of
from semgauge.inference.permutation import differences

ACCURACY, GAP, RESAMPLES = 0.65, 0.15, 500
Rng = np.random.Generator


class Study(NamedTuple):
    runs: int = 5
    sd: float = 0.04  # of the runs' true accuracy
    items: int = 300
    systems: int = 2
    # How often an answer goes by what all systems find hard, and by what all its own runs do.
    common: float = 0.0
    own: float = 0.0


STUDIES = {
    "5 runs, SD 0.04": Study(),
    "The same, with items that are hard for all": Study(common=0.6, own=0.3),
    "The same, six systems": Study(systems=6, common=0.6, own=0.3),
    "2 runs": Study(runs=2),
    "3 runs": Study(runs=3),
    "10 runs": Study(runs=10),
    "5 runs, SD 0": Study(sd=0.0),
    "5 runs, 3,000 items": Study(items=3_000),
}


def draw(rng: Rng, study: Study, lead: float = 0.0) -> Bools:
    """Right or wrong, by system, run and item. The first system has the `lead`."""
    shape = study.systems, study.runs, study.items
    source = rng.random(shape)
    luck = np.select(
        [source < study.common, source < study.common + study.own],
        [rng.random(study.items), rng.random((study.systems, 1, study.items))],
        rng.random(shape),
    )
    accuracy = rng.normal(ACCURACY, study.sd, (*shape[:2], 1))
    accuracy[0] += lead
    return luck < accuracy


def estimate_of(runs: Bools, *, by_items_alone: bool = False) -> Estimate:
    items, ones = np.arange(runs.shape[1]), np.ones(runs.shape[1])
    if by_items_alone:
        return Estimate.of(mean_of(runs.mean(axis=0), ones), items)
    each = [Estimate.of(mean_of(1.0 * run, ones), items) for run in runs]
    return Estimate.of_runs(each, [items] * len(runs), len(items))


def called_different(
    study: Study, lead: float, trials: int, *, by_items_alone: bool = False
) -> float:
    """Any pair, if all are equal; and otherwise the first system and the second."""
    rng, called = np.random.default_rng(0), 0
    for seed in range(trials):
        estimates = [estimate_of(r, by_items_alone=by_items_alone) for r in draw(rng, study, lead)]
        found = differences(estimates, [np.arange(study.items)] * study.systems, RESAMPLES, seed)
        is_meant = (found.first == 0) & (found.second == 1) if lead else True
        called += bool((found.significant & is_meant).any())
    return called / trials


def coverage(study: Study, trials: int, *, by_items_alone: bool = False) -> float:
    rng, alone = np.random.default_rng(0), study._replace(systems=1)
    found = (estimate_of(draw(rng, alone)[0], by_items_alone=by_items_alone) for _ in range(trials))
    return float(np.mean([low <= ACCURACY <= high for low, high in (e.limits for e in found)]))


def by_concept(rng: Rng, items: int) -> semgauge.Evaluation:
    """Two equal systems, on three mentions an item of terms whose frequencies follow Zipf's law."""
    share = 1 / np.arange(1, 501)
    wanted, *others = rng.choice(500, (3, 3 * items), p=share / share.sum())
    gold = pd.DataFrame({"item": np.arange(3 * items) // 3, "term": [f"T:{n}" for n in wanted]})
    is_right = rng.random((2, 3 * items)) < np.where(wanted < 20, 0.8, 0.5)
    answers = np.where(is_right, wanted, others)
    systems = {
        n: gold.assign(term=[f"T:{t}" for t in own]) for n, own in zip("ab", answers, strict=True)
    }
    return semgauge.evaluate(None, gold, systems, "exact", average="concept", resamples=RESAMPLES)


def concept_rates(items: int, trials: int) -> tuple[float, float]:
    """False alarms; and how often the interval holds the mean score of corpora of this size."""
    rng = np.random.default_rng(0)
    found = [by_concept(rng, items) for _ in range(trials)]
    rows = pd.concat([one.systems for one in found])
    covered = (rows["f1_low"] <= rows["f1"].mean()) & (rows["f1"].mean() <= rows["f1_high"])
    return float(np.mean([one.differences["significant"][0] for one in found])), covered.mean()


def print_tables(trials: int) -> None:
    def row(name: str, *cells: str) -> None:
        print("|", " | ".join([name, *cells]), "|", flush=True)

    print(f"\n| Study | False alarms | A gap of {GAP} found | Covered |\n|---|--:|--:|--:|")
    for name, study in STUDIES.items():
        alarms, covered = (
            "{:.1f} ({:.1f})".format(*(100 * rate(by_items_alone=alone) for alone in (False, True)))
            for rate in (
                partial(called_different, study, 0, trials),
                partial(coverage, study, trials),
            )
        )
        row(name, alarms, f"{100 * called_different(study, GAP, trials):.1f}", covered)
    print("\n| Items, by concept | False alarms | Covered |\n|---|--:|--:|")
    for items in (30, 300):
        row(str(items), *(f"{100 * rate:.1f}" for rate in concept_rates(items, trials // 4)))
