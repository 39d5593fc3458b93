"""`fused`: a similarity from an ontology's names, hierarchy and other relations together."""

import numpy as np
from scipy.optimize import brentq

from semgauge.arrays import Bools, Floats, Ints
from semgauge.io.cache import Arrays
from semgauge.similarity.context import Context
from semgauge.similarity.fused_design import Design
from semgauge.similarity.geometry import row_dots
from semgauge.similarity.metric import Metric, random_pairs

_CEILING = 0.99  # keeps different terms below 1, however alike


def fused(context: Context) -> Metric:
    """Ignores the context's relations, corpus and vectors: it depends on the ontology alone."""
    return from_profiles(context, context.arrays("fused"), Design())


def from_profiles(context: Context, arrays: Arrays, design: Design) -> Metric:
    cosine = row_dots(arrays["profiles"])  # of unit rows

    def nearness(a: Ints, b: Ints) -> Floats:
        return _CEILING * np.clip((1 + cosine(a, b)) / 2, 0, 1)

    def is_contrast(a: Ints, b: Ints) -> Bools:
        alike: Bools = arrays["pattern"][a] == arrays["pattern"][b]
        differ: Bools = arrays["wording"][a] != arrays["wording"][b]
        return alike & differ

    power = _calibrate(nearness(*random_pairs(context.size)), design.chance)

    def score(a: Ints, b: Ints) -> Floats:
        kept = np.where(is_contrast(a, b), design.contrast, 1.0)
        return np.where(a == b, 1.0, kept * nearness(a, b) ** power)

    def explain(a: int, b: int) -> dict[str, str]:
        pair = np.array([a]), np.array([b])
        contrast = f"yes, credit times {design.contrast}" if is_contrast(*pair)[0] else "no"
        return {
            "cosine of names and ancestors": f"{arrays['own'][a] @ arrays['own'][b]:.6f}",
            "cosine with neighbours mixed in": f"{cosine(*pair)[0]:.6f}",
            "rescaled": f"{nearness(*pair)[0]:.6f}, raised to the power {power:.4f}",
            "opposites or numbered namesakes": contrast,
        }

    return Metric(context.size, score, explain=explain)


def _calibrate(of_random_pairs: Floats, chance: float) -> float:
    """The power, at least 1, that brings random pairs down to `chance`. It changes no order."""

    def excess(power: float) -> float:
        return float(np.mean(of_random_pairs**power)) - chance

    return float(brentq(excess, 1, 1000, xtol=1e-9)) if excess(1) > 0 else 1.0
