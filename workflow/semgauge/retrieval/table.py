"""A search's table, with names in place of numbers."""

import numpy as np
import pandas as pd

from semgauge.arrays import Ints
from semgauge.errors import InputError
from semgauge.io.columns import objects
from semgauge.notices.notice import Notice
from semgauge.retrieval.collections import Collection, Collections
from semgauge.retrieval.hits import best_targets, listed_targets
from semgauge.retrieval.listed_pairs import best_matches
from semgauge.retrieval.request import Search
from semgauge.retrieval.term_sets import sizes_of
from semgauge.scoring.codebook import Codebook
from semgauge.similarity.context import Context

MAX_ROWS = 10_000_000
_COLUMNS = ["query", "target", "metric", "score", "rank"]
_OF_MATCHES = ["side", "term", "label", "matched_term", "matched_label", "similarity"]


def hit_table(
    both: Collections,
    context: Context,
    queries: Collection,
    targets: Collection,
    listed: pd.DataFrame | None,
    asked: Search,
    notices: list[Notice],
) -> pd.DataFrame:
    metrics, top = both.facts.asked.metric, min(asked.top or len(targets), len(targets))
    _check_length(len(metrics) * (len(queries) * top if listed is None else len(listed)))
    tables = []
    for name in metrics:
        metric = context.metric(name)
        if listed is None:
            found = best_targets(queries, targets, metric, top, name, notices)
            rows: Ints = found[["query", "target"]].to_numpy()
            names = queries.names[rows[:, 0]], targets.names[rows[:, 1]]
        else:
            rows, names = listed.index.to_frame().to_numpy(), tuple(listed.to_numpy().T)
            found = listed_targets(queries, targets, metric, rows, name, ranked=asked.rank_pairs)
        found = found.assign(query=names[0], target=names[1], metric=name)[_COLUMNS]
        if asked.matches:
            scored = np.flatnonzero(found["score"].notna())
            rows = rows[scored]
            terms = sizes_of(queries.sets)[rows[:, 0]] + sizes_of(targets.sets)[rows[:, 1]]
            _check_length(len(metrics) * int(terms.sum()))
            matched = best_matches(queries.sets, targets.sets, rows, metric)
            matched["pair"] = scored[matched["pair"]]
            found = _with_matches(found, matched, both.resolver.codebook)
        tables.append(found)
    return pd.concat(tables, ignore_index=True)


def _check_length(rows: int) -> None:
    if rows > MAX_ROWS:
        raise InputError(
            f"That would give {rows:,} rows, and the limit is {MAX_ROWS:,}. Give a smaller --top, "
            "or fewer queries or metrics at a time."
        )


def _with_matches(hits: pd.DataFrame, matches: pd.DataFrame, codebook: Codebook) -> pd.DataFrame:
    for column in ("term", "matched_term"):
        codes, terms = pd.factorize(matches[column])
        matches[column] = objects(map(codebook.name, terms))[codes]
        matches[column.replace("term", "label")] = objects(map(codebook.label, terms))[codes]
    matches.loc[matches["similarity"] == 0, ["matched_term", "matched_label"]] = ""
    # A pair with no score keeps its one row.
    return hits.join(matches.set_index("pair")[_OF_MATCHES]).fillna(
        dict.fromkeys(_OF_MATCHES[:-1], "")
    )
