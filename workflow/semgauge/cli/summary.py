"""What a person is told under a result: doubts, caveats, findings, other notices, and files."""

import logging
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass, field

from semgauge.io.terminal import one_line
from semgauge.notices.codes import OPTIONS, Level

_OF_FEW_ITEMS = "semgauge.inference.estimate"  # whose warning a result's caveats also give
_FEW_NOTICES = 2  # which take little more room than their count would


def is_doubt(record: logging.LogRecord) -> bool:
    return hasattr(record, "summary") and record.summary.level is Level.DOUBT


def is_minor(record: logging.LogRecord) -> bool:
    """A notice that need not be shown. The caveats sum up the findings, and a notice that is about
    the options, or names one, is for action.
    """
    if (notice := getattr(record, "summary", None)) is None or is_doubt(record):
        return False
    return notice.level is Level.FINDING or not (notice.source == OPTIONS or " --" in notice.action)


@dataclass
class Summary:
    """The log gives the warnings, and the command the rest."""

    warnings: list[logging.LogRecord] = field(default_factory=list)
    caveats: Sequence[str] | None = None  # if the result has none, the findings stand in full
    findings: Sequence[str] = ()
    written: list[str] = field(default_factory=list)
    notices_file: str | None = None

    def doubts(self) -> list[str]:
        return [record.getMessage() for record in self.warnings if is_doubt(record)]

    def cautions(self) -> list[str]:
        logged = [
            record.getMessage().rstrip(".") + "."
            for record in self.warnings
            if not (is_doubt(record) or is_minor(record))
            and not (self.caveats and record.name == _OF_FEW_ITEMS)
        ]
        lines = [f"- {line}" for line in dict.fromkeys([*(self.caveats or ()), *logged])]
        return ["Bear in mind:", *lines] if lines else []

    def other_notices(self, where: str) -> list[str]:
        """`where` says how to see them."""
        lines = [record.getMessage() for record in self.warnings if is_minor(record)]
        has_findings = any(
            is_minor(r) and vars(r)["summary"].level is Level.FINDING for r in self.warnings
        )
        if len(lines) <= _FEW_NOTICES or (has_findings and self.caveats is None):
            return lines
        saved = f"; {self.notices_file} has each case" if self.notices_file else ""
        return [f"There are {len(lines)} other notices. {where}{saved}."]

    def files(self) -> list[str]:
        return [f"Wrote {what}" for what in self.written]


def filled(paragraphs: Sequence[Sequence[str]], width: int) -> str:
    """Paths and ids stay whole, to be copied."""
    wrapper = textwrap.TextWrapper(
        width, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(
        "".join(f"{wrapper.fill(one_line(line))}\n" for line in lines)
        for lines in paragraphs
        if lines
    )
