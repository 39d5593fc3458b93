"""What the options leave to the files. Once it is settled, every file faces the same rules."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from semgauge.annotations.model import Annotations
from semgauge.annotations.names import OFF
from semgauge.errors import InputError
from semgauge.io.columns import counted, where
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.protocol.extra_measures import IOU
from semgauge.protocol.options import Options

GOLD = "gold standard"

Files = list[tuple[str, Annotations]]  # with the gold standard first, if there is one


@dataclass(frozen=True)
class Protocol:
    """A field that has an option's name holds the value in force, and `asked` the one given."""

    asked: Options = field(compare=False)
    level: str
    negation: str
    matching: str
    average: str
    relation_types: tuple[str, ...] = ()  # those of the reference, if statements' types must agree

    @property
    def by_span(self) -> bool:
        return self.level == "mention"

    def in_force(self, name: str) -> Any:
        return getattr(self if name in self.__dataclass_fields__ else self.asked, name)


def settle(
    asked: Options, annotators: Mapping[str, Annotations], gold: Annotations | None = None
) -> tuple[Protocol, list[Notice]]:
    """A notice from here bears on every score, whichever file it names."""
    named = [*([(GOLD, gold)] if gold else []), *annotators.items()]
    files = [(name, one) for name, one in named if one.has_spans or where(one.rows["term"]).any()]
    notices: list[Notice] = []
    if asked.match_type:
        _require_types(asked, named)
    by_span = _by_span(asked, files, gold, notices)
    if IOU in asked.measure and not by_span:
        lacking = [name for name, one in files if not one.has_spans]
        cause = f"{lacking[0]} has none" if lacking else "--level document sets them aside"
        raise InputError(f"--measure iou needs spans, and {cause}.")
    matching = asked.matching if asked.matching != "auto" else "one_to_one" if by_span else "best"
    protocol = Protocol(
        asked,
        "mention" if by_span else "document",
        _negation(asked, files, gold, notices),
        "greedy" if asked.greedy else matching,
        "cafa" if asked.averages_as_cafa else asked.average,
        _relation_types(asked, named, gold, notices) if asked.statements else (),
    )
    return protocol, notices


def _require_types(asked: Options, files: Files) -> None:
    for name, one in files:
        is_typed = "type" in one.rows and where(one.rows["type"]).any()
        if not is_typed and (one.has_spans or one.slots or where(one.rows["term"]).any()):
            option = f"--preset {asked.preset}" if asked.preset else "--match-type"
            raise InputError(
                f"{option} compares types, and {name} states none. Name their column with "
                "--column type=HEADING."
            )


def _by_span(asked: Options, files: Files, gold: Annotations | None, notices: list[Notice]) -> bool:
    if asked.statements:
        return False
    lacking = [(name, one) for name, one in files if not one.has_spans]
    is_mixed = 0 < len(lacking) < len(files)
    is_required = asked.level == "mention" and (is_mixed or asked.preset)
    if lacking and (asked.ignore_terms or is_required):
        name, one = lacking[0]
        raise InputError(f"These options score spans, and {name} has {one!r}. Give one kind.")
    if is_mixed and asked.level is None and lacking[0][1] is gold:  # so there is no other way
        notices.append(Notice.of(Code.NO_GOLD_SPANS, GOLD))
    elif is_mixed and asked.level is None:
        notices += [Notice.of(Code.NO_SPANS, name) for name, _ in lacking]
    return not lacking and asked.level != "document"


def _negation(asked: Options, files: Files, gold: Annotations | None, notices: list[Notice]) -> str:
    if asked.negation != "auto":
        return asked.negation
    stating = [one for _, one in files if one.has_polarity]
    if len(stating) == len(files):
        return "match"
    # Only then would two files be compared otherwise, were the rest not there.
    is_moved = len(stating) > 1 and (gold is None or gold.has_polarity)
    if is_moved and any(one.rows["negated"].any() for one in stating):
        notices += [
            Notice.of(Code.NO_POLARITY, name) for name, one in files if not one.has_polarity
        ]
    return "drop"


def types_of_statements(annotations: Annotations) -> set[str]:
    rows = annotations.rows
    if "type" not in rows:
        return set()
    types = rows["type"][rows["relation"]] if "relation" in rows else rows["type"]
    return {kind.casefold() for kind in counted(types) if kind}


def _relation_types(
    asked: Options, files: Files, gold: Annotations | None, notices: list[Notice]
) -> tuple[str, ...]:
    """A file that gives its statements no type can be taken to mean the only one that there is."""
    files = [(name, one) for name, one in files if len(one.rows)]
    slots = ((one, one.column(name)) for _, one in files for name in asked.slot)
    if f"type={OFF}" in map(str.lower, asked.column) or any(
        slot and one.has_role(slot, "type") for one, slot in slots
    ):
        return ()
    stated = [types_of_statements(one) for _, one in files]
    known = types_of_statements(gold) if gold else set[str]().union(*stated)
    if asked.type:
        known &= {
            part.strip().casefold() for kind in asked.type for part in (kind, *kind.split(","))
        }

    def doubt(name: str, reason: str, remedy: str) -> None:
        remedy = f"{remedy}, or confirm it with --column type=none"
        notices.append(Notice.of(Code.TYPES_NOT_COMPARED, name, reason=reason, remedy=remedy))

    if not any("relation" in one.rows for _, one in files):
        is_varied = all(stated) and len(known if asked.type else set[str]().union(*stated)) > 1
        if is_varied and not asked.match_type:
            remedy = "compare it with --match-type"
            doubt(files[0][0], "a table's type is no slot", remedy)
        return ()
    is_typed = bool(known)
    for (name, one), own in zip(files, stated, strict=True):
        is_foreign = known and own and "relation" not in one.rows and own.isdisjoint(known)
        if is_foreign or (not own and len(known or set().union(*stated)) > 1):
            reason = "it names them otherwise" if own else "it gives none"
            doubt(name, f"{reason}, so no file's are", "give them as the other files do")
            is_typed = False
    return tuple(sorted(known)) if is_typed else ()
