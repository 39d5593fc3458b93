"""Agreement between annotators: alpha, F1 for each pair, and what they disagree on most."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations
from typing import Any, Unpack

import numpy as np
import pandas as pd

from semgauge.agreement.alpha import alpha
from semgauge.agreement.panel import Panel
from semgauge.annotations.annotators import by_annotator
from semgauge.annotations.read import Source, unmatched_headings
from semgauge.errors import InputError
from semgauge.inference.estimate import Estimate, warn_if_few
from semgauge.io.styles import format_table
from semgauge.notices import Notice, announce, refuse_serious
from semgauge.scoring.ledger import assign
from semgauge.scoring.measures import ledger_measures
from semgauge.scoring.setup import Metrics, OntologySource, Options, Setup
from semgauge.similarity.metric import Metric

MAX_ANNOTATORS = 200
LISTED = 50  # items and terms, per metric
_SUMMARY = ["metric", "alpha", "alpha_low", "alpha_high", "pairwise_f1", "annotators", "units"]
_PAIRS = ["metric", "annotator1", "annotator2", "f1", "f1_low", "f1_high", "units"]


@dataclass(frozen=True, eq=False, repr=False)
class Agreement:
    """The tables of `agree`, as DataFrames; docs/formats.md lists their columns."""

    reliability: pd.DataFrame
    pairs: pd.DataFrame
    items: pd.DataFrame
    terms: pd.DataFrame
    notices: pd.DataFrame
    _provenance: Callable[[], dict[str, Any]]
    _format: str

    @cached_property
    def provenance(self) -> dict[str, Any]:
        return self._provenance()

    def format(self, style: str | None = None) -> str:
        return format_table(self.reliability, style or self._format)

    def __str__(self) -> str:
        return self.format()

    def tables(self) -> dict[str, pd.DataFrame]:
        """By name, those that `--output` saves."""
        disputed = {"disputed_items": self.items, "disputed_terms": self.terms}
        return {
            "reliability": self.reliability,
            "annotator_pairs": self.pairs,
            **disputed,
            "notices": self.notices,
        }


def agree(
    ontology: OntologySource,
    annotators: Mapping[str, Source] | Source,
    metrics: Metrics = None,
    **options: Unpack[Options],
) -> Agreement:
    """Krippendorff's alpha with partial credit. The keywords are those of `evaluate`.

    `annotators` maps names to annotations, or is one table with an `annotator` column. An item that
    an annotator's file does not list is missing; one that it lists with no term is empty.
    """
    setup = Setup(ontology, metrics, options)
    if setup.protocol.propagate or setup.protocol.by:
        raise InputError("--preset cafa and --by need a gold standard, so they go with `evaluate`.")
    if isinstance(annotators, Mapping):
        sources = {
            str(name): setup.load(annotators[name], str(name))
            for name in sorted(annotators, key=str)
        }
        loaded = sources
    else:
        sources = {"": setup.load(annotators, "the annotations")}
        loaded = by_annotator(sources[""], annotators)
    if not 2 <= len(loaded) <= MAX_ANNOTATORS:
        raise InputError(f"Give between 2 and {MAX_ANNOTATORS} annotators, not {len(loaded)}.")
    codebook = setup.codebook(loaded.values())
    protocol, notices = setup.settle(loaded)
    notices += unmatched_headings(list(sources.values()), dict(protocol.where).keys() - {"type"})
    panel = Panel(codebook, loaded, protocol, setup.texts, notices)
    warn_if_few(len(np.unique(panel.answer_groups)))
    everything = [*(notice for one in sources.values() for notice in one.notices), *notices]
    if protocol.strict:
        refuse_serious(everything)
    announce(notices)

    summary, pairs, items, terms = [], [], [], []
    for name in setup.metrics:
        metric = codebook.metric(name)
        found = alpha(panel.answers, panel.given, panel.answer_groups, metric, protocol.seed)
        own, losses = _pairwise(panel, metric)
        mean_f1 = np.mean([row[2] for row in own])
        summary.append((name, *found[:3], mean_f1, len(loaded), len(panel.given)))
        pairs += [(name, *row) for row in own]
        worst = np.argsort(-found.distances.round(12), kind="stable")[:LISTED]
        items += [
            (name, panel.unit_name(u), found.distances[u], panel.describe(u))
            for u in worst
            if found.distances[u] > 1e-12
        ]
        terms += [
            (name, codebook.names[code], codebook.label(code), int(uses), lost)
            for code, (lost, uses) in zip(losses.index[:LISTED], losses.to_numpy(), strict=False)
        ]
    return Agreement(
        pd.DataFrame(summary, columns=_SUMMARY),
        pd.DataFrame(pairs, columns=_PAIRS),
        pd.DataFrame(items, columns=["metric", "item", "distance", "answers"]),
        pd.DataFrame(terms, columns=["metric", "term", "label", "comparisons", "credit_lost"]),
        pd.DataFrame(everything, columns=Notice._fields).assign(
            **({"value": ""} if protocol.no_text else {})
        ),
        partial(
            setup.provenance,
            codebook,
            protocol,
            {("annotator", n): one for n, one in sources.items()},
        ),
        setup.format,
    )


def _pairwise(panel: Panel, metric: Metric) -> tuple[list[tuple[Any, ...]], pd.DataFrame]:
    """F1 over the units that both saw; and per term, the credit that it lost, most first."""
    rows, losses = [], []
    for (name, one), (other_name, other) in combinations(panel.sides.items(), 2):
        if not (both := panel.seen[name] & panel.seen[other_name]).any():
            continue
        ledger = assign(
            one[both[one.units]],
            other[both[other.units]],
            metric,
            panel.protocol,
            with_errors=False,
        )
        estimate = Estimate.of(
            ledger_measures(ledger, both, panel.protocol.average)["f1"], panel.groups
        )
        rows.append((name, other_name, estimate.value, *estimate.limits, int(both.sum())))
        for side, entries in ((ledger.gold, ledger.of_gold), (ledger.system, ledger.of_predicted)):
            losses.append(pd.Series(1 - entries.credit, index=side.terms))
    lost = pd.concat(losses).groupby(level=0).agg(["sum", "size"]).round(12)
    return rows, lost[lost["sum"] > 0].sort_values("sum", ascending=False, kind="stable")
