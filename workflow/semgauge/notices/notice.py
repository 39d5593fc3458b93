"""One notice, and many as a table or as lines on the log."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import pandas as pd

from semgauge.errors import InputError, counting, some
from semgauge.notices.codes import Code, Level

log = logging.getLogger(__name__)

Field = str | int | tuple[str, ...]

COLUMNS = ["source", "problem", "value", "action", "annotations", "serious", "code", "level"]


class Notice(NamedTuple):
    code: Code
    source: str
    annotations: int
    fields: tuple[tuple[str, Field], ...]
    serious: bool

    @classmethod
    def of(cls, code: Code, source: str, annotations: int = 0, /, **fields: Field) -> "Notice":
        return cls(code, source, annotations, tuple(fields.items()), code.value.serious)

    @property
    def is_doubt(self) -> bool:
        return self.code.value.level is Level.DOUBT

    def worded(self) -> tuple[str, str, str]:
        """The problem, the value at fault, and what was done."""
        fields = {name: _Shown(v) for name, v in (("count", self.annotations), *self.fields)}
        wording = self.code.value
        return (
            wording.problem.format_map(fields),
            wording.value.format_map(fields),
            wording.action.format_map(fields),
        )

    def stored(self) -> dict[str, Any]:
        return self._asdict() | {"code": self.code.name, "fields": dict(self.fields)}

    @classmethod
    def restored(cls, stored: Mapping[str, Any] | list[Any]) -> "Notice":
        if isinstance(stored, list):
            source, problem, cell, action, count, serious = stored
            old = cls.of(
                Code.STORED_BY_0_2, source, count, problem=problem, cell=cell, action=action
            )
            return old._replace(serious=serious)
        fields = ((k, tuple(v) if isinstance(v, list) else v) for k, v in stored["fields"].items())
        return cls(**{**stored, "code": Code[stored["code"]], "fields": tuple(fields)})


class _Shown(NamedTuple):
    value: Field

    def __format__(self, spec: str) -> str:
        if isinstance(self.value, tuple):
            return some(self.value, int(spec or 5)) or "none"
        return f"{self.value} {spec}{'s' * (self.value != 1)}" if spec else str(self.value)

    def __repr__(self) -> str:
        return repr(self.value)


def totalled(notices: Iterable[Notice]) -> list[Notice]:
    """Those that differ only in their count, as one."""
    totals = Counter[Notice]()
    for notice in notices:
        totals[notice._replace(annotations=0)] += notice.annotations
    return [notice._replace(annotations=count) for notice, count in totals.items()]


def notice_table(notices: Iterable[Notice]) -> pd.DataFrame:
    return pd.DataFrame(list(notice_rows(notices)), columns=COLUMNS)


def notice_rows(notices: Iterable[Notice]) -> Iterator[tuple[Any, ...]]:
    for n in notices:
        yield (
            n.source,
            *n.worded(),
            n.annotations,
            n.serious,
            n.code.name.lower(),
            n.code.value.level.value,
        )


class Summary(NamedTuple):
    """The notices of one source and one kind of problem."""

    source: str
    problem: str
    action: str  # if it is the same for all, and otherwise each example has its own
    examples: str
    tally: str  # in words, since it may be of ids, items or annotations
    level: Level

    def line(self, *, with_action: bool = True) -> str:
        problem = self.problem + (f" ({self.action})" if with_action and self.action else "")
        line = ": ".join(filter(None, [self.source, problem, self.examples]))
        line += f" [{self.tally}]" if self.tally else ""
        return f"Doubt: {line}" if self.level is Level.DOUBT else line


def summarised(rows: Iterable[tuple[Any, ...]]) -> list[Summary]:
    """From rows with the `COLUMNS`, with the doubts first.

    It makes no DataFrame, since `Evaluator.score` comes here on every call.
    """
    grouped: dict[tuple[str, str, str], list[tuple[str, str, int]]] = {}
    for source, problem, value, action, annotations, _serious, code, _level in rows:
        grouped.setdefault((source, code, problem), []).append((value, action, annotations))
    found = []
    for (source, code, problem), own in grouped.items():
        wording, (values, actions, counts) = Code[code.upper()].value, zip(*own, strict=True)
        action = actions[0]
        if len(set(actions)) > 1:
            action, values = "", tuple(map(" ".join, zip(values, actions, strict=True)))
        tallies = [counting(len(own), wording.each)] if len(own) > 1 else []
        if total := sum(counts):
            tallies.append(counting(total, "annotation"))
        examples, tally = some(filter(None, values), 3, 400), ", in ".join(tallies)
        found.append(Summary(source, problem, action, examples, tally, wording.level))
    return sorted(found, key=lambda summary: summary.level is not Level.DOUBT)


def summaries(notices: Iterable[Notice], *, with_actions: bool = True) -> list[str]:
    """One line per source and kind of problem, with the doubts first."""
    return [one.line(with_action=with_actions) for one in summarised(notice_rows(notices))]


def announce(notices: Iterable[Notice]) -> None:
    """Each record has its `summary`, so that no handler need go by the wording."""
    for one in summarised(notice_rows(notices)):
        log.warning("%s", one.line(), extra={"summary": one})


def refuse(notices: list[Notice], *, serious: bool, doubts: bool) -> None:
    """Under `--strict` and `--doubts error`."""
    if serious and (lines := summaries((n for n in notices if n.serious), with_actions=False)):
        raise InputError("\n  ".join(["Correct these, or leave out --strict:", *lines]))
    if doubts and (lines := summaries(n for n in notices if n.is_doubt)):
        raise InputError("\n  ".join(["Settle these, or leave out --doubts error:", *lines]))
