"""Score and explain pairs of term ids."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain

import numpy as np
import pandas as pd

from semgauge.arguments import Pairs
from semgauge.arrays import Ints
from semgauge.embedding.vectors import Embedding
from semgauge.errors import InputError, some
from semgauge.io.files import PathLike
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice, announce
from semgauge.ontology.adapt import adapt
from semgauge.ontology.lexicon import lexicon_of
from semgauge.ontology.model import Ontology
from semgauge.similarity.built import Built
from semgauge.similarity.context import Context
from semgauge.similarity.own.definition import OwnMetric, own_metrics
from semgauge.similarity.registry import check_metrics, readers_of
from semgauge.similarity.request import make_context

log = logging.getLogger(__name__)

_NOT_LIVE = ("obsolete", "unknown", "ambiguous")


def score_pairs(
    ontology: Ontology,
    pairs: Iterable[tuple[str, str]],
    metrics: str | Sequence[str] | None = None,
    *,
    relations: str | Sequence[str] = "is_a",
    embedding: Embedding | None = None,
    corpus: Sequence[str] | None = None,
    seed: int = 1,
    genus: bool = False,
    prefix: Pairs = None,
    encoder: PathLike | None = None,
    own_metric: object = None,
    credit: bool = False,
) -> pd.DataFrame:
    """`term1`, `term2` and each metric's raw value, in input order. Unknown ids give NaN.

    With `credit`, the values are the credit from 0 to 1 that `evaluate` gives. Without `metrics`,
    they are those of `own_metric`, or else jaccard's.
    """
    names, own = _chosen(metrics, own_metric)
    ontology = adapt(ontology, genus, prefix)
    context = make_context(
        ontology, relations, embedding, corpus, seed, Built(encoder=encoder), own
    )
    listed = pairs if isinstance(pairs, list) else list(pairs)
    written = list(chain.from_iterable(listed))
    if len(written) != 2 * len(listed):
        raise InputError(
            "Give pairs of ids; from a DataFrame, frame[['term1', 'term2']].to_numpy()."
        )
    a, b = _resolve(ontology, written).reshape(-1, 2).T.copy()
    unknown = np.flatnonzero((a | b) < 0)
    a[unknown] = b[unknown] = 0
    ids = np.fromiter(written, object, len(written)).reshape(-1, 2)
    table = pd.DataFrame(ids, columns=["term1", "term2"], dtype=object, copy=False)
    with _noting_gaps(context, names):
        for name in names:
            metric = context.metric(name)
            values = metric.credit(a, b) if credit else metric.score(a, b)
            values[unknown] = np.nan
            table[name] = values
    return table


def score_matrix(
    ontology: Ontology,
    rows: Sequence[str],
    columns: Sequence[str],
    metric: str | None = None,
    *,
    relations: str | Sequence[str] = "is_a",
    embedding: Embedding | None = None,
    corpus: Sequence[str] | None = None,
    seed: int = 1,
    genus: bool = False,
    prefix: Pairs = None,
    encoder: PathLike | None = None,
    own_metric: object = None,
    credit: bool = False,
) -> pd.DataFrame:
    """As `score_pairs`, for one metric and every row id with every column id."""
    (name, *others), own = _chosen(metric, own_metric)
    if others:
        raise InputError(f"A matrix holds one metric. Choose one of {some([name, *others])}.")
    ontology = adapt(ontology, genus, prefix)
    context = make_context(
        ontology, relations, embedding, corpus, seed, Built(encoder=encoder), own
    )
    score = context.metric(name).credit if credit else context.metric(name).score
    a, b = _resolve(ontology, list(rows)), _resolve(ontology, list(columns))
    values, known = np.full((len(a), len(b)), np.nan), np.flatnonzero(b >= 0)
    with _noting_gaps(context, [name]):
        for row in np.flatnonzero(a >= 0):
            values[row, known] = score(np.full(len(known), a[row]), b[known])
    return pd.DataFrame(values, index=list(rows), columns=list(columns), copy=False)


def explain(
    ontology: Ontology,
    term1: str,
    term2: str,
    metrics: str | Sequence[str] | None = None,
    *,
    relations: str | Sequence[str] = "is_a",
    embedding: Embedding | None = None,
    corpus: Sequence[str] | None = None,
    seed: int = 1,
    genus: bool = False,
    prefix: Pairs = None,
    encoder: PathLike | None = None,
    own_metric: object = None,
) -> str:
    """Why two terms get their score, as text, with each metric's chance level."""
    names, own = _chosen(metrics, own_metric)
    ontology = adapt(ontology, genus, prefix)
    context = make_context(
        ontology, relations, embedding, corpus, seed, Built(encoder=encoder), own
    )
    for term in (term1, term2):
        if (status := lexicon_of(ontology).meaning(term).status) in _NOT_LIVE:
            raise InputError(f"{term} is {status} in this ontology. Give the id of a live term.")
    a, b = _resolve(ontology, [term1, term2]).reshape(2, 1)
    lines = [f"term {n}: {ontology.describe(ontology.terms[i[0]])}" for n, i in ((1, a), (2, b))]
    of_chance: list[Notice] = []
    for name in names:
        metric = context.metric(name)
        with context.counting([name], of_chance, Code.CHANCE_PAIRS_LACKING):
            chance = metric.chance()
        parts = {
            "credit": f"{metric.credit(a, b)[0]:.6f}; random pairs earn {chance:.3f}",
            **(
                {"relations": ", ".join(context.relations)}
                if readers_of("relations", [name])
                else {}
            ),
            **metric.explain(int(a[0]), int(b[0])),
        }
        with _noting_gaps(context, [name]):
            lines += ["", f"{name} = {metric.score(a, b)[0]:.6f} {metric.unit}".rstrip()]
        lines += [f"  {key}: {value}" for key, value in parts.items()]
    announce(of_chance)
    return "\n".join(lines)


def _chosen(
    metrics: str | Sequence[str] | None, own_metric: object
) -> tuple[list[str], tuple[OwnMetric, ...]]:
    own = own_metrics(own_metric)
    names = [one.name for one in own]
    return check_metrics(names or "jaccard" if metrics is None else metrics, names), own


@contextmanager
def _noting_gaps(context: Context, metrics: Sequence[str]) -> Iterator[None]:
    notices = list(context.vectors_lacking) if readers_of("vectors", metrics) else []
    with context.counting(metrics, notices):
        yield
    announce(notices)


def _resolve(ontology: Ontology, written: list[str]) -> Ints:
    indices = ontology.indices(written)
    others = np.flatnonzero(indices < 0)
    spellings = [str(written[position]) for position in others.tolist()]
    resolved = {
        spelling: lexicon_of(ontology).meaning(spelling) for spelling in dict.fromkeys(spellings)
    }
    indices[others] = ontology.indices(resolved[spelling].term for spelling in spellings)
    mapped, unknown = [], []
    for spelling, (term, status, prefix) in resolved.items():
        if term not in ontology.positions:
            unknown.append(f"{spelling} ({status})")
        elif status != "live" or prefix:
            mapped.append(f"{spelling} -> {term}")
    if mapped:
        log.warning(
            "%d names and bare, alternative or replaced ids were mapped: %s",
            len(mapped),
            some(mapped),
        )
    if unknown:
        log.warning(
            "%d ids are not live terms and get no score: %s", len(unknown), some(unknown, 20)
        )
    return indices
