"""The first paper's super metrics: two metrics, weighted by alpha and by the rest."""

from dataclasses import dataclass

import numpy as np

from semgauge.arrays import Floats, Ints
from semgauge.similarity.metric import Metric
from semgauge.similarity.registry import Blend


@dataclass(frozen=True)
class _RankedByCredit(Metric):
    def closeness(self, a: Ints, b: Ints) -> Floats:
        """The raw sum may add a distance to a similarity, so that neither way is closer."""
        return self.credit(a, b)

    likeness = closeness


def blended(blend: Blend, first: Metric, second: Metric) -> Metric:
    """The raw value blends the raw values, as in the paper, and the credit blends the credits."""
    parts = (blend.first, blend.alpha, first), (blend.second, 1 - blend.alpha, second)
    metrics = {blend.first: first, blend.second: second}

    def score(a: Ints, b: Ints) -> Floats:
        return blend.of(lambda name: metrics[name].score(a, b))

    def to_credit(_raw: Floats, a: Ints, b: Ints) -> Floats:
        return blend.of(lambda name: metrics[name].credit(a, b))

    def explain(a: int, b: int) -> dict[str, str]:
        pair = np.array([a]), np.array([b])
        return {
            f"{name}, with weight {weight:g}": f"{one.score(*pair)[0]:.6f}, "
            f"which earns {one.credit(*pair)[0]:.6f}"
            for name, weight, one in parts
        }

    return _RankedByCredit(first.size, score, to_credit, explain=explain)
