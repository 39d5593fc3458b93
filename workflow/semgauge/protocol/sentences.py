"""The sentences of the methods that take more than a line to put together."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from semgauge.errors import counting, some
from semgauge.similarity.registry import blend_of, entry_of, parts_of

if TYPE_CHECKING:
    from semgauge.protocol.applied import Facts


def filter_sentence(conditions: Sequence[tuple[str, Sequence[str]]], facts: "Facts") -> str:
    sentences = []
    for heading, values in conditions:
        if having := facts.having(heading):
            where = "" if having == len(facts.files) else ", in the files that had that column"
            sentences.append(
                f"Only annotations whose {heading} was {' or '.join(values)} were kept{where}."
            )
    return " ".join(sentences)


def cut_sentence(condition: str, lacking: Sequence[str]) -> str:
    exception = f", except those of {some(lacking)}, which had none" if lacking else ""
    return f"Predictions needed {condition}{exception}."


def spans_sentence(spans: str, facts: "Facts") -> str:
    return {
        "weighted": f"A pair's credit was multiplied by the share of {facts.span_unit}s that the "
        "two spans had in common.",
        "strict": "A pair earned nothing unless its spans were equal.",
        "overlap": "A pair earned nothing unless its spans overlapped.",
    }[spans]


def branches_sentence(_asked: object, facts: "Facts") -> str:
    top = " or ".join(facts.asked.under) or "the ontology's roots"
    return f"Branches began {counting(facts.branch_depth, 'is_a step')} below {top}."


def items_sentence(items: str, _facts: object) -> str:
    return {
        "all": "",
        "gold": "Only the gold standard's items were scored.",
        "predicted": "Each system was scored only on the items that it listed.",
    }.get(items, f"Only the items listed in {items} were scored.")


def runs_sentence(runs: Mapping[str, int]) -> str:
    if not (several := [f"{count} of {name}" for name, count in runs.items() if count > 1]):
        return ""
    tests = ", and a difference also had to pass a t test over runs and items" * (len(runs) > 1)
    return (
        f"Scores were means over runs ({some(several, 20)}). Their intervals also allowed for "
        f"the variance between runs{tests}."
    )


def relations_sentence(_asked: object, facts: "Facts") -> str:
    uses = " and ".join(facts.uses_of_relations)
    return f"{uses[0].upper()}{uses[1:]} followed {', '.join(facts.relations)}."


def credit_sentence(metrics: Sequence[str], facts: "Facts") -> str:
    if facts.asked.ignore_terms:
        return ""

    own = {one.name: f"given by {one}" for one in facts.asked.own_metric}

    def defined(name: str) -> str:
        parts = [described(part) for part in parts_of([name]) if part != name]
        meaning = own.get(name) or entry_of(name).definition
        return f"{name} ({meaning}{': ' * bool(parts)}{' and '.join(parts)})"

    def described(name: str) -> str:
        if not facts.asked.statements or blend_of(name):
            return defined(name)
        if name == "jaccard":
            return "their shared subsumers over all their subsumers (Dahdul et al. 2018)"
        return f"the product over their slots of {defined(name)}"

    each = "each of these in turn: " * (len(metrics) > 1)
    sentences = [
        f"A pair of annotations earned its credit by {each}{'; '.join(map(described, metrics))}."
    ]
    if len(facts.protocol.relation_types) > 1:
        sentences.append("Two relations earned nothing unless they were of one type.")
    return " ".join(sentences)
