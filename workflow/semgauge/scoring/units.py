"""The gold standard's items or documents, and which of them each of a system's is."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from semgauge.annotations.model import Annotations
from semgauge.annotations.raw import document_name
from semgauge.arrays import Ints
from semgauge.errors import InputError, some
from semgauge.io.columns import objects
from semgauge.notices import Notice


def _without_zeros(name: str) -> str:
    """A spreadsheet takes 001 for a number, and pandas may add .0."""
    return re.sub(r"^0*(\d+)(?:\.0)?$", r"\1", name)


# Each looser way to compare names, and what is said when it was needed.
_SPELLINGS: tuple[tuple[Callable[[str], str], str], ...] = (
    (lambda name: document_name(name).casefold(), ""),
    (_without_zeros, "names differ in leading zeros"),
)


class Units:
    """Sorted by name, so that the order of a file's rows never matters."""

    def __init__(self, gold: Annotations, *, whole_documents: bool) -> None:
        self._table, self.word = gold.units, "document" if gold.has_spans else "item"
        self._key = "document" if whole_documents and "document" in gold.units else "item"
        written = gold.units[self._key].tolist()
        self.names: NDArray[Any] = objects(sorted(written if self._key == "item" else set(written)))
        self._index = pd.Index(self.names, dtype=object)
        self.of_gold: Ints = self._index.get_indexer(pd.Index(written, dtype=object))
        self.groups: Ints = np.arange(len(self.names))
        if "group" in gold.units:
            groups = self.names.copy()
            groups[self.of_gold] = gold.units["group"].to_numpy()
            self.groups = pd.factorize(groups)[0]

    def align(
        self, source: str, system: Annotations, notices: list[Notice]
    ) -> tuple[Ints, NDArray[Any]]:
        """The number of each of the system's units, and the names of those that gold lacks."""
        names = self._comparable(source, system.units)
        numbers: Ints = self._index.get_indexer(pd.Index(names, dtype=object))
        for respell, problem in _SPELLINGS:
            if len(unknown := np.flatnonzero(numbers < 0)):
                known = self._respelt(respell)
                found = np.array([known.get(respell(name), -1) for name in names[unknown]])
                if problem:  # a system that has both 1 and 001 tells them apart
                    found[np.isin(found, numbers)] = -1
                numbers[unknown] = found
                notices += [
                    Notice(source, problem, names[n], f"mapped to {self.names[numbers[n]]}", 0)
                    for n in (unknown[found >= 0] if problem else [])
                ]
        if len(names) and (numbers < 0).all():
            raise InputError(
                f"{source} shares no {self.word} with the gold standard: it has "
                f"{some(sorted(names), 3)}, not {some(self.names, 3)}. Name them alike."
            )
        others, extra = pd.factorize(names[numbers < 0], sort=True)
        numbers[numbers < 0] = len(self.names) + others
        return numbers, extra

    def _respelt(self, respell: Callable[[str], str]) -> dict[str, int]:
        if respell not in self._by_spelling:
            keys = list(map(respell, self.names))
            uses = Counter(keys)
            self._by_spelling[respell] = {key: n for n, key in enumerate(keys) if uses[key] == 1}
        return self._by_spelling[respell]

    @cached_property
    def _by_spelling(self) -> dict[object, dict[str, int]]:
        return {}

    def _comparable(self, source: str, units: pd.DataFrame) -> NDArray[Any]:
        """The system's names for its units, where either side splits documents into sentences."""
        names: NDArray[Any] = units["item"].to_numpy()
        gold_is_split = "document" in self._table and self._key == "item"
        if "document" not in units:
            if (
                gold_is_split
                and not self._index.isin(names).any()
                and self._table["document"].isin(names).any()
            ):
                raise InputError(
                    f"{source} has whole documents, and the gold standard parts of them. Give "
                    "--level document, or --column item=HEADING with the documents' heading."
                )
            return names
        if not gold_is_split:
            by_document = self._key == "document" or not self._index.isin(units["part"]).any()
            return units["document"].to_numpy() if by_document else names
        own = dict(
            zip(
                zip(self._table["document"], self._table["part"], strict=True),
                self._table["item"],
                strict=True,
            )
        )
        keys = list(zip(units["document"], units["part"], strict=True))
        if own.keys().isdisjoint(keys):  # the two may name their documents differently
            return names
        return objects(own.get(key) or "/".join(key) for key in keys)
