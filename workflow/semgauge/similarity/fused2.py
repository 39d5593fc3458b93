"""`fused2` and `fused2_encoder`: weighted means of several views of a pair of terms."""

from collections.abc import Callable, Mapping

import numpy as np

from semgauge.arrays import Bools, Floats, Ints
from semgauge.io.code import code_digest
from semgauge.ontology.model import IS_A
from semgauge.similarity.context import Context
from semgauge.similarity.geometry import row_dots
from semgauge.similarity.metric import Metric
from semgauge.similarity.registry import METRICS
from semgauge.similarity.sparse_rows import row_products

View = Callable[[Ints, Ints], Floats]

# Chosen on the design sets alone; see docs/evidence.md.
WEIGHTS = {
    "fused's profiles": 4.0,
    "names": 1.0,
    "words, with the neighbours'": 1.0,
    "information apart, over is_a": 1.0,
    "lin, over all relations": 1.0,
    "simgic, over all relations": 1.0,
    "encoded labels": 4.0,
    "encoded labels, with the neighbours'": 2.0,
}
OPPOSITES_KEEP = 0.25
FULL_AGREEMENT = 0.4  # a cosine of names between child and parent, as in most OBO ontologies
_CEILING = 0.99  # keeps different terms below 1, however alike


def fused2(context: Context) -> Metric:
    """Like `fused`, it depends on the ontology alone."""
    return _combined(context, _views(context))


def fused2_encoder(context: Context) -> Metric:
    encoded = {
        "encoded labels": context.metric("encoder").score,
        "encoded labels, with the neighbours'": _cosine(context, "fused2_encoder"),
    }
    return _combined(context, _views(context) | encoded)


def _views(context: Context) -> dict[str, View]:
    ontology = context.ontology
    every, is_a = Context(ontology, ontology.relations), Context(ontology, (IS_A,))
    words, resnik = row_products("words", context.arrays("fused2")), is_a.metric("resnik").score
    own, widest = is_a.information, 2 * is_a.information.max() or 1.0
    return {
        "fused's profiles": _cosine(context, "fused"),
        "names": context.metric("names").score,
        "words, with the neighbours'": lambda a, b: np.sqrt(words(a, b)),
        "information apart, over is_a": lambda a, b: (
            1 - (own[a] + own[b] - 2 * resnik(a, b)) / widest
        ),
        "lin, over all relations": every.metric("lin").score,
        "simgic, over all relations": every.metric("simgic").score,
    }


def _cosine(context: Context, metric: str) -> View:
    return row_dots(context.arrays(metric)["profiles"])  # of unit rows


def _trust_in_names(context: Context) -> float:
    """Profiles spread names over the graph, which helps only where names follow the hierarchy."""
    ontology = context.ontology

    def mean_agreement() -> Floats:
        children, parents = ontology.edge_indices([IS_A])
        score = context.metric("names").score
        return np.array(score(children, parents).mean() if len(children) else 1.0)

    name = f"agreement of names {code_digest(str(METRICS['names'].builder))}"
    agreement = float(Context(ontology).derived(__name__, name, mean_agreement))
    return min(1, agreement / FULL_AGREEMENT) ** 2


def _combined(context: Context, views: Mapping[str, View]) -> Metric:
    weights = {name: WEIGHTS[name] for name in views}
    weights["fused's profiles"] *= _trust_in_names(context)
    shares = {name: weight / sum(weights.values()) for name, weight in weights.items()}
    opposites = np.append(context.arrays("fused2")["opposites"], context.size**2)

    def are_opposite(a: Ints, b: Ints) -> Bools:
        keys = a.astype(np.int64) * context.size + b
        found: Bools = opposites[np.searchsorted(opposites, keys)] == keys
        return found

    def score(a: Ints, b: Ints) -> Floats:
        mean = np.sum([shares[name] * view(a, b) for name, view in views.items()], axis=0)
        kept = np.where(are_opposite(a, b), OPPOSITES_KEEP, 1.0)
        return np.where(a == b, 1.0, _CEILING * kept * mean)

    def explain(a: int, b: int) -> dict[str, str]:
        pair = np.array([a]), np.array([b])
        return {
            **{
                name: f"{view(*pair)[0]:.6f}, weight {shares[name]:.3f}"
                for name, view in views.items()
            },
            "opposites": f"yes, credit times {OPPOSITES_KEEP}" if are_opposite(*pair)[0] else "no",
        }

    return Metric(context.size, score, explain=explain)
