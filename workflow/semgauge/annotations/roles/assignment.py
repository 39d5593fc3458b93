"""One table's roles as they are being settled, each with its reason."""

import re
from collections.abc import Iterator, Sequence
from fnmatch import filter as fnfilter
from functools import cached_property
from pathlib import PurePosixPath

import numpy as np

from semgauge.annotations.layout import FILE, FOLDER, RECORD
from semgauge.annotations.raw import RawTable, stem_of
from semgauge.annotations.roles.choices import Choices, matching
from semgauge.annotations.roles.column import SAMPLE, Column
from semgauge.annotations.roles.evidence import Evidence, spread
from semgauge.arrays import Ints
from semgauge.io.columns import coded, recode
from semgauge.notices.codes import Code
from semgauge.notices.notice import Field, Notice

BY_USER, BY_LAYOUT, BY_FORMAT = "you named it", "the layout says so", "the format says so"
BY_HEADING = "its heading says so"
TEMPLATE_PART = re.compile(r"\{([^{}]+)\}")


class Assignment:
    def __init__(
        self, raw: RawTable, choices: Choices, evidence: Evidence, *, in_folder: bool, is_file: bool
    ) -> None:
        self.is_file = is_file
        self.raw, self.choices, self.evidence, self.in_folder = raw, choices, evidence, in_folder
        self.columns = {h: Column(h, cells, evidence) for h, cells in raw.columns.items()}
        # A row takes the first of a role's columns that is filled.
        self.roles: dict[str, tuple[str, ...]] = {}
        self.reasons: dict[str, str] = {}
        self.more_terms: list[str] = []
        self.ignored: set[str] = set()
        self.notices: list[Notice] = []
        self.doubted: set[str] = set()

    def column(self, heading: str) -> Column:
        if heading in (FILE, FOLDER):
            return self.file if heading == FILE else self._folder
        return self.columns.get(heading) or self._beside[heading]

    @cached_property
    def _beside(self) -> dict[str, Column]:
        """What a row has that is in no column: its place, and a reader's own fields."""
        raw = self.raw
        numbers, codes = np.unique(raw.lines, return_inverse=True)
        found = {
            RECORD: coded(codes, map(str, numbers.tolist())),
            **{f"({role})": cells for role, cells in raw.roles.items() if role != "file"},
        }
        return {name: Column(name, cells, self.evidence) for name, cells in found.items()}

    @cached_property
    def file(self) -> Column:
        return Column(FILE, recode(self.raw.role("file"), stem_of), self.evidence)

    @cached_property
    def _folder(self) -> Column:
        names = recode(self.raw.role("file"), lambda name: stem_of(PurePosixPath(name).parent.name))
        return Column(FOLDER, names, self.evidence)

    def of(self, role: str) -> Column | None:
        """The role's column, if it has just one and that is no template."""
        headings = self.roles.get(role, ())
        is_plain = len(headings) == 1 and not TEMPLATE_PART.search(headings[0])
        if is_plain or (headings and headings[0] in self.columns):
            return self.column(headings[0])
        return None

    def take(self, role: str, headings: str | Sequence[str], reason: str) -> None:
        self.roles[role] = (headings,) if isinstance(headings, str) else tuple(headings)
        self.reasons[role] = reason

    def is_open(self, role: str) -> bool:
        return role not in self.roles and not self.choices.is_off(role)

    def is_settled(self, role: str) -> bool:
        """By the user or a layout, so that a column that might have had the role is no doubt."""
        return self.choices.is_off(role) or self.reasons.get(role) in (BY_USER, BY_LAYOUT)

    @property
    def has_spans(self) -> bool:
        return "start" in self.roles or "spans" in self.roles

    def used(self) -> Iterator[str]:
        for heading in (h for headings in self.roles.values() for h in headings):
            yield from TEMPLATE_PART.findall(heading) if heading not in self.columns else [heading]
        yield from self.more_terms

    def free(self) -> list[Column]:
        taken = {*self.used(), *self.ignored, *self.raw.spare}
        return [column for heading, column in self.columns.items() if heading not in taken]

    def ignore(self, names: Sequence[str]) -> None:
        headings = list(self.columns)
        for name in names:
            is_pattern = "*" in name and name not in headings
            self.ignored.update(
                fnfilter(headings, name) if is_pattern else matching(name, headings)
            )

    @cached_property
    def sample(self) -> Ints:
        """Rows from all over the table that have a term, if any do."""
        term = self.of("term")
        if term and term.values:
            return spread(np.flatnonzero(term.filled), SAMPLE)
        return spread(np.arange(len(self.raw.lines)), SAMPLE)

    def doubt(self, code: Code, column: Column, *, serious: bool = False, **fields: Field) -> None:
        """One for a column at most."""
        if column.heading in self.doubted:
            return
        self.doubted.add(column.heading)
        number = [*self.columns, column.heading].index(column.heading) + 1
        fields |= {"heading": column.heading, "number": number, "flag": self.choices.flag}
        self.notices.append(Notice.of(code, "", **fields)._replace(serious=serious))
