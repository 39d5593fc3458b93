"""What needed a decision on the way to a score, kept for the tables and said on the log."""

import logging
from collections.abc import Iterable
from typing import NamedTuple

from semgauge.errors import InputError, some

log = logging.getLogger(__name__)


class Notice(NamedTuple):
    source: str
    problem: str
    value: str  # an id, item, heading or line
    action: str
    annotations: int
    serious: bool = False  # it may mean a wrong score, so --strict refuses it


def summaries(notices: Iterable[Notice], *, with_actions: bool = True) -> list[str]:
    """One line per source and kind of problem."""
    grouped: dict[tuple[str, str], list[Notice]] = {}
    for notice in notices:
        grouped.setdefault((notice.source, notice.problem), []).append(notice)
    lines = []
    for (source, problem), found in grouped.items():
        mapped = found[0].action.startswith("mapped") or len({n.action for n in found}) > 1
        listed = some((f"{n.value} {n.action}" if mapped else n.value for n in found), 3, 240)
        outcome = f" ({found[0].action})" if with_actions and found[0].action and not mapped else ""
        total = sum(notice.annotations for notice in found)
        counts = [f"{len(found):,} found"] * (len(found) > 1)
        counts += [f"{total:,} annotation{'s' * (total > 1)}"] * (total > 0)
        counted = f" [{', in '.join(counts)}]" * bool(counts)
        lines.append(f"{source}: {problem}{outcome}{': ' * bool(listed)}{listed}{counted}")
    return lines


def announce(notices: Iterable[Notice]) -> None:
    for line in summaries(notices):
        log.warning("%s", line)


def refuse_serious(notices: Iterable[Notice]) -> None:
    if lines := summaries((notice for notice in notices if notice.serious), with_actions=False):
        raise InputError("\n  ".join(["Correct these, or evaluate without --strict:", *lines]))
