"""Paired differences between all systems at once: a studentised permutation test on the largest.

Swapping two systems' answers in a group flips the sign of that group's part of their difference.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import stdtr, stdtrit

from semgauge.arrays import Bools, Floats, Ints
from semgauge.inference.estimate import Estimate, Variation
from semgauge.inference.measure import LEVEL, deal, sum_by

MAX_BLOCKS = 4_000  # fixes a standard error to 1%, and keeps time flat however many the groups
_CELLS_AT_ONCE = 400_000
_NOISE = 1e-10  # a smaller difference is rounding error
_TIE = 1e-6  # statistics closer than this share are equal
_NO_SPREAD = 1e5  # a larger statistic divides by rounding error, and is infinite


class Differences(NamedTuple):
    """Every pair, with the higher value first."""

    first: Ints
    second: Ints
    difference: Floats
    low: Floats
    high: Floats
    p_adjusted: Floats
    significant: Bools


def differences(
    estimates: Sequence[Estimate], places: Sequence[Ints], resamples: int, seed: int
) -> Differences:
    """`places` gives each estimate's groups their numbers among the groups of all."""
    values = np.array([estimate.value for estimate in estimates])
    order = np.argsort(-values, kind="stable")
    residuals, shares = _pooled([estimates[n] for n in order], [places[n] for n in order], seed)
    first, second = (order[side] for side in np.triu_indices(len(order), 1))
    gaps = values[first] - values[second]
    if len(shares) < 2:
        unknown = np.full(len(gaps), np.nan)
        return Differences(first, second, gaps, unknown, unknown, unknown, unknown > 0)

    errors = np.maximum(np.sqrt(_pair_squares(residuals, _jackknife_weights(shares))), _NOISE / 1e3)
    centres = np.where(gaps > _NOISE, gaps, 0.0)
    # The first is exact where systems are alike. The second, with the differences taken out, is a
    # floor that keeps the limits from shrinking where they are not.
    nulls = (
        _largest(residuals + np.outer(shares, values[order]), shares, resamples, seed, True),
        _largest(residuals, shares, resamples, seed, False),
    )
    p_values = np.maximum(*(_p_values(null, centres / errors) for null in nulls))
    margins = max(map(_critical_value, nulls)) * errors
    if any(estimate.between_runs.runs > 1 for estimate in estimates):
        variations = [estimate.between_runs for estimate in estimates]
        of_runs = _across_runs(variations, first, second, centres, errors, len(shares))
        p_values, margins = np.maximum(p_values, of_runs[0]), np.maximum(margins, of_runs[1])
    bound = 1.0 if estimates[0].is_share else np.inf
    low, high = (np.clip(centres + sign * margins, -bound, bound) for sign in (-1, 1))
    return Differences(first, second, gaps, _tidy(low), _tidy(high), p_values, _tidy(low) > 0)


def _across_runs(
    variations: Sequence[Variation],
    first: Ints,
    second: Ints,
    gaps: Floats,
    errors: Floats,
    groups: int,
) -> tuple[Floats, Floats]:
    """Each pair's p-value and margin, with runs and groups both drawn at random.

    Swapping answers cannot show how another run would have done. So this is a t test, with the
    variance and degrees of freedom of Hillis's test for readers and cases, and Sidak's correction.
    """
    table = np.array([(v, luck, v**2 / max(runs - 1, 1)) for runs, v, luck in variations])
    between, shared, unsure = (table[first] + table[second]).T
    of_groups = np.maximum(errors**2 - shared, 0)
    variance = np.maximum(between + of_groups, _NOISE**2)
    unsure += of_groups**2 / (groups - 1)
    freedom = np.maximum(variance**2 / np.maximum(unsure, _NOISE**6), 1)  # Satterthwaite's
    p_values = 1 - (1 - 2 * stdtr(freedom, -gaps / np.sqrt(variance))) ** len(gaps)
    margins = stdtrit(freedom, (1 + LEVEL ** (1 / len(gaps))) / 2) * np.sqrt(variance)
    # Runs that are all alike add nothing, and leave the pair to the permutation test.
    varies = between + shared > _NOISE**2
    return p_values * varies, margins * varies


def _tidy(limits: Floats) -> Floats:
    return np.where(np.abs(limits) < _NOISE / 10, 0.0, limits)


def _p_values(null: Floats, observed: Floats) -> Floats:
    """Other flips that tie with the data count half, or right-or-wrong scores would lose power."""
    observed = np.where(observed > _NO_SPREAD, np.inf, observed)
    below = np.searchsorted(null, observed * (1 - _TIE), "left")
    up_to = np.searchsorted(null, observed * (1 + _TIE), "right")
    beyond = len(null) - (below + up_to) / 2 + (up_to > below) / 2
    return np.where(observed > 0, np.maximum(beyond, 1) / len(null), 1.0)


def _critical_value(null: Floats) -> float:
    """What a statistic must pass for its p-value to be below 5%."""
    alpha = round(1 - LEVEL, 9)
    edge = null[[len(null) - math.ceil(alpha * len(null))]]
    if len(null) * alpha <= 1 or np.isinf(edge[0]):
        return np.inf
    return float(edge[0] * (1 - _TIE if _p_values(null, edge)[0] < alpha else 1 + _TIE))


def _pooled(
    estimates: Sequence[Estimate], places: Sequence[Ints], seed: int
) -> tuple[Floats, Floats]:
    """Per block, each system's part of its own error, and the block's share of the whole."""
    count = max(int(place.max(initial=-1)) for place in places) + 1
    block_of, blocks = deal(count, MAX_BLOCKS, seed), min(count, MAX_BLOCKS)
    parts = np.array(
        [
            sum_by(block_of[place], np.column_stack([e.pulls * (1 - e.shares), e.shares]), blocks)
            for e, place in zip(estimates, places, strict=True)
        ]
    )
    shares = parts[..., 1].sum(axis=0)
    used = shares > 0
    residuals, shares = parts[:, used, 0].T, shares[used] / shares[used].sum()
    return residuals - np.outer(shares, residuals.sum(axis=0)), shares


def _jackknife_weights(shares: Floats) -> Floats:
    """A large group pulls the estimate toward itself, and so hides some of its own residual."""
    weights: Floats = (1 - 1 / len(shares)) / (1 - shares) ** 2
    return weights


def _pair_squares(parts: Floats, weights: Floats) -> Floats:
    columns = range(parts.shape[1])
    return np.concatenate([weights @ (parts[:, [n]] - parts[:, n + 1 :]) ** 2 for n in columns])


def _largest(parts: Floats, shares: Floats, resamples: int, seed: int, studentise: bool) -> Floats:
    """Under each flip of signs, the largest difference over its standard error; sorted."""
    weights = _jackknife_weights(shares) if studentise else np.ones(len(shares))
    squares = _pair_squares(parts, weights)
    varies = squares > _NOISE**2
    first, second = (side[varies] for side in np.triu_indices(parts.shape[1], 1))
    squares, leverage, curvature = squares[varies], weights * shares, weights @ shares**2
    largest = []
    for signs in _flips(len(shares), resamples, seed, max(len(squares), len(shares))):
        totals, variances = parts.T @ signs.T, squares[:, None]
        gaps = totals[first] - totals[second]
        if studentise:  # the weighted squares of (sign * part - share * gap), multiplied out
            crossed = 2 * parts.T @ (signs * leverage).T
            variances = variances + gaps * (gaps * curvature - crossed[first] + crossed[second])
            variances = np.maximum(variances, 1e-13 * squares[:, None])
        largest.append(np.sqrt((gaps**2 / variances).max(axis=0, initial=0.0)))
    statistics = np.sort(np.concatenate(largest))
    return np.where(statistics > _NO_SPREAD, np.inf, statistics)


def _flips(groups: int, resamples: int, seed: int, width: int) -> Iterator[Floats]:
    """Every flip if they are few, and otherwise a sample. The first flips nothing."""
    rng, batch = np.random.default_rng(seed), max(1, _CELLS_AT_ONCE // width)
    every = 2 ** (groups - 1)  # flipping all signs changes no statistic
    count = min(every, resamples)
    for start in range(0, count, batch):
        rows = np.arange(start, min(start + batch, count))
        if count == every:
            flipped = (rows[:, None] >> np.arange(groups)) & 1 > 0
        else:
            flipped = (rng.random((len(rows), groups)) < 0.5) & (rows[:, None] > 0)
        yield 1.0 - 2 * flipped
