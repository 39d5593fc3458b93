"""Score systems against a gold standard: the one way through, for commands, Python and rules."""

import logging
from collections import deque
from collections.abc import Iterator, Mapping
from functools import partial
from itertools import chain
from typing import Any

import pandas as pd

from semgauge.annotations.names import SCORED, TRAIN
from semgauge.annotations.read import Source
from semgauge.errors import InputError
from semgauge.inference.estimate import warn_if_few
from semgauge.io.progress import progress
from semgauge.notices.notice import Notice, announce, summaries
from semgauge.ontology.model import ALL_RELATIONS
from semgauge.protocol.applied import not_applied
from semgauge.protocol.consumers import EVALUATE, SCORE
from semgauge.protocol.request import split
from semgauge.protocol.settled import GOLD
from semgauge.scoring.account import Account
from semgauge.scoring.batches import Batches
from semgauge.scoring.breakdown import breakdown, lopsided_parts
from semgauge.scoring.caveats import caveats, only_slot
from semgauge.scoring.closure import RELATIONS
from semgauge.scoring.entry import DOUBTS, Entry, RunScores, score_table
from semgauge.scoring.gold_standard import Compared, GoldStandard
from semgauge.scoring.listings import listings
from semgauge.scoring.measure_list import values_of
from semgauge.scoring.name_scores import name_scores
from semgauge.scoring.names import name_checks
from semgauge.scoring.part_keys import inferred_parts, parts_that_are_terms
from semgauge.scoring.provenance import provenance
from semgauge.scoring.reference import Reference
from semgauge.scoring.results import Evaluation
from semgauge.scoring.runs import Run
from semgauge.scoring.scorecard import Scorecard, spread_of
from semgauge.scoring.setup import Metrics, OntologySource, Setup, as_from, with_metrics
from semgauge.scoring.tabulation import Tabulation
from semgauge.similarity.registry import entry_of, parts_of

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
        self._said, self._batches = deque[int](maxlen=_WARNINGS_REMEMBERED), Batches()

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_said": deque(maxlen=_WARNINGS_REMEMBERED)}

    def score(self, predictions: Source) -> pd.DataFrame:
        """One row per metric, without resampling. Each warning is given once."""
        return self._score(predictions, so_far=False)

    def _score(self, predictions: Source, *, so_far: bool) -> pd.DataFrame:
        setup, name = self._gold.setup, "the system"
        files = self._gold.load(name, predictions, SCORED)
        self._say_once(setup.screen.notices(n for one in files.values() for n in one.notices))
        compared = self._gold.compared(files, so_far=so_far, with_parts=False)
        notices = compared.notices + not_applied(SCORE, split(setup.request.chosen, SCORE)[1])
        self._say_once(compared.reference.resolver.screen.notices(notices))
        rows = []
        for metric in setup.asked.metric:
            for accounts in compared.accounts(name, metric, with_intervals=False):
                cards = [Scorecard.of(one, values_of(one), ()) for one in accounts.values()]
                space = next(iter(accounts.values())).namespace
                rows.append(
                    {"metric": metric, "namespace": space, DOUBTS: compared.doubts[name]}
                    | Scorecard.mean(cards, len(cards)).row
                    | (spread_of(cards) if len(cards) > 1 else {})
                )
        return score_table(rows)

    def update(self, batch: Source) -> None:
        """Keep a copy of some predictions, for `compute`."""
        self._batches.add(batch)

    def compute(self) -> pd.DataFrame:
        """What `score` gives for all the batches since the last `reset`."""
        return self._score(self._batches.joined(), so_far=True)

    def reset(self) -> None:
        """Forget the batches, as between epochs."""
        self._batches = Batches()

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

    A system may be a list of files or DataFrames, or any `Runs`. `metrics` defaults to jaccard, or
    to a preset's own. The keywords are in docs/options.md.
    """
    names = list(map(str, systems)) if isinstance(systems, Mapping) else []
    setup = Setup(ontology, with_metrics(options, metrics), EVALUATE, annotators=names)
    setup.choices.require_names(
        [setup.gold_file, *names, *([] if setup.train is None else [TRAIN])]
    )
    return evaluation_against(GoldStandard(setup, gold), systems)


def evaluation_against(gold: GoldStandard, systems: Mapping[str, Source]) -> Evaluation:
    if not isinstance(systems, Mapping) or not 1 <= len(systems) <= MAX_SYSTEMS:
        raise InputError(f"Give between 1 and {MAX_SYSTEMS} systems, each under its name.")
    setup = gold.setup
    files = gold.read(systems)
    compared = gold.compared(files)
    reference, notices = compared.reference, compared.notices
    screen, metrics = reference.resolver.screen, setup.asked.metric
    for run, system in files.items():
        notices += inferred_parts(str(run), system, gold.annotations, setup.asked)
    names = name_checks(compared.runs, reference.resolver)
    notices += [notice for run, check in names.items() for notice in check.notices(str(run))]
    announce(screen.notices(notices))
    about = {metric: _about(reference, metric) for metric in metrics}
    work = [(metric, name) for metric in metrics for name in compared.facts.runs]
    entries = [
        entry
        for metric, name in progress("scoring", work)
        for entry in _entries(compared, name, metric, about[metric])
    ]
    first = entries[0].runs[0]
    lopsided = list(lopsided_parts(first.parts, first.card.counts["gold"], reference))
    announce(lopsided)
    groups = min(entry.card.estimates["f1"].groups for entry in entries)
    warn_if_few(groups)
    _warn_of_weak_results(entries)
    sources = {("gold", ""): gold.annotations} | {("system", str(r)): a for r, a in files.items()}
    read = [n for (_, name), one in sources.items() for n in as_from(name or GOLD, one)]
    listed = partial(listings, compared, not setup.request.display.no_text)
    notices = read + notices + lopsided
    sides = {**compared.facts.answers, GOLD: reference.gold}
    said = caveats(screen.notices(notices), groups, setup.asked, compared.codebook, sides)
    said = [*only_slot(gold.annotations, setup.asked), *said]
    return Evaluation(
        Tabulation(
            entries, reference.protocol, listed, partial(name_scores, compared, entries, names)
        ),
        notices,
        setup.request,
        screen.with_parts(parts_that_are_terms(gold.annotations, setup.asked)),
        partial(provenance, setup, compared.codebook, compared.facts, sources, said),
    )


def _entries(
    compared: Compared,
    system: str,
    metric: str,
    about: Mapping[str, object],
) -> Iterator[Entry]:
    reference = compared.reference

    def scores(run: Run, account: Account) -> RunScores:
        parts = (
            breakdown(by, account, reference, compared.runs[run], compared.seen)
            for by in reference.protocol.asked.by
        )
        return RunScores(
            run.name,
            Scorecard.of(account, values_of(account), ["beside", "apart"]),
            reference.baselines(account, metric),
            dict(chain.from_iterable(parts)),
            account.sweeps[""].curve if account.sweeps else None,
        )

    for accounts in compared.accounts(system, metric, with_intervals=True):
        key = {"system": system, "metric": metric}
        if (namespace := next(iter(accounts.values())).namespace) is not None:
            key["namespace"] = namespace
        found = [scores(run, accounts.pop(run)) for run in list(accounts)]
        yield Entry(key, {**about, DOUBTS: compared.doubts[system]}, found)


def _about(reference: Reference, metric: str) -> dict[str, object]:
    protocol, relations = reference.protocol, ""
    families = {entry_of(part).family for part in parts_of([metric])}
    is_combined = "combined" in families and "classical" not in families
    if protocol.asked.propagate:
        relations = ",".join(RELATIONS)
    elif is_combined or (protocol.asked.statements and "jaccard" in parts_of([metric])):
        relations = ALL_RELATIONS
    elif "classical" in families or protocol.asked.ancestors:
        relations = ",".join(reference.resolver.codebook.context.relations)
    return {
        "chance": reference.resolver.codebook.metric(metric).chance(),
        "relations": relations,
        "matching": protocol.matching,
        "average": protocol.average,
    }


def _warn_of_weak_results(entries: list[Entry]) -> None:
    for entry in entries:
        best, f1 = max(entry.baselines, key=lambda one: one.f1), entry.card.estimates["f1"].value
        if f1 <= best.f1 + 1e-12:
            system, *under = entry.key.values()
            log.warning(
                "%s: F1 %.3f by %s is not above the baseline of %.3f, which takes no skill (%s)",
                *(system, f1, ", ".join(under), best.f1, best.baseline),
            )
