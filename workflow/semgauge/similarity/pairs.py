"""Score and explain pairs of term ids."""

import logging
from collections.abc import Iterable, Sequence

import numpy as np
import pandas as pd

from semgauge.arrays import Ints
from semgauge.embedding.vectors import Embedding
from semgauge.errors import InputError, some
from semgauge.ontology.model import Ontology
from semgauge.similarity.registry import check_metrics, metrics_of
from semgauge.similarity.request import make_context

log = logging.getLogger(__name__)


def score_pairs(
    ontology: Ontology,
    pairs: Iterable[tuple[str, str]],
    metrics: str | Sequence[str] = "jaccard",
    *,
    relations: str | Sequence[str] = "is_a",
    embedding: Embedding | None = None,
    corpus: Sequence[str] | None = None,
    seed: int = 1,
) -> pd.DataFrame:
    """`term1`, `term2` and each metric's raw value, in input order. Unknown ids give NaN."""
    names = check_metrics(metrics)
    context = make_context(ontology, relations, embedding, corpus, seed)
    table = pd.DataFrame(list(pairs), columns=["term1", "term2"], dtype=object)
    codes, written = pd.factorize(table.to_numpy().ravel(), use_na_sentinel=False)
    a, b = _resolve(ontology, list(map(str, written)))[codes].reshape(-1, 2).T
    known = (a >= 0) & (b >= 0)
    for name in names:
        values = np.full(len(table), np.nan)
        values[known] = context.metric(name).score(a[known], b[known])
        table[name] = values
    return table


def explain(
    ontology: Ontology,
    term1: str,
    term2: str,
    metrics: str | Sequence[str] = "jaccard",
    *,
    relations: str | Sequence[str] = "is_a",
    embedding: Embedding | None = None,
    corpus: Sequence[str] | None = None,
    seed: int = 1,
) -> str:
    """Why two terms get their score, as text, with each metric's chance level."""
    names = check_metrics(metrics)
    context = make_context(ontology, relations, embedding, corpus, seed)
    for term in (term1, term2):
        if (status := ontology.resolve(term).status) in ("obsolete", "unknown"):
            raise InputError(f"{term} is {status} in this ontology. Give the id of a live term.")
    a, b = _resolve(ontology, [term1, term2]).reshape(2, 1)
    lines = [f"term {n}: {ontology.describe(ontology.terms[i[0]])}" for n, i in ((1, a), (2, b))]
    for name in names:
        metric = context.metric(name)
        parts = {
            "credit": f"{metric.credit(a, b)[0]:.6f}; random pairs earn {metric.chance():.3f}",
            **(
                {"relations": ", ".join(context.relations)}
                if name in metrics_of("classical")
                else {}
            ),
            **metric.explain(int(a[0]), int(b[0])),
        }
        lines += ["", f"{name} = {metric.score(a, b)[0]:.6f} {metric.unit}".rstrip()]
        lines += [f"  {key}: {value}" for key, value in parts.items()]
    return "\n".join(lines)


def _resolve(ontology: Ontology, written: list[str]) -> Ints:
    indices = ontology.indices(written)
    mapped, unknown = [], []
    for position in np.flatnonzero(indices < 0):
        term, status = ontology.resolve(written[position])
        indices[position] = ontology.positions.get(term, -1)
        if indices[position] < 0:
            unknown.append(f"{written[position]} ({status})")
        elif status != "live":
            mapped.append(f"{written[position]} -> {term}")
    if mapped:
        log.warning("%d alternative or replaced ids were mapped: %s", len(mapped), some(mapped))
    if unknown:
        log.warning(
            "%d ids are not live terms and get no score: %s", len(unknown), some(unknown, 20)
        )
    return indices
