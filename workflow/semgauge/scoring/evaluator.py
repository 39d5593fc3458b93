"""Score systems against a gold standard: the one way through, for commands, Python and rules."""

import logging
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from typing import Unpack

import pandas as pd
from tqdm import tqdm

from semgauge.annotations.model import Annotations
from semgauge.annotations.read import Source, unmatched_headings
from semgauge.errors import InputError, some
from semgauge.io.columns import counted
from semgauge.notices import Notice, announce, refuse_serious, summaries
from semgauge.ontology.model import ALL_RELATIONS
from semgauge.scoring.baselines import Baselines
from semgauge.scoring.breakdown import breakdown, check_breakdowns
from semgauge.scoring.cafa import RELATIONS, Cafa
from semgauge.scoring.details import details
from semgauge.scoring.protocol import Protocol
from semgauge.scoring.resolve import Resolver
from semgauge.scoring.results import Entry, Evaluation, in_order
from semgauge.scoring.scored import Scored, after_cuts, score_comparison
from semgauge.scoring.selection import own_column
from semgauge.scoring.setup import Metrics, OntologySource, Options, Setup
from semgauge.scoring.side import GOLD, Comparison
from semgauge.similarity.registry import METRICS

log = logging.getLogger(__name__)

MAX_SYSTEMS = 200


class Evaluator:
    """Prepares an ontology, a gold standard and metrics once, and scores any number of systems.

    Annotations may be a path, a DataFrame, a dict of item to terms, or a list of records. The
    keywords are the options of `semgauge evaluate`, with underscores for dashes.
    """

    def __init__(
        self,
        ontology: OntologySource,
        gold: Source,
        metrics: Metrics = None,
        **options: Unpack[Options],
    ) -> None:
        self._setup = Setup(ontology, metrics, options)
        self._gold = self._setup.load(gold, f"the {GOLD}")
        check_breakdowns(self._gold, self._setup.protocol.by)
        self._codebook = self._setup.codebook([self._gold])
        self._metrics = {name: self._codebook.metric(name) for name in self._setup.metrics}
        self._resolver, self._floor = cache(self._make_resolver), cache(self._make_floor)
        self._cafa, self._said = cache(self._make_cafa), set[str]()
        self._resolver(self._setup.settle({GOLD: self._gold})[0], False)

    def score(self, predictions: Source) -> pd.DataFrame:
        """One row per metric, without resampling. Each warning is given once."""
        system = self._setup.load(predictions, "the predictions")
        resolver, comparisons, notices = self._comparisons({"the system": system})
        for line in summaries(notices):
            if line not in self._said:
                self._said.add(line)
                log.warning("%s", line)
        rows = [
            {"metric": metric, "namespace": scored.namespace, **scored.values()}
            for metric in self._metrics
            for scored in self._scored(
                resolver, comparisons["the system"], metric, resampling=False
            )
        ]
        return in_order(rows)

    def compare(self, systems: Mapping[str, Source]) -> Evaluation:
        """Rank the systems, with intervals, paired tests and systems without skill beside them."""
        if not isinstance(systems, Mapping) or not 1 <= len(systems) <= MAX_SYSTEMS:
            raise InputError(f"Give between 1 and {MAX_SYSTEMS} systems, each under its name.")
        loaded = {
            str(name): self._setup.load(systems[name], str(name))
            for name in sorted(systems, key=str)
        }
        resolver, comparisons, notices = self._comparisons(loaded)
        announce(notices)
        protocol, entries = resolver.protocol, []
        work = [(metric, name) for metric in self._metrics for name in comparisons]
        chance = {name: metric.chance() for name, metric in self._metrics.items()}
        for metric, name in tqdm(work, desc="scoring", disable=None, leave=False, delay=2):
            comparison = comparisons[name]
            for scored in self._scored(resolver, comparison, metric, resampling=True):
                rules = {
                    "chance": chance[metric],
                    "relations": self._relations_used(metric),
                    "matching": protocol.matching,
                    "average": protocol.average,
                }
                parts = [
                    row
                    for by in protocol.by
                    if scored.ledger
                    for row in breakdown(by, resolver, loaded[name], comparison, scored.ledger)
                ]
                entries.append(
                    Entry.of(
                        name,
                        metric,
                        scored,
                        comparison.units[len(resolver.units.names) :],
                        int(resolver.units.groups.max()) + 1,
                        rules,
                        parts,
                    )
                )
        sources = {("gold", ""): self._gold} | {
            ("system", name): one for name, one in loaded.items()
        }
        from_reading = [
            n._replace(source=name or GOLD)
            for (_, name), one in sources.items()
            for n in one.notices
        ]
        return Evaluation(
            entries,
            protocol,
            from_reading + notices,
            partial(self._setup.provenance, self._codebook, protocol, sources),
            partial(details, resolver, loaded, comparisons, self._metrics),
            self._setup.format,
        )

    def _comparisons(
        self, systems: Mapping[str, Annotations]
    ) -> tuple[Resolver, dict[str, Comparison], list[Notice]]:
        """Also the notices that reading has not yet given."""
        sources = [self._gold, *systems.values()]
        protocol, notices = self._setup.settle(
            {GOLD: self._gold, **{f"{n} " if n == GOLD else n: s for n, s in systems.items()}}
        )
        resolver = self._resolver(protocol, self._setup.protocol.level == "document")
        named = [
            name
            for name in (*dict(protocol.where), *protocol.slot)
            if not any(own_column(one, name) for one in sources)
        ]
        notices += unmatched_headings(
            sources,
            named
            + ["type"] * (bool(protocol.type) and not any("type" in one.rows for one in sources)),
        )
        if self._setup.texts and not self._setup.texts.keys() & set(resolver.units.names):
            found = f"it has {some(self._setup.texts, 3)}"
            notices.append(
                Notice("options", "--text has none of the documents", found, "ignored", 0, True)
            )
        notices += resolver.notices
        comparisons = {
            name: resolver.comparison(name, system, notices) for name, system in systems.items()
        }
        notices += self._check_cuts(comparisons, protocol)
        if protocol.strict:
            refuse_serious([*(notice for one in sources for notice in one.notices), *notices])
        return resolver, comparisons, notices

    @staticmethod
    def _check_cuts(comparisons: Mapping[str, Comparison], protocol: Protocol) -> Iterator[Notice]:
        sides = {
            name: comparison.system
            for name, comparison in comparisons.items()
            if len(comparison.system)
        }
        for option, needed, field in (
            ("threshold", "score", "scores"),
            ("top", "score or rank", "places"),
        ):
            lacking = [name for name, side in sides.items() if getattr(side, field) is None]
            if getattr(protocol, option) is not None and lacking and len(lacking) == len(sides):
                raise InputError(
                    f"--{option} needs a {needed}, and {some(lacking)} has none. Name its column "
                    "with --column."
                )
            if getattr(protocol, option) is not None or (
                protocol.propagate and option == "threshold"
            ):
                yield from (
                    Notice(name, f"has no {needed}", "", "every prediction counts", 0)
                    for name in lacking
                )

    def _make_resolver(self, protocol: Protocol, whole_documents: bool) -> Resolver:
        resolver = Resolver(
            self._codebook, self._gold, protocol, self._setup.texts, whole_documents=whole_documents
        )
        terms, known = resolver.gold.terms, self._codebook.ontology.terms
        if not (terms < len(known)).any() and not (
            (protocol.ignore_terms or protocol.statements) and len(terms)
        ):
            if left_out := summaries(
                n for n in resolver.notices if n.action in ("left out", "see --negation")
            ):
                raise InputError(f"No annotation of the ontology is left. {' '.join(left_out)}")
            raise InputError(
                "No annotation of the gold standard "
                f"({some(filter(None, counted(self._gold.rows['term'])), 3)}) is a term of the "
                f"ontology ({some(known, 3)}). Check the ontology and the column."
            )
        return resolver

    def _make_floor(self, resolver: Resolver) -> Baselines:
        return Baselines(
            self._codebook, resolver.gold, len(resolver.units.names), resolver.protocol
        )

    def _make_cafa(self, resolver: Resolver) -> Cafa:
        return Cafa(self._codebook.ontology, resolver.gold, self._setup.weights, resolver.protocol)

    def _scored(
        self, resolver: Resolver, comparison: Comparison, name: str, *, resampling: bool
    ) -> Iterator[Scored]:
        protocol, metric = resolver.protocol, self._metrics[name]
        if protocol.propagate:
            yield from self._cafa(resolver).score(comparison, resampling=resampling)
            return
        scored = score_comparison(
            comparison, self._codebook, metric, protocol, resampling=resampling
        )
        if resampling:
            scored.baselines = self._floor(resolver).of(
                after_cuts(comparison, protocol), name, metric
            )
        yield scored

    def _relations_used(self, metric: str) -> str:
        if self._setup.protocol.propagate:
            return ",".join(RELATIONS)
        if self._setup.protocol.statements and metric == "jaccard":
            return ALL_RELATIONS
        by_family = {
            "classical": ",".join(self._codebook.context.relations),
            "combined": ALL_RELATIONS,
        }
        return by_family.get(METRICS[metric].family, "")


def evaluate(
    ontology: OntologySource,
    gold: Source,
    systems: Mapping[str, Source],
    metrics: str | Sequence[str] | None = None,
    **options: Unpack[Options],
) -> Evaluation:
    """Rank systems by F1 with partial credit, with intervals and paired differences.

    `metrics` defaults to jaccard, or to a preset's own. `corpus` lists one id per use, for corpus
    information content. The other keywords are as on the command line.
    """
    return Evaluator(ontology, gold, metrics, **options).compare(systems)
