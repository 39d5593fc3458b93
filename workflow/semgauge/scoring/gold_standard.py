"""A gold standard that is ready for any systems, and that no system changes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from semgauge.annotations.model import Annotations
from semgauge.annotations.read import Source
from semgauge.arrays import Ints
from semgauge.errors import InputError, some
from semgauge.notices.notice import Notice
from semgauge.protocol.applied import Facts
from semgauge.protocol.extra_measures import IOU
from semgauge.protocol.settled import GOLD, Protocol, settle
from semgauge.scoring.breakdown import check_breakdowns
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.reference import Reference
from semgauge.scoring.setup import TRAINING, Setup, as_from
from semgauge.scoring.side import Comparison
from semgauge.scoring.training import seen_terms


class Compared(NamedTuple):
    reference: Reference
    codebook: Codebook  # a fork that knows the systems' own ids
    comparisons: dict[str, Comparison]
    facts: Facts
    notices: list[Notice]  # but for those from reading
    doubts: dict[str, int]  # that bear on each system's scores
    seen: Ints | None  # the terms of the training annotations


class GoldStandard:
    def __init__(self, setup: Setup, source: Source) -> None:
        self.setup = setup
        self.annotations = setup.read(source, f"the {GOLD}", file=setup.gold_file)
        self.evidence = setup.evidence.with_gold(self.annotations)
        check_breakdowns(self.annotations, setup.asked)
        self._terms = setup.codebook([self.annotations])
        self._references: dict[Protocol, Reference] = {}
        # So that a fault shows now, and not after the first epoch.
        codebook = self._reference(settle(setup.asked, {}, self.annotations)[0]).resolver.codebook
        for name in setup.asked.metric:
            codebook.metric(name)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_references": {}}  # quickly made again, and they hold closures

    def _reference(self, protocol: Protocol) -> Reference:
        if protocol not in self._references:
            resolver = self.setup.resolver(self._terms, protocol, self.annotations.texts)
            self._references[protocol] = Reference(
                resolver, self.annotations, self.setup.weights, self.setup.listed_items
            )
        return self._references[protocol]

    def compared(self, systems: Mapping[str, Annotations]) -> Compared:
        setup = self.setup
        protocol, shared = settle(setup.asked, systems, self.annotations)
        reference = self._reference(protocol)
        resolver, comparisons, own = reference.resolver.fork(), {}, {}
        for name, system in systems.items():
            comparisons[name], own[name] = reference.comparison(name, system, resolver)
        answers = {name: comparison.system for name, comparison in comparisons.items()}
        facts = setup.facts(resolver, [self.annotations, *systems.values()], answers)
        _require_numbers(facts)
        shared += setup.option_notices(facts, reference.units.names) + reference.notices
        shared += setup.idle_names(systems)
        seen = None
        if setup.train:
            shared += as_from(TRAINING, setup.train)
            seen = seen_terms(TRAINING, setup.train, resolver, reference.gold, shared)
        notices = [*shared, *(notice for found in own.values() for notice in found)]
        read = [notice for one in facts.files for notice in one.notices]
        setup.refuse(resolver.screen.notices(read + notices))
        doubts = {
            name: sum(
                n.is_doubt for n in (*self.annotations.notices, *shared, *one.notices, *own[name])
            )
            for name, one in systems.items()
        }
        return Compared(reference, resolver.codebook, comparisons, facts, notices, doubts, seen)


def _require_numbers(facts: Facts) -> None:
    asked = facts.asked
    of_ranks = next((name for name in asked.measure if name != IOU), None)
    for option, is_given, needed, numbers in (
        ("threshold", asked.threshold is not None, "score", "scores"),
        ("top", asked.top is not None, "score or rank", "places"),
        (f"measure {of_ranks}", of_ranks is not None, "score or rank", "places"),
    ):
        lacking = facts.lacking(numbers)
        if is_given and lacking and len(lacking) == sum(map(bool, facts.answers.values())):
            raise InputError(
                f"--{option} needs a {needed}, and {some(lacking)} has none. Name its column "
                "with --column."
            )
