"""What `evaluate` and `agree` give back. Every table leaves through here, and so is screened."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, ClassVar

import pandas as pd

from semgauge.io.styles import styled
from semgauge.notices.notice import Notice, notice_table, summaries
from semgauge.privacy import Screen
from semgauge.protocol.request import Request
from semgauge.protocol.tables import EVALUATION_TABLES, Table, wanted
from semgauge.scoring.headings import heading_if_ours


class Result:
    _TABLES: ClassVar[Sequence[Table]]

    def __init__(
        self,
        tabulation: object,
        notices: list[Notice],
        request: Request,
        screen: Screen,
        provenance: Callable[[], dict[str, Any]],
    ) -> None:
        """`tabulation` has each table but the notices as an attribute."""
        self._tabulation, self._screen, self._provenance = tabulation, screen, provenance
        self._notices, self._format = screen.notices(notices), request.display.format
        self._saved = [table.name for table in wanted(self._TABLES, request.asked)]

    def __getattr__(self, attribute: str) -> pd.DataFrame:
        """A table is made on first use."""
        for table in self._TABLES:
            if attribute == (table.attribute or table.name):
                made = self._screen.table(getattr(self._tabulation, table.name))
                return vars(self).setdefault(attribute, made)
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {attribute!r}")

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *(table.attribute or table.name for table in self._TABLES)]

    def __getstate__(self) -> dict[str, Any]:
        """The finished tables, and not the ontology and the annotations that they came from."""
        names = ["provenance", *(table.attribute or table.name for table in self._TABLES)]
        return {name: getattr(self, name) for name in (*names, "_notices", "_format", "_saved")}

    @cached_property
    def notices(self) -> pd.DataFrame:
        return notice_table(self._notices)

    @cached_property
    def provenance(self) -> dict[str, Any]:
        """Versions, each input's name and checksum, the ontology's release, and the protocol."""
        return self._provenance()

    def tables(self) -> dict[str, pd.DataFrame]:
        """By name, those that `--output` saves."""
        saved = (table for table in self._TABLES if table.name in self._saved)
        made = ((table, getattr(self, table.attribute or table.name)) for table in saved)
        return {table.name: frame for table, frame in made if len(frame) or not table.if_filled}

    def format(self, style: str | None = None) -> str:
        """The main table as tsv, text, markdown, latex or json."""
        return self._styled(getattr(self, self._TABLES[0].name), style or self._format)

    def _styled(self, table: pd.DataFrame, style: str) -> str:
        doubts = summaries(n for n in self._notices if n.is_doubt)
        return styled(table, style, doubts, heading_if_ours)

    def __str__(self) -> str:
        return self.format()


class Evaluation(Result):
    """The tables of an evaluation, as DataFrames; docs/formats.md lists them and their columns."""

    _TABLES = EVALUATION_TABLES
