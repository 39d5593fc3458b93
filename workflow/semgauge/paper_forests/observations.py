"""The paper's observations: every combination of one term from each curator and from gold."""

import logging
import math
from collections.abc import Sequence
from itertools import product

import numpy as np
import pandas as pd

from semgauge.annotations.model import Annotations
from semgauge.errors import InputError
from semgauge.ontology.ids import prefix_of
from semgauge.ontology.model import Ontology
from semgauge.similarity.metric import Metric

log = logging.getLogger(__name__)

MAX_COMBINATIONS = 5_000_000


def build_observations(
    ontology: Ontology, gold: Annotations, curators: Sequence[Annotations], *, colon_ids_only: bool
) -> pd.DataFrame:
    """Distinct rows of c1, c2, ... and gold, each with the first item and group that has it.

    As in the paper, ids count as written: obsolete ones stay and merged ones are not mapped.
    """
    prefixes = {prefix_of(term) for term in ontology.terms}
    sides = [_terms_by_item(side, prefixes, colon_ids_only) for side in (*curators, gold)]
    shared = set(sides[0]).intersection(*sides)
    items = sorted(shared, key=lambda item: (_numerically(gold.groups[item]), item))
    log.info(
        "%d of the gold standard's %d items have a term from everyone", len(items), len(gold.groups)
    )
    total = sum(math.prod(len(side[item]) for side in sides) for item in items)
    if not 2 <= total <= MAX_COMBINATIONS:
        raise InputError(
            f"The {len(items):,} items that the gold standard and all {len(curators)} curators "
            f"annotated give {total:,} combinations; the forests need 2 to {MAX_COMBINATIONS:,}. "
            "Check that their terms are of this ontology and their items are named alike, or list "
            "fewer in forest.curators ([] for none)."
        )
    first_item: dict[tuple[str, ...], str] = {}
    for item in items:
        for terms in product(*(side[item] for side in sides)):
            first_item.setdefault(terms, item)
    columns = [*(f"c{number}" for number in range(1, len(sides))), "gold"]
    table = pd.DataFrame(list(first_item), columns=columns).assign(item=list(first_item.values()))
    return table.assign(group=table["item"].map(gold.groups))


def _terms_by_item(
    annotations: Annotations, prefixes: set[str], colon_ids_only: bool
) -> dict[str, list[str]]:
    frame = annotations.frame
    kept = frame["term"].map(prefix_of).isin(prefixes) & ~(frame["underscored"] & colon_ids_only)
    return {item: sorted(set(terms)) for item, terms in frame[kept].groupby("item")["term"]}


def _numerically(group: str) -> tuple[int, str]:
    return len(group) if group.isdigit() else 0, group


def curator_columns(observations: pd.DataFrame) -> list[str]:
    return list(observations.filter(regex=r"^c\d+$").columns)


def score_observations(
    ontology: Ontology, observations: pd.DataFrame, metric: Metric
) -> pd.DataFrame:
    """s1, s2, ...: the metric's raw value between each curator's term and the gold term.

    A forest cannot take a missing value, so an id that is not live, or has no vector, scores as an
    average live term does with itself, or else as the least similar pair seen.
    """
    written = observations[curator_columns(observations)].to_numpy()
    truth = np.broadcast_to(observations[["gold"]].to_numpy(), written.shape)
    a, b = ontology.indices(written.ravel()), ontology.indices(truth.ravel())
    live = (a >= 0) & (b >= 0)
    if not live.any():
        raise InputError("No observation has two live terms. Check the ontology's release.")
    scores = np.full(len(a), np.nan)
    scores[live] = metric.score(a[live], b[live])
    if not (live := ~np.isnan(scores)).any():
        raise InputError("No observation has two terms with vectors. Check the embedding's ids.")
    farthest = scores[live].max() if metric.is_distance else min(scores[live].min(), 0)
    identical = metric.score(b[live], b[live]).mean()
    scores[~live] = np.where((written == truth).ravel(), identical, farthest)[~live]
    return pd.DataFrame(scores.reshape(written.shape)).rename(columns=lambda n: f"s{n + 1}")
