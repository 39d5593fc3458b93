"""Systems of known quality, made by replacing a share of the gold standard's terms."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy.special import ndtri

from semgauge.arrays import Floats, Ints, expand_ranges
from semgauge.errors import InputError
from semgauge.inference.measure import ratio
from semgauge.metric_tests.bootstrap import (
    interval,
    mean_by_group,
    resampled_totals,
    tied_with_best,
    with_interval,
)
from semgauge.metric_tests.contestants import Contestant
from semgauge.metric_tests.halves import with_halves
from semgauge.metric_tests.ratings import spearman
from semgauge.metric_tests.relatives import KINDS, NEAR_KINDS, draw_relatives
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.ontology.model import Ontology
from semgauge.scoring.tally import Pairs, best_match
from semgauge.similarity.metric import Metric

MAX_PAIRS = 50_000  # of terms within items; more would slow the test and not sharpen it
SHARES = np.linspace(0, 1, 11)
BASE_SHARE = 0.2  # the damage of the better of two systems that are to be told apart
_STANDARD_ERRORS = ndtri(0.975) + ndtri(0.8)  # for 80% power in a two-sided 5% test


class Damage:
    """The same damaged systems for every metric, so that comparisons are paired."""

    def __init__(
        self, ontology: Ontology, truth: pd.DataFrame, replicates: int, seed: int, *, by_span: bool
    ) -> None:
        """`truth` is the gold standard's table of live terms."""
        self.notices: list[Notice] = []
        if truth.empty:
            raise InputError("No term of the gold standard is in the ontology. Check both.")
        rng = np.random.default_rng(seed)
        self.seed, self.corpus_size = seed, len(truth)
        pairs = truth["item"].value_counts().sort_index() ** (1 if by_span else 2)
        if pairs.sum() > MAX_PAIRS:
            pairs = pairs.sample(frac=1, random_state=seed)
            truth = truth[truth["item"].isin(pairs.index[pairs.cumsum() - pairs < MAX_PAIRS])]
            self.notices.append(
                Notice.of(Code.SAMPLED, "damage", unit="annotations", number=self.corpus_size)
            )
        self.terms, self.groups = truth["term"].to_numpy(), truth["group"]
        draws = [draw_relatives(ontology, self.terms, rng) for _ in range(replicates)]
        self.replacements = np.array([[draw[kind] for draw in draws] for kind in KINDS])
        # An annotation may match any other of its item, but a span only itself.
        units = np.arange(len(truth)) if by_span else pd.factorize(truth["item"])[0]
        self.own, self.other = expand_ranges(
            *(np.searchsorted(units, units, s) for s in ("left", "right"))
        )

    def f1(self, metric: Metric) -> Floats:
        """Best-match F1, by kind, replicate and share."""
        rng = np.random.default_rng(self.seed)
        gold, size = self.terms[self.own], len(self.terms)
        intact = metric.credit(gold, self.terms[self.other])
        # Each share's system is one unit, so all are scored at once.
        shifts, units = np.arange(len(SHARES))[:, None] * size, np.arange(len(SHARES)).repeat(size)
        pairs = Pairs(
            (self.own + shifts).ravel(), (self.other + shifts).ravel(), units, units, len(SHARES)
        )
        f1 = np.empty((*self.replacements.shape[:2], len(SHARES)))
        for system in np.ndindex(f1.shape[:2]):
            damaged = metric.credit(gold, self.replacements[system][self.other])
            chosen = rng.random((len(SHARES), size)) < SHARES[:, None]
            credit = np.where(chosen[:, self.other], damaged, intact)
            f1[system] = best_match(credit.ravel(), pairs).f1
        return f1.round(12)  # so that equal scores tie, in whatever order they were summed

    def credits(self, metric: Metric) -> Floats:
        """What each replacement earns against the term it replaced, by kind, replicate and term."""
        originals: Ints = np.broadcast_to(self.terms, self.replacements.shape).ravel()
        credits = metric.credit(originals, self.replacements.ravel()).round(12)
        return credits.reshape(self.replacements.shape)

    def separation(self, credits: Floats) -> Floats:
        """Per term, how often a relative earns more than a random term does; ties count half."""
        near, far = credits[: len(NEAR_KINDS)], credits[KINDS.index("random")]
        exists = self.replacements[: len(NEAR_KINDS)] != self.terms
        wins = ((1 + np.sign(near - far)) / 2 * exists).sum(axis=(0, 1))
        return np.where(exists.any(axis=(0, 1)), ratio(wins, exists.sum(axis=(0, 1))), 0.5)


def detectable_share(loss: Floats, squared_loss: Floats, annotations: int) -> Floats:
    """The least extra share of damaged terms that shows, given an error's mean (squared) cost."""
    variance = BASE_SHARE * squared_loss - (BASE_SHARE * loss) ** 2
    needed = _STANDARD_ERRORS * np.sqrt(2 * variance / annotations)
    return np.minimum(np.where(loss > 0, ratio(needed, loss), 1.0), 1.0)


def damage_tables(
    damage: Damage, contestants: Iterable[Contestant], resamples: int, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """One row per contestant, and the curves of F1 against the share of terms replaced."""
    rows, curves, steps, per_term = [], [], [], []
    changed = damage.replacements != damage.terms
    possible = changed.any(axis=(1, 2))  # an ontology may have no parts
    for name, family, metric in contestants:
        f1, credits = damage.f1(metric)[possible], damage.credits(metric)
        rows.append((name, family))
        steps.append(
            -spearman(SHARES, f1.reshape(-1, len(SHARES)).T).reshape(f1.shape[:2]).mean(axis=0)
        )
        moments = [((1 - credits) ** power).mean(axis=(0, 1)) for power in (1, 2)]
        per_term.append([damage.separation(credits), *moments])
        for kind, of_kind in zip(np.array(KINDS)[possible], f1, strict=True):
            low, high = interval(of_kind)
            curve = {"share": SHARES, "f1": of_kind.mean(axis=0), "f1_low": low, "f1_high": high}
            curves.append(pd.DataFrame({"metric": name, "family": family, "kind": kind, **curve}))

    separation, loss, squared = (
        mean_by_group(values, damage.groups, resamples, seed)
        for values in np.transpose(per_term, (1, 2, 0))
    )
    # Per term that is really replaced: one with no relative of the kind costs nothing.
    detectable = (
        detectable_share(mean / changed.mean(), square / changed.mean(), damage.corpus_size)
        for mean, square in zip(loss, squared, strict=True)
    )
    in_step = np.array(steps).T
    table = pd.DataFrame(rows, columns=["metric", "family"]).assign(
        **with_interval("separation", *separation),
        tied_with_best=tied_with_best(*separation),
        chance=0.5,
        **with_interval(
            "in_step",
            in_step.mean(axis=0),
            resampled_totals(in_step, resamples, seed) / len(in_step),
        ),
        **with_interval("detectable", *detectable),
        annotations=len(damage.terms),
    )
    separations, groups = np.transpose(per_term)[:, 0], damage.groups
    table = with_halves(
        table, groups, lambda half: mean_by_group(separations[half], groups[half], resamples, seed)
    )
    table = table.sort_values("separation", ascending=False, kind="stable", ignore_index=True)
    return table, pd.concat(curves, ignore_index=True)
