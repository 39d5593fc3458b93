"""What is declared of an option, and the types of value that options take."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from pydantic import AfterValidator, BeforeValidator, ValidationInfo, WithJsonSchema

from semgauge.arguments import pairs_of, several
from semgauge.similarity.registry import check_metrics

if TYPE_CHECKING:
    from semgauge.arrays import Bools
    from semgauge.protocol.applied import Facts
    from semgauge.scoring.selection import Rows


ITEM_WORDS = ("all", "gold", "predicted")
MAX_DEPTH = 100


class Stage(Enum):
    """Where in a scoring an option acts. A consumer honours the options of the stages it has."""

    EVERYWHERE = auto()
    PRESET = auto()
    FORM = auto()  # what an annotation is: a term, a statement or a bare span
    FILTER = auto()
    CUT = auto()
    AGAINST_GOLD = auto()  # where the gold standard and a system are treated differently
    CREDIT = auto()
    BOUNDARIES = auto()
    PAIRING = auto()
    BREAKDOWN = auto()
    INFERENCE = auto()
    PRINTING = auto()


class Need(NamedTuple):
    """What must be so for an option to have a meaning."""

    is_met: Callable[["Facts"], object]
    otherwise: str  # completes "--option is not applied: ..."


@dataclass(frozen=True)
class Option:
    """Annotates a field of `Options` or `Display`, which gives its name, type and default."""

    stage: Stage
    help: str
    metavar: str | None = None
    # Its sentence in the methods, if it was applied: one for each value, or a function of it.
    says: Mapping[Any, str] | Callable[[Any, "Facts"], str] | None = None
    needs: Need | None = None
    # For a filter: each reason to leave rows out, with the rows that pass.
    keeps: Callable[[Any, "Rows"], Iterable[tuple[str, "Bools"]]] | None = None
    # Its key in config.yaml, if that is not evaluation.NAME. The schema then describes it by hand.
    setting: str | None = None
    is_file: bool = False
    words: tuple[str, ...] = ()  # that it takes in place of a file
    has_flag: bool = True

    def is_source(self, value: object) -> bool:
        """Whether this value is a file, or in Python stands for one."""
        is_word = isinstance(value, str) and value in self.words
        return self.is_file and value is not None and not is_word


def _flag(value: object) -> object:
    return bool(value) if isinstance(value, int) and value in (0, 1) else value


def _whole(value: object) -> object:
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _depth(value: object) -> object:
    """On the command line, a number arrives as text."""
    depth = int(value) if isinstance(value, str) and value.isdecimal() else _whole(value)
    if depth != "auto" and not (type(depth) is int and 1 <= depth <= MAX_DEPTH):
        raise ValueError(f"it should be auto, or a whole number from 1 to {MAX_DEPTH}")
    return depth


def _heading(value: object) -> object:
    return str(value) if type(value) is int else value


def _several(value: Any) -> tuple[str, ...]:
    if isinstance(value, bool) or not isinstance(value, int | Iterable):
        raise ValueError("it should be a name or a list of names")
    return several(str(value) if isinstance(value, int) else value)


def _names(value: Any) -> tuple[str, ...]:
    return tuple(name.strip() for names in _several(value) for name in names.split(",") if names)


def _metric_names(value: Any, field: ValidationInfo) -> tuple[str, ...]:
    listed = [value] if isinstance(value, str) or not isinstance(value, Iterable) else list(value)
    names = [one for one in listed if callable(one)] or _names(listed)
    own = (one.name for one in field.data.get("own_metric", ()))
    return tuple(check_metrics(names, own)) if names else ()


def _pairs(value: Any, field: ValidationInfo) -> tuple[tuple[str, str], ...]:
    return pairs_of(str(field.field_name), value if isinstance(value, Mapping) else _several(value))


def _assignments(value: Any, field: ValidationInfo) -> tuple[str, ...]:
    return tuple(map("=".join, _pairs(value, field)))


def _layouts(value: Any) -> tuple[str, ...]:
    listed = [value] if isinstance(value, os.PathLike) else value
    given = value if isinstance(value, Mapping) else _several(listed)
    return tuple(map("=".join, pairs_of("layout", given, bare="")))


def _conditions(value: Any, field: ValidationInfo) -> tuple[tuple[str, tuple[str, ...]], ...]:
    allowed: dict[str, list[str]] = {}
    for heading, values in _pairs(value, field):
        allowed.setdefault(heading, []).extend(map(str.strip, values.split(",")))
    return tuple((heading, tuple(values)) for heading, values in allowed.items())


def path_or(attribute: str, what: str) -> AfterValidator:
    """A path, or in Python the thing itself, which is known by having this attribute."""

    def check(value: object) -> object:
        if not (isinstance(value, str | os.PathLike) or hasattr(value, attribute)):
            raise ValueError(f"it should be a path or {what}")
        return value

    return AfterValidator(check)


WHOLE = BeforeValidator(_whole)  # takes 3.0 for 3
Flag = Annotated[bool, BeforeValidator(_flag)]
Depth = Annotated[Any, BeforeValidator(_depth), WithJsonSchema({"type": ["integer", "string"]})]
Heading = Annotated[str, BeforeValidator(_heading)]
Several = Annotated[
    tuple[str, ...],
    BeforeValidator(_several),
    WithJsonSchema({"type": "array", "items": {"type": ["string", "integer"]}}),
]
Names = Annotated[tuple[str, ...], BeforeValidator(_names)]  # which commas may part
MetricNames = Annotated[tuple[str, ...], BeforeValidator(_metric_names)]
Assignments = Annotated[tuple[str, ...], BeforeValidator(_assignments)]  # each as KEY=VALUE
Layouts = Annotated[tuple[str, ...], BeforeValidator(_layouts)]  # with no KEY, for every file
Conditions = Annotated[
    tuple[tuple[str, tuple[str, ...]], ...],
    BeforeValidator(_conditions),
    WithJsonSchema({"type": "object"}),
]
