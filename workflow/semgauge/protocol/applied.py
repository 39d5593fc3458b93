"""Which options took effect: a notice for each that did not, and the methods from the rest."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from semgauge.annotations.model import Annotations
from semgauge.notices.codes import OPTIONS, Code
from semgauge.notices.notice import Notice
from semgauge.ontology.model import IS_A, Ontology
from semgauge.protocol.consumers import Consumer
from semgauge.protocol.options import DECLARED, Options
from semgauge.protocol.request import Request
from semgauge.protocol.sentences import runs_sentence
from semgauge.protocol.settled import Protocol
from semgauge.similarity.registry import Input, parts_of, readers_of

if TYPE_CHECKING:
    from semgauge.scoring.side import Side


@dataclass(frozen=True)
class Facts:
    """What an option's `needs` and `says` may look at."""

    request: Request
    protocol: Protocol
    ontology: Ontology
    relations: tuple[str, ...]
    files: Sequence[Annotations]
    answers: Mapping[str, "Side"]  # of the systems or annotators, before any cut
    runs: Mapping[str, int] = field(default_factory=dict)  # how many each system has
    branch_depth: int = 1  # as it was settled

    @property
    def asked(self) -> Options:
        return self.protocol.asked

    @property
    def span_unit(self) -> str:
        return "token" if self.files[0].counts_tokens else "character"

    def having(self, heading: str) -> int:
        """How many files have this column."""
        return sum(one.column_for(heading) is not None for one in self.files)

    def lacking(self, numbers: str) -> list[str]:
        """Who has answers, but no `scores` or no `places`."""
        sides = self.answers.items()
        return [name for name, side in sides if len(side) and getattr(side, numbers) is None]

    def some_have(self, numbers: str) -> bool:
        return any(getattr(side, numbers) is not None for side in self.answers.values())

    def uses(self, what: Input) -> bool:
        """Whether some metric that is computed reads this."""
        return bool(self.readers_of(what))

    def readers_of(self, what: Input) -> list[str]:
        metrics = () if self.asked.ignore_terms else self.asked.metric
        if self.asked.statements:  # whose jaccard has its own subsumers
            metrics = tuple(name for name in parts_of(metrics) if name != "jaccard")
        return readers_of(what, metrics)

    @property
    def uses_of_relations(self) -> list[str]:
        uses = {
            f"ancestors under {', '.join(self.readers_of('relations'))}": self.uses("relations"),
            "the walks for Node2Vec's vectors": self.uses("vectors") and not self.asked.embedding,
            "the ancestors that terms gained": self.asked.ancestors,
            "branches": self.asked.under or "branch" in self.asked.by,
        }
        return [use for use, is_made in uses.items() if is_made]

    @property
    def reads_genera(self) -> bool:
        parts = set(parts_of(self.asked.metric))
        is_flat = self.asked.ignore_terms or parts <= {"exact", "names", "encoder"}
        return bool(self.uses_of_relations or self.asked.propagate or not is_flat) and any(
            edge.relation == IS_A for edge in self.ontology.logical_edges
        )

    @property
    def reads_documents(self) -> bool:
        quotes = self.request.consumer.quotes_documents and not self.request.display.no_text
        return quotes or (self.protocol.by_span and self.asked.checks_offsets)


def not_applied(consumer: Consumer, reasons: Iterable[tuple[str, str]]) -> list[Notice]:
    """From each option's name and the reason."""
    return [
        Notice.of(Code.NOT_APPLIED, OPTIONS, option=consumer.spelling(name), reason=reason)
        for name, reason in reasons
    ]


def idle_options(facts: Facts) -> list[tuple[str, str]]:
    """Those that the user gave in vain, each with the reason."""
    needs = ((name, DECLARED[name].option.needs) for name in facts.request.chosen)
    unmet = [(name, need.otherwise) for name, need in needs if need and not need.is_met(facts)]
    return [*facts.request.set_aside, *unmet]


def option_notices(facts: Facts) -> list[Notice]:
    consumer = facts.request.consumer
    caveats = [
        Notice.of(Code.PARTLY_APPLIED, OPTIONS, option=consumer.spelling(name), reason=caveat)
        for name in facts.request.chosen
        if (caveat := consumer.caveats.get(DECLARED[name].option.stage))
    ]
    return not_applied(consumer, idle_options(facts)) + caveats


def methods(facts: Facts) -> str:
    consumer, sentences = facts.request.consumer, []
    for name, declared in DECLARED.items():
        option = declared.option
        if option.says is None or option.stage not in consumer.stages:
            continue
        value = facts.protocol.in_force(name)
        is_off = value in (None, ()) or (not value and value == declared.default)
        if not is_off and (option.needs is None or option.needs.is_met(facts)):
            says = option.says
            sentences.append(
                says.get(value, "") if isinstance(says, Mapping) else says(value, facts)
            )
    return " ".join(filter(None, [*sentences, consumer.methods, runs_sentence(facts.runs)]))
