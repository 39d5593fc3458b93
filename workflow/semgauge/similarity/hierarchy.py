"""The classical metrics, which compare two terms' ancestors."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from semgauge.arrays import Floats, Ints
from semgauge.similarity.ancestry import Ancestry
from semgauge.similarity.context import Context
from semgauge.similarity.metric import Metric


def jaccard(context: Context) -> Metric:
    """Shared ancestors over all ancestors."""
    ones = context.derived(__name__, "ones", lambda: np.ones(context.size))
    return _overlap(context, ones, "count")


def simgic(context: Context) -> Metric:
    """Jaccard, with each ancestor weighted by its information content."""
    return _overlap(context, context.information, "information (nats)")


def resnik(context: Context) -> Metric:
    """The information of the most informative common ancestor. Credit is over the largest."""
    largest = context.information.max() or 1.0
    return Metric(
        context.size,
        _common_information(context),
        to_credit=lambda raw, _a, _b: raw / largest,
        explain=_explain_information(context),
        unit="nats",
        broadcasts=True,
    )


def lin(context: Context) -> Metric:
    """Twice the common information over the sum of the two terms' own."""
    common, own = _common_information(context), context.information
    return Metric(
        context.size,
        lambda a, b: _ratio(2 * common(a, b), own[a] + own[b], a, b),
        explain=_explain_information(context),
        broadcasts=True,
    )


def jiang(context: Context) -> Metric:
    """1 / (1 + d), where d is the information that the two terms do not share."""
    common, own = _common_information(context), context.information
    return Metric(
        context.size,
        lambda a, b: 1 / (1 + own[a] + own[b] - 2 * common(a, b)),
        explain=_explain_information(context),
        broadcasts=True,
    )


def wang(context: Context) -> Metric:
    """Shared ancestors' share of all ancestors' contributions, which fade with each edge."""
    return wang_over(context, context.ancestry)


def wang_over(context: Context, ancestry: Ancestry) -> Metric:
    totals = ancestry.total_strengths

    def parts(a: Ints, b: Ints) -> tuple[Floats, Floats]:
        return ancestry.shared_strength(a, b), totals[a] + totals[b]

    return _share(context, ancestry, parts, "contribution")


def _overlap(context: Context, weights: Floats, measure: str) -> Metric:
    ancestry = context.ancestry
    totals = context.derived(__name__, measure, lambda: ancestry.totals(weights[ancestry.members]))

    def parts(a: Ints, b: Ints) -> tuple[Floats, Floats]:
        shared = ancestry.shared(weights, a, b)
        return shared, totals[a] + totals[b] - shared

    return replace(_share(context, ancestry, parts, measure), broadcasts=True)


def _share(
    context: Context,
    ancestry: Ancestry,
    parts: Callable[[Ints, Ints], tuple[Floats, Floats]],
    measure: str,
) -> Metric:
    def explain(a: int, b: int) -> dict[str, str]:
        shared, whole = parts(np.array([a]), np.array([b]))
        first, second = ancestry.of(a), ancestry.of(b)
        return {
            measure: f"{shared[0]:.6g} shared, of {whole[0]:.6g} in the union",
            "shared ancestors": _named(context, np.intersect1d(first, second)),
            "only above term 1": _named(context, np.setdiff1d(first, second)),
            "only above term 2": _named(context, np.setdiff1d(second, first)),
        }

    return Metric(context.size, lambda a, b: _ratio(*parts(a, b), a, b), explain=explain)


def _ratio(part: Floats, whole: Floats, a: Ints, b: Ints) -> Floats:
    """A term is wholly like itself, even a root that carries no information."""
    same = a == b
    ratio: Floats = np.divide(part, whole, out=same.astype(np.float64), where=(whole > 0) & ~same)
    return ratio


def _common_information(context: Context) -> Callable[[Ints, Ints], Floats]:
    ancestry, information = context.ancestry, context.information
    return lambda a, b: ancestry.shared(information, a, b, largest=True)


def _explain_information(context: Context) -> Callable[[int, int], dict[str, str]]:
    def explain(a: int, b: int) -> dict[str, str]:
        own = context.information
        common = np.intersect1d(context.ancestry.of(a), context.ancestry.of(b))
        best = common[np.argsort(-own[common], kind="stable")[:1]]
        shared = own[best].sum()
        return {
            "most informative common ancestor": _named(context, best),
            "information (nats)": f"{shared:.6f} common, {own[a]:.6f} and {own[b]:.6f} own",
        }

    return explain


def _named(context: Context, indices: Ints) -> str:
    return (
        ", ".join(context.ontology.describe(context.ontology.terms[i]) for i in indices) or "none"
    )
