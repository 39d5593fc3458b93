"""Agreement between annotators: alpha, F1 for each pair, and what they disagree on most."""

from collections.abc import Mapping
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from semgauge.agreement.alpha import Alpha, alpha
from semgauge.agreement.seen import seen_by
from semgauge.agreement.sites import Sites
from semgauge.annotations.annotators import by_annotator, without_doubt_of_annotators
from semgauge.annotations.names import ALL_IN_ONE
from semgauge.annotations.read import Source
from semgauge.arrays import Bools
from semgauge.errors import InputError
from semgauge.inference.estimate import Estimate, warn_if_few
from semgauge.io.progress import progress, stage
from semgauge.notices.notice import announce
from semgauge.protocol.consumers import AGREE
from semgauge.protocol.tables import AGREEMENT_TABLES
from semgauge.scoring.averaging import Averaging
from semgauge.scoring.caveats import caveats
from semgauge.scoring.entry import DOUBTS
from semgauge.scoring.gaps import gaps
from semgauge.scoring.ledger import assign
from semgauge.scoring.panel import Panel
from semgauge.scoring.provenance import provenance
from semgauge.scoring.results import Result
from semgauge.scoring.setup import Metrics, OntologySource, Setup, as_from, with_metrics
from semgauge.similarity.metric import Metric

MAX_ANNOTATORS = 200
LISTED = 50  # items and terms, per metric
_SUMMARY = ["metric", "alpha", "alpha_low", "alpha_high", "pairwise_f1", "annotators", "units"]
_PAIRS = ["metric", "annotator1", "annotator2", "f1", "f1_low", "f1_high", "units"]


class Agreement(Result):
    """The tables of `agree`, as DataFrames; docs/formats.md lists them and their columns."""

    _TABLES = AGREEMENT_TABLES


class _Tabulation(NamedTuple):
    reliability: pd.DataFrame
    annotator_pairs: pd.DataFrame
    disputed_items: pd.DataFrame
    disputed_terms: pd.DataFrame


def agree(
    ontology: OntologySource,
    annotators: Mapping[str, Source] | Source,
    metrics: Metrics = None,
    **options: Any,
) -> Agreement:
    """Krippendorff's alpha with partial credit. The keywords are those of `evaluate`.

    `annotators` maps names to annotations, or is one table with an `annotator` column. An item that
    an annotator's file does not list is missing; one that it lists with no term is empty.
    """
    names = list(map(str, annotators)) if isinstance(annotators, Mapping) else []
    setup = Setup(ontology, with_metrics(options, metrics), AGREE, annotators=names)
    setup.choices.require_names(names or [ALL_IN_ONE])
    return agreement_under(setup, annotators)


def agreement_under(setup: Setup, annotators: Mapping[str, Source] | Source) -> Agreement:
    if isinstance(annotators, Mapping):
        files = {str(n): setup.read(annotators[n], str(n)) for n in sorted(annotators, key=str)}
        loaded = files
    else:
        everyone = setup.load(annotators, "the annotations", file=ALL_IN_ONE)
        files = {"": without_doubt_of_annotators(everyone)}
        announce(setup.screen.notices(files[""].notices))
        loaded = by_annotator(files[""], annotators)
    if not 2 <= len(loaded) <= MAX_ANNOTATORS:
        raise InputError(f"Give between 2 and {MAX_ANNOTATORS} annotators, not {len(loaded)}.")
    panel = Panel(setup, loaded)
    notices, screen = list(panel.notices), panel.resolver.screen
    seen = seen_by(panel, notices)
    sites = Sites(panel, seen, notices)
    warn_if_few(groups := len(np.unique(sites.groups)))
    compared = list(combinations(panel.sides.values(), 2))
    notices += gaps(panel.resolver.codebook, panel.facts, compared, partial(_alpha, panel, sites))
    read = [n for name, one in files.items() for n in as_from(name or "the annotations", one)]
    setup.refuse(screen.notices(read + notices))
    announce(screen.notices(notices))
    sources = {("annotator", name): one for name, one in files.items()}
    screened, codebook = screen.notices(read + notices), panel.resolver.codebook
    said = caveats(screened, groups, setup.asked, codebook, panel.sides)
    return Agreement(
        _tabulate(panel, seen, sites, sum(notice.is_doubt for notice in read + notices)),
        read + notices,
        setup.request,
        screen,
        partial(provenance, setup, codebook, panel.facts, sources, said),
    )


@stage("computing alpha")
def _alpha(panel: Panel, sites: Sites, metric: str) -> Alpha:
    credit = partial(sites.values.credit, panel.resolver.codebook.metric(metric))
    return alpha(sites.answers, sites.given, sites.groups, credit, panel.protocol.asked.seed)


def _tabulate(panel: Panel, seen: Mapping[str, Bools], sites: Sites, doubts: int) -> _Tabulation:
    codebook, asked = panel.resolver.codebook, panel.protocol.asked
    summary, pairs, items, terms = [], [], [], []
    annotators = sum(bool(units.any()) for units in seen.values())
    for name in asked.metric:
        found = _alpha(panel, sites, name)
        own, losses = _pairwise(panel, seen, codebook.metric(name))
        mean_f1 = np.mean([row[2] for row in own])
        summary.append((name, *found[:3], mean_f1, annotators, len(sites.given), doubts))
        pairs += [(name, *row) for row in own]
        worst = np.argsort(-found.distances.round(12), kind="stable")[:LISTED]
        items += [
            (name, sites.name(site), found.distances[site], sites.describe(site))
            for site in worst
            if found.distances[site] > 1e-12
        ]
        terms += [
            (name, codebook.name(code), codebook.label(code), int(uses), lost)
            for code, (lost, uses) in zip(losses.index[:LISTED], losses.to_numpy(), strict=False)
        ]
    return _Tabulation(
        pd.DataFrame(summary, columns=[*_SUMMARY, DOUBTS]),
        pd.DataFrame(pairs, columns=_PAIRS),
        pd.DataFrame(items, columns=["metric", "item", "distance", "answers"]),
        pd.DataFrame(terms, columns=["metric", "term", "label", "comparisons", "credit_lost"]),
    )


def _pairwise(
    panel: Panel, seen: Mapping[str, Bools], metric: Metric
) -> tuple[list[tuple[Any, ...]], pd.DataFrame]:
    """F1 over the units that both saw; and per term, the credit that it lost, most first."""
    protocol, rows, losses = panel.protocol, [], []
    pairs = list(combinations(panel.sides.items(), 2))
    for (name, one), (other_name, other) in progress("comparing annotators", pairs):
        if not (both := seen[name] & seen[other_name]).any():
            continue
        ledger = assign(
            one[both[one.units]], other[both[other.units]], metric, protocol, with_errors=False
        )
        averaging = Averaging(protocol.average, both, panel.resolver.codebook.alternatives)
        estimate = Estimate.of(averaging.of(ledger)["f1"], panel.units.groups)
        rows.append((name, other_name, estimate.value, *estimate.limits, int(both.sum())))
        for side, entries in ((ledger.gold, ledger.of_gold), (ledger.system, ledger.of_predicted)):
            losses.append(pd.Series(1 - entries.credit, index=side.terms))
    lost = pd.concat(losses).groupby(level=0).agg(["sum", "size"]).round(12)
    return rows, lost[lost["sum"] > 0].sort_values("sum", ascending=False, kind="stable")
