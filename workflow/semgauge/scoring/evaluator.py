"""Score systems against a gold standard: the one way through, for commands, Python and rules."""

import logging
from collections import deque
from collections.abc import Mapping
from functools import partial
from typing import Any

import pandas as pd
from tqdm import tqdm

from semgauge.annotations.model import Annotations
from semgauge.annotations.names import SCORED
from semgauge.annotations.read import Source
from semgauge.errors import InputError
from semgauge.inference.estimate import warn_if_few
from semgauge.notices.notice import Notice, announce, summaries
from semgauge.ontology.model import ALL_RELATIONS
from semgauge.protocol.applied import not_applied
from semgauge.protocol.consumers import EVALUATE, SCORE
from semgauge.protocol.request import split
from semgauge.protocol.settled import GOLD
from semgauge.scoring.breakdown import breakdown, inferred_parts
from semgauge.scoring.closure import RELATIONS
from semgauge.scoring.entry import DOUBTS, Entry, score_table
from semgauge.scoring.gold_standard import Compared, GoldStandard
from semgauge.scoring.listings import listings
from semgauge.scoring.measure_list import plain, values_of
from semgauge.scoring.provenance import provenance
from semgauge.scoring.reference import Reference
from semgauge.scoring.results import Evaluation
from semgauge.scoring.setup import TRAIN, Metrics, OntologySource, Setup, as_from, with_metrics
from semgauge.scoring.tabulation import Tabulation
from semgauge.similarity.registry import METRICS

log = logging.getLogger(__name__)

MAX_SYSTEMS = 200
_WARNINGS_REMEMBERED = 200


class Evaluator:
    """Prepares an ontology, a gold standard and metrics once, and scores any number of systems.

    Annotations may be a path, a DataFrame, a dict of item to terms, or a list of records. The
    keywords are listed in docs/options.md.
    """

    def __init__(
        self, ontology: OntologySource, gold: Source, metrics: Metrics = None, **options: Any
    ) -> None:
        self._gold = GoldStandard(Setup(ontology, with_metrics(options, metrics), EVALUATE), gold)
        self._said = deque[int](maxlen=_WARNINGS_REMEMBERED)

    def __getstate__(self) -> dict[str, Any]:
        return {"_gold": self._gold, "_said": deque(maxlen=_WARNINGS_REMEMBERED)}

    def score(self, predictions: Source) -> pd.DataFrame:
        """One row per metric, without resampling. Each warning is given once."""
        setup, name = self._gold.setup, "the system"
        system = setup.load(predictions, "the predictions", self._gold.evidence, SCORED)
        self._say_once(setup.screen.notices(system.notices))
        reference, codebook, comparisons, _, notices, doubts, _ = self._gold.compared(
            {name: system}
        )
        notices += not_applied(SCORE, split(setup.request.chosen, SCORE)[1])
        self._say_once(reference.resolver.screen.notices(notices))
        rows = [
            {"metric": metric, "namespace": account.namespace, DOUBTS: doubts[name]}
            | plain(values_of(account))
            | account.counts
            for metric in setup.asked.metric
            for account in reference.accounts(
                comparisons[name], codebook, metric, with_intervals=False
            )
        ]
        return score_table(rows)

    def compare(self, systems: Mapping[str, Source]) -> Evaluation:
        """Rank the systems, with intervals, paired tests and systems without skill beside them."""
        return evaluation_against(self._gold, systems)

    def _say_once(self, screened: list[Notice]) -> None:
        for line in summaries(screened):
            if hash(line) not in self._said:
                self._said.append(hash(line))
                log.warning("%s", line)


def evaluate(
    ontology: OntologySource,
    gold: Source,
    systems: Mapping[str, Source],
    metrics: Metrics = None,
    **options: Any,
) -> Evaluation:
    """Rank systems by F1 with partial credit, with intervals and paired differences.

    `metrics` defaults to jaccard, or to a preset's own. The keywords are in docs/options.md.
    """
    names = list(map(str, systems)) if isinstance(systems, Mapping) else []
    setup = Setup(ontology, with_metrics(options, metrics), EVALUATE, annotators=names)
    setup.choices.require_names([setup.gold_file, *names, *([TRAIN] if setup.train else [])])
    return evaluation_against(GoldStandard(setup, gold), systems)


def evaluation_against(gold: GoldStandard, systems: Mapping[str, Source]) -> Evaluation:
    if not isinstance(systems, Mapping) or not 1 <= len(systems) <= MAX_SYSTEMS:
        raise InputError(f"Give between 1 and {MAX_SYSTEMS} systems, each under its name.")
    setup = gold.setup
    loaded = {
        str(n): setup.read(systems[n], str(n), gold.evidence) for n in sorted(systems, key=str)
    }
    compared = gold.compared(loaded)
    reference, codebook, comparisons, facts, notices, *_ = compared
    screen, metrics = reference.resolver.screen, setup.asked.metric
    for name, system in loaded.items():
        notices += inferred_parts(name, system, gold.annotations, setup.asked)
    announce(screen.notices(notices))
    about = {metric: _about(reference, metric) for metric in metrics}
    work = [(metric, name) for metric in metrics for name in loaded]
    entries = [
        entry
        for metric, name in tqdm(work, desc="scoring", disable=None, leave=False, delay=2)
        for entry in _entries(compared, name, loaded[name], metric, about[metric])
    ]
    _warn_of_weak_results(entries)
    sources = {("gold", ""): gold.annotations} | {("system", n): one for n, one in loaded.items()}
    read = [n for (_, name), one in sources.items() for n in as_from(name or GOLD, one)]
    quotes = not setup.request.display.no_text
    listed = partial(listings, reference, codebook, loaded, comparisons, metrics, quotes)
    return Evaluation(
        Tabulation(entries, reference.protocol, listed),
        read + notices,
        setup.request,
        screen,
        partial(provenance, setup, codebook, facts, sources),
    )


def _entries(
    compared: Compared,
    name: str,
    system: Annotations,
    metric: str,
    about: Mapping[str, object],
) -> list[Entry]:
    reference, whole = compared.reference, compared.comparisons[name]
    return [
        Entry.of(
            {"system": name, "metric": metric},
            account,
            whole,
            {**about, DOUBTS: compared.doubts[name]},
            reference.baselines(account, metric),
            [
                row
                for by in reference.protocol.asked.by
                for row in breakdown(by, account, reference.annotations, system, compared.seen)
            ],
        )
        for account in reference.accounts(whole, compared.codebook, metric, with_intervals=True)
    ]


def _about(reference: Reference, metric: str) -> dict[str, object]:
    protocol, family, relations = reference.protocol, METRICS[metric].family, ""
    if protocol.asked.propagate:
        relations = ",".join(RELATIONS)
    elif family == "combined" or (protocol.asked.statements and metric == "jaccard"):
        relations = ALL_RELATIONS
    elif family == "classical" or protocol.asked.ancestors:
        relations = ",".join(reference.resolver.codebook.context.relations)
    return {
        "chance": reference.resolver.codebook.metric(metric).chance(),
        "relations": relations,
        "matching": protocol.matching,
        "average": protocol.average,
    }


def _warn_of_weak_results(entries: list[Entry]) -> None:
    warn_if_few(min(entry.estimates["f1"].groups for entry in entries))
    for entry in entries:
        best, f1 = max(entry.baselines, key=lambda one: one.f1), entry.estimates["f1"].value
        if f1 <= best.f1 + 1e-12:
            system, *under = entry.key.values()
            log.warning(
                "%s: F1 %.3f by %s is not above the baseline of %.3f, which takes no skill (%s)",
                *(system, f1, ", ".join(under), best.f1, best.baseline),
            )
