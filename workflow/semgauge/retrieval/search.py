"""`search`: from a caller's files and options to a table of the best targets."""

import os
from dataclasses import replace
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd

from semgauge.annotations.item_pairs import PairSource, read_item_pairs
from semgauge.annotations.model import Annotations
from semgauge.annotations.names import QUERIES, TARGETS
from semgauge.annotations.one_item import as_one_item
from semgauge.annotations.read import Source, read_annotations
from semgauge.arguments import TOP, Several, several
from semgauge.errors import InputError, some
from semgauge.io.provenance import Origin
from semgauge.notices.codes import OPTIONS, Code
from semgauge.notices.notice import Notice, announce
from semgauge.protocol.consumers import SEARCH
from semgauge.protocol.tables import SEARCH_TABLES
from semgauge.retrieval.collections import Collection, Collections
from semgauge.retrieval.request import Search
from semgauge.retrieval.table import hit_table
from semgauge.retrieval.term_sets import informed_by
from semgauge.scoring.provenance import provenance
from semgauge.scoring.results import Result
from semgauge.scoring.setup import Metrics, OntologySource, Setup, as_from, with_metrics
from semgauge.similarity.context import Context

_IN_PYTHON = replace(SEARCH, exceptions={**SEARCH.exceptions, "format": "see `format_table`"})
_PAIRS = "pairs"


class Retrieval(Result):
    _TABLES = SEARCH_TABLES


class _Tabulation(NamedTuple):
    hits: pd.DataFrame


def search(
    ontology: OntologySource,
    queries: Source,
    targets: Source,
    metrics: Metrics = None,
    *,
    top: int | Literal["all"] | None = TOP,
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
    count = None if top == "all" else top
    asked = Search(count, pairs, rank_pairs, matches, several(target_prefix), ic_targets)
    setup = Setup(ontology, with_metrics(options, metrics), _IN_PYTHON)
    return retrieve(setup, queries, targets, asked).hits


def retrieve(setup: Setup, queries: Source, targets: Source, asked: Search) -> Retrieval:
    setup.choices.require_names((QUERIES, TARGETS))
    if asked.ic_targets and setup.request.chosen.keys() & {"ic_corpus", "corpus"}:
        raise InputError("Give --ic-targets or --ic-corpus, and not both.")
    files = {QUERIES: _read_queries(setup, queries), TARGETS: setup.read(targets, TARGETS)}
    read = [notice for name, one in files.items() for notice in as_from(name, one)]
    both = Collections(setup, files)
    before, after, screen = list(both.notices), list[Notice](), both.resolver.screen
    try:
        asking = both[QUERIES].filled(before)
        sought = both[TARGETS].with_prefix(asked.prefixes, before).filled(before)
        listed = None if asked.pairs is None else _listed(asked.pairs, asking, sought, before)
        context = _context(both, sought, asked, before)
    finally:  # they may explain an error, and a search may be long
        announce(screen.notices(before))
    setup.refuse(screen.notices(read + before))
    with context.counting(setup.asked.metric, after):
        hits = hit_table(both, context, asking, sought, listed, asked, after)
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


def _read_queries(setup: Setup, source: Source) -> Annotations:
    choices = setup.choices.for_file(QUERIES)
    if choices.own or choices.layout or not (listed := as_one_item(source, setup.evidence)):
        return setup.read(source, QUERIES)
    origin = Origin.of(source) if isinstance(source, str | os.PathLike) else None
    return replace(read_annotations(listed), origin=origin)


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


def _with_search(record: dict[str, Any], asked: Search, context: Context) -> dict[str, Any]:
    own = {**vars(asked), "pairs": asked.pairs is not None, "target_prefix": asked.prefixes}
    record["protocol"] |= own
    if isinstance(asked.pairs, str):
        record["inputs"].append({"role": _PAIRS, "name": "", **Origin.of(asked.pairs)._asdict()})
    if asked.prefixes:
        prefixes = " or ".join(asked.prefixes)
        record["methods"] += f" Only targets whose names began with {prefixes} were searched."
    if context.counted is not None:
        record["protocol"]["information"] = TARGETS
        record["methods"] += " Information content came from the share of targets with each term."
    return record
