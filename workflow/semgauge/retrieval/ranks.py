"""Targets' places in a row of scores. Tied ones are as likely to come in any order."""

from collections.abc import Iterable

import numpy as np
from scipy.special import digamma

from semgauge.arrays import Floats, Ints


def leading(scores: Floats, count: int) -> Ints:
    """The best targets, best first, with all that tie with the last of them."""
    least = np.partition(scores, -count)[-count] if count < len(scores) else -np.inf
    found = np.flatnonzero(scores >= least)
    return found[np.argsort(-scores[found], kind="stable")]


def expected_ranks(scores: Floats, among: Floats) -> Floats:
    """From 1. `among` must hold every score that is as high as any of these."""
    falling = np.sort(-among)
    return (np.searchsorted(falling, -scores) + 1 + np.searchsorted(falling, -scores, "right")) / 2


def reciprocal_ranks(rows: Iterable[Floats], answers: Ints) -> Floats:
    """Per row, the expectation of 1 over the rank of its right target."""
    counts = [
        (np.count_nonzero(row > row[answer]), np.count_nonzero(row == row[answer]))
        for row, answer in zip(rows, answers, strict=True)
    ]
    ahead, tied = np.transpose(counts)
    expected: Floats = (digamma(ahead + tied + 1) - digamma(ahead + 1)) / tied  # harmonic sums
    return expected
