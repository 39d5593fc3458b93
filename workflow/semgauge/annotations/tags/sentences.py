"""Which sentence each token is in, and the table of a source's sentences."""

from collections.abc import Sequence
from functools import cached_property
from itertools import islice, pairwise

import numpy as np
import pandas as pd

from semgauge.annotations.names import SENTENCE_IS_NAMED, SENTENCE_SIZE, SENTENCE_TOKENS
from semgauge.annotations.raw import RawTable
from semgauge.annotations.roles.assignment import Assignment
from semgauge.annotations.tags.tokens import BLOCK, CHAPTER, FILLER, KEY
from semgauge.arrays import Bools, Ints
from semgauge.errors import InputError
from semgauge.io.columns import objects, recode, texts, where

VERSIONS = ("run", "annotator")  # under each of these, the same sentences stand again


class Sentences:
    """Each run's or annotator's sentence counts apart here, and they share a name."""

    def __init__(self, assignment: Assignment) -> None:
        self._assignment, self._raw = assignment, assignment.raw
        self._version = _combined(self._raw, [self._cells(role) for role in VERSIONS])
        # The table's rows, with each version's together. Every other array goes by this order.
        self.order: Ints = np.argsort(self._version, kind="stable")
        self._key = self._raw.roles.get(KEY, self._cells("item"))
        if self._key is not None:
            self._key = _filled_down(self._key)
        has_key = self._key is not None and self._raw.row_word != "sentence"
        marks = [self._key, self._cells("document"), self._raw.roles["file"]]
        marks += [] if has_key else [self._raw.roles.get(BLOCK)]
        self.opens: Bools = self._changes(marks)
        self.firsts: Ints = np.flatnonzero(self.opens)
        self.of_token: Ints = np.cumsum(self.opens) - 1

    def _cells(self, role: str) -> pd.Categorical | None:
        column = self._assignment.of(role)
        return column.cells if column else None

    def _changes(self, marks: Sequence[pd.Categorical | None]) -> Bools:
        changes: Bools = np.diff(self._version[self.order], prepend=-1) != 0
        for cells in marks:
            if cells is not None:
                changes[1:] |= np.diff(cells.codes[self.order]) != 0
        return changes

    def _of_each(self, cells: pd.Categorical) -> pd.Series:
        return pd.Series(texts(cells[self.order[self.firsts]]), dtype=object)

    @cached_property
    def tokens(self) -> list[str] | None:
        cells = self._cells("text")
        if cells is None:
            return None
        tokens: list[str] = texts(recode(cells, lambda t: t.replace("\t", " ")))[
            self.order
        ].tolist()
        return tokens

    @cached_property
    def table(self) -> pd.DataFrame:
        """A row for each, with the columns of `Annotations.units`."""
        is_token = ~where(self._raw.role(FILLER), "1".__eq__)[self.order]
        sizes = np.bincount(self.of_token[is_token], minlength=len(self.firsts))
        table = self._names().assign(**{SENTENCE_SIZE: sizes})
        if (tokens := self.tokens) is not None:
            bounds = zip(self.firsts.tolist(), sizes.tolist(), strict=True)
            table[SENTENCE_TOKENS] = objects("\t".join(tokens[a : a + n]) for a, n in bounds)
        if (groups := self._cells("group")) is not None:
            table["group"] = self._of_each(groups)
        elif "document" in table and not self._assignment.choices.is_off("group"):
            table["group"] = table["document"]
        self._require_one_each(table)
        return table

    def _names(self) -> pd.DataFrame:
        """A sentence with no name has its number from 1, in its file or its named document."""
        version = pd.Series(self._version[self.order[self.firsts]])
        documents = self._documents(version)
        item = self._assignment.of("item")
        # A sentence's text parts it from the next, and is no name: it may be private, or repeat.
        is_named = self._key is not None and not ((item and item.is_prose) or self._is_text())
        if self._key is not None and is_named:
            parts = self._of_each(self._key)
        else:
            within = [version] if documents is None else [version, documents]
            parts = (version.groupby(within).cumcount() + 1).astype(str).astype(object)
        if documents is None:
            chapters = self._chapters(version)
            names = pd.DataFrame({"item": parts, SENTENCE_IS_NAMED: is_named})
            return names if chapters is None else names.assign(document=chapters, part=parts)
        is_enough = is_named and not pd.DataFrame({"v": version, "p": parts}).duplicated().any()
        items = parts if is_enough else documents + "/" + parts
        names = pd.DataFrame({"item": items, SENTENCE_IS_NAMED: True})
        return names.assign(document=documents, part=parts)

    def _is_text(self) -> bool:
        """Whether the key spells out its tokens, as it may in a few words or with no spaces."""
        if self._key is None or (tokens := self.tokens) is None:
            return False
        bounds = pairwise([*self.firsts.tolist(), len(tokens)])
        pairs = zip(self._of_each(self._key), bounds, strict=True)
        spelt = ["".join(key.split()) == "".join(tokens[a:b]) for key, (a, b) in islice(pairs, 200)]
        return 2 * sum(spelt) > len(spelt)

    def _documents(self, version: pd.Series) -> pd.Series | None:
        if (cells := self._cells("document")) is not None:
            return self._of_each(cells)
        files = self._of_each(self._assignment.file.cells)
        return files if files.groupby(version).nunique().max() > 1 else None

    def _chapters(self, version: pd.Series) -> pd.Series | None:
        opens = pd.Series(self._changes([self._raw.roles.get(CHAPTER)])[self.firsts])
        numbers = opens.groupby(version).cumsum()
        if numbers.max() == 1 or self._assignment.choices.is_off("document"):
            return None
        return ("document " + numbers.astype(str)).astype(object)

    def _require_one_each(self, table: pd.DataFrame) -> None:
        rows, flag = self.order[self.firsts], self._assignment.choices.flag
        again = table[["item"]].assign(version=self._version[rows]).duplicated()
        for n in np.flatnonzero(again)[:1]:
            raise InputError(
                f"{self._raw.place(rows[n])}: sentence {table['item'][n]} stands a second time. "
                f"Keep its tokens together, or name what tells the two apart with {flag}document="
                f"HEADING or {flag}run=HEADING."
            )
        first_sizes = table.groupby("item")[SENTENCE_SIZE].transform("first")
        for n in np.flatnonzero(table[SENTENCE_SIZE] != first_sizes)[:1]:
            raise InputError(
                f"{self._raw.place(rows[n])}: sentence {table['item'][n]} has "
                f"{table[SENTENCE_SIZE][n]} tags, and {first_sizes[n]} in another run or "
                "annotator's rows. Give each token one tag."
            )


def _combined(raw: RawTable, columns: Sequence[pd.Categorical | None]) -> Ints:
    codes = np.zeros(len(raw.lines), dtype=np.int64)
    for cells in columns:
        if cells is not None:
            codes = codes * len(cells.categories) + cells.codes
    return codes


def _filled_down(cells: pd.Categorical) -> pd.Categorical:
    """A sentence's name may stand only beside its first token."""
    return cells[np.maximum.accumulate(np.where(where(cells), np.arange(len(cells)), 0))]
