"""`search`: from a caller's files and options to a table of the best targets."""

from dataclasses import dataclass, replace
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from semgauge.annotations.item_pairs import PairSource, read_item_pairs
from semgauge.annotations.names import QUERIES, TARGETS
from semgauge.annotations.read import Source
from semgauge.arguments import Several, several
from semgauge.arrays import Ints
from semgauge.errors import InputError, some
from semgauge.io.columns import objects
from semgauge.io.provenance import Origin
from semgauge.notices.codes import Code
from semgauge.notices.notice import OPTIONS, Notice, announce
from semgauge.protocol.consumers import SEARCH
from semgauge.protocol.tables import SEARCH_TABLES
from semgauge.retrieval.collections import Collection, Collections
from semgauge.retrieval.hits import best_targets, listed_targets
from semgauge.retrieval.listed_pairs import best_matches
from semgauge.retrieval.term_sets import informed_by, sizes_of
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.provenance import provenance
from semgauge.scoring.results import Result
from semgauge.scoring.setup import Metrics, OntologySource, Setup, as_from, with_metrics
from semgauge.similarity.context import Context

MAX_ROWS = 10_000_000
TOP = 10
_IN_PYTHON = replace(SEARCH, exceptions={**SEARCH.exceptions, "format": "see `format_table`"})
_PAIRS = "pairs"
_COLUMNS = ["query", "target", "metric", "score", "rank"]
_OF_MATCHES = ["side", "term", "label", "matched_term", "matched_label", "similarity"]


class Retrieval(Result):
    _TABLES = SEARCH_TABLES


class _Tabulation(NamedTuple):
    hits: pd.DataFrame


@dataclass(frozen=True)
class Search:
    """What a search is asked, beside the options that it shares with `evaluate`."""

    top: int | None
    pairs: PairSource | None
    rank_pairs: bool
    matches: bool
    target_prefix: tuple[str, ...]
    ic_targets: bool

    def __post_init__(self) -> None:
        is_count = isinstance(self.top, Integral) and not isinstance(self.top, bool)
        if self.top is not None and not (is_count and self.top > 0):
            raise InputError(f"top is {self.top!r}. Give a whole number from 1, or None for all.")
        if self.rank_pairs and self.pairs is None:
            raise InputError("--rank-pairs goes with --pairs.")


def search(
    ontology: OntologySource,
    queries: Source,
    targets: Source,
    metrics: Metrics = None,
    *,
    top: int | None = TOP,
    pairs: PairSource | None = None,
    rank_pairs: bool = False,
    matches: bool = False,
    target_prefix: Several = None,
    ic_targets: bool = False,
    **options: Any,
) -> pd.DataFrame:
    """`query target metric score rank`: each query's best targets, by best-match average.

    `top=None` gives every target, and `pairs` only the listed ones. With `matches`, there is a row
    for each term behind a score. The other keywords are those of `evaluate`.
    """
    asked = Search(top, pairs, rank_pairs, matches, several(target_prefix), ic_targets)
    setup = Setup(ontology, with_metrics(options, metrics), _IN_PYTHON)
    return retrieve(setup, queries, targets, asked).hits


def retrieve(setup: Setup, queries: Source, targets: Source, asked: Search) -> Retrieval:
    setup.choices.require_names((QUERIES, TARGETS))
    if asked.ic_targets and setup.request.chosen.keys() & {"ic_corpus", "corpus"}:
        raise InputError("Give --ic-targets or --ic-corpus, and not both.")
    files = {QUERIES: setup.read(queries, QUERIES), TARGETS: setup.read(targets, TARGETS)}
    read = [notice for name, one in files.items() for notice in as_from(name, one)]
    both = Collections(setup, files)
    before, after, screen = list(both.notices), list[Notice](), both.resolver.screen
    try:
        asking = both[QUERIES].filled(before)
        sought = both[TARGETS].with_prefix(asked.target_prefix, before).filled(before)
        listed = None if asked.pairs is None else _listed(asked.pairs, asking, sought, before)
        context = _context(both, sought, asked, before)
    finally:  # they may explain an error, and a search may be long
        announce(screen.notices(before))
    setup.refuse(screen.notices(read + before))
    with context.counting(setup.asked.metric, after):
        hits = _hits(both, context, asking, sought, listed, asked, after)
    announce(screen.notices(after))
    return Retrieval(
        _Tabulation(hits),
        read + before + after,
        setup.request,
        screen,
        lambda: _with_search(
            provenance(
                setup, both.resolver.codebook, both.facts, {(n, ""): f for n, f in files.items()}
            ),
            asked,
            context,
        ),
    )


def _context(
    both: Collections, targets: Collection, asked: Search, notices: list[Notice]
) -> Context:
    context = both.context
    if asked.ic_targets and both.facts.uses("information"):
        context = informed_by(targets.sets, context)
    elif asked.ic_targets:
        reason = "no metric here uses information content"
        notices.append(Notice.of(Code.NOT_APPLIED, OPTIONS, option="--ic-targets", reason=reason))
    if both.facts.uses("vectors"):
        notices += context.vectors_lacking
    return context


def _listed(
    source: PairSource, queries: Collection, targets: Collection, notices: list[Notice]
) -> pd.DataFrame:
    """The pairs' names, indexed by their rows in the collections."""
    names = read_item_pairs(source, queries.units.names, targets.units.names)
    rows = []
    for role, collection in (("query", queries), ("target", targets)):
        rows.append(found := collection.rows_of(names[role], _PAIRS, notices))
        if (found < 0).all():
            raise InputError(
                f"No {role} of the pairs ({some(names[role].unique(), 3)}) is among the "
                f"{collection.source} that have terms ({some(collection.names, 3)})."
            )
        if lacking := tuple(names[role][found < 0].unique()):
            number = int(np.sum(found < 0))
            notices.append(
                Notice.of(Code.PAIRS_UNSCORED, _PAIRS, role=role, number=number, items=lacking)
            )
        names[role] = np.where(found < 0, names[role], collection.names[found])
    if repeats := int((is_repeat := names.duplicated().to_numpy()).sum()):
        notices.append(Notice.of(Code.PAIRS_REPEATED, _PAIRS, number=repeats))
    return names.set_axis(pd.MultiIndex.from_arrays(rows))[~is_repeat]


def _hits(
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
            found = listed_targets(queries, targets, metric, rows, ranked=asked.rank_pairs)
        found = found.assign(query=names[0], target=names[1], metric=name)[_COLUMNS]
        if asked.matches:
            found, rows = found[is_scored := found["score"].notna()], rows[is_scored]
            terms = sizes_of(queries.sets)[rows[:, 0]] + sizes_of(targets.sets)[rows[:, 1]]
            _check_length(len(metrics) * int(terms.sum()))
            matched = best_matches(queries.sets, targets.sets, rows, metric)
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
    parts = hits.iloc[matches["pair"]], matches[_OF_MATCHES]
    return pd.concat([part.reset_index(drop=True) for part in parts], axis=1)


def _with_search(record: dict[str, Any], asked: Search, context: Context) -> dict[str, Any]:
    own = {**vars(asked), "pairs": asked.pairs is not None, "target_prefix": [*asked.target_prefix]}
    record["protocol"] |= own
    if isinstance(asked.pairs, str):
        record["inputs"].append({"role": _PAIRS, "name": "", **Origin.of(asked.pairs)._asdict()})
    if asked.target_prefix:
        prefixes = " or ".join(asked.target_prefix)
        record["methods"] += f" Only targets whose names began with {prefixes} were searched."
    if context.counted is not None:
        record["protocol"]["information"] = TARGETS
        record["methods"] += " Information content came from the share of targets with each term."
    return record
