"""`fused`: a similarity from an ontology's names, hierarchy and other relations together."""

import numpy as np
from scipy.optimize import brentq

from semgauge.arrays import Bools, Floats, Ints
from semgauge.io.cache import Arrays, cached_arrays
from semgauge.io.code import code_digest
from semgauge.ontology.model import IS_A, PART_OF
from semgauge.similarity.context import Context
from semgauge.similarity.contrasts import contrast_codes
from semgauge.similarity.fused_design import Design
from semgauge.similarity.geometry import dot
from semgauge.similarity.hierarchy import simgic
from semgauge.similarity.metric import Metric, random_pairs

_CEILING = 0.99  # keeps different terms below 1, however alike


def fused(context: Context, design: Design | None = None) -> Metric:
    """Ignores the context's relations, corpus and vectors: it depends on the ontology alone."""
    design, ontology = design or Design(), context.ontology
    hierarchy = Context(ontology, (IS_A, PART_OF))

    def build() -> Arrays:
        from semgauge.similarity.profiles import term_profiles  # slow to import

        pattern, wording = contrast_codes([ontology.labels.get(t, "") for t in ontology.terms])
        profiles = term_profiles(hierarchy, design)
        return {"profiles": profiles, "pattern": pattern, "wording": wording}

    built = cached_arrays("fused", repr((ontology.digest, design, code_digest(__name__))), build)
    cosine = dot(Context(ontology, load_vectors=lambda: built["profiles"])).score  # of unit rows
    overlap = simgic(hierarchy).score

    def blend(a: Ints, b: Ints) -> Floats:
        nearness = np.clip((1 + cosine(a, b)) / 2, 0, 1)
        return _CEILING * ((1 - design.simgic) * nearness + design.simgic * overlap(a, b))

    def is_contrast(a: Ints, b: Ints) -> Bools:
        alike: Bools = built["pattern"][a] == built["pattern"][b]
        differ: Bools = built["wording"][a] != built["wording"][b]
        return alike & differ

    power = _calibrate(blend(*random_pairs(context.size)), design.chance)

    def score(a: Ints, b: Ints) -> Floats:
        kept = np.where(is_contrast(a, b), design.contrast, 1.0)
        return np.where(a == b, 1.0, kept * blend(a, b) ** power)

    def explain(a: int, b: int) -> dict[str, str]:
        pair = np.array([a]), np.array([b])
        contrast = f"yes, credit times {design.contrast}" if is_contrast(*pair)[0] else "no"
        return {
            "cosine of profiles (names, ancestors, neighbours)": f"{cosine(*pair)[0]:.6f}",
            "simgic over is_a and part_of": f"{overlap(*pair)[0]:.6f}",
            "blend": f"{blend(*pair)[0]:.6f}, raised to the power {power:.4f}",
            "opposites or numbered namesakes": contrast,
        }

    return Metric(context.size, score, explain=explain)


def _calibrate(random_blends: Floats, chance: float) -> float:
    """The power, at least 1, that brings random pairs down to `chance`. It changes no order."""

    def excess(power: float) -> float:
        return float(np.mean(random_blends**power)) - chance

    return float(brentq(excess, 1, 1000, xtol=1e-9)) if excess(1) > 0 else 1.0
