"""The gold standard's items or documents, and which of them each of a system's is."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from semgauge.annotations.model import Annotations
from semgauge.annotations.names import SENTENCE_SIZE
from semgauge.annotations.raw import document_name
from semgauge.annotations.tags.alignment import Tagged, paired
from semgauge.arrays import Bools, Ints
from semgauge.errors import InputError
from semgauge.io.columns import objects
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice


def _without_zeros(name: str) -> str:
    """A spreadsheet takes 001 for a number, and pandas may add .0."""
    return re.sub(r"^0*(\d+)(?:\.0)?$", r"\1", _plain(name))


def _plain(name: str) -> str:
    return document_name(name).casefold()


class Units:
    """Sorted by name, so that the order of a file's rows never matters."""

    def __init__(
        self, table: pd.DataFrame, *, whole_documents: bool, owner: str = "the gold standard"
    ) -> None:
        """From the `units` of the annotations that others are brought to, who are its `owner`."""
        self._table, self._owner, self._whole_documents = table, owner, whole_documents
        self._key = "document" if whole_documents and "document" in table else "item"
        written = table[self._key].tolist()
        self.names: NDArray[Any] = objects(sorted(written if self._key == "item" else set(written)))
        self._index = pd.Index(self.names, dtype=object)
        self.of_table: Ints = self._index.get_indexer(pd.Index(written, dtype=object))
        self.group_names, self.groups = self.names, np.arange(len(self.names))
        if "group" in table:
            self.group_names = self.names.copy()
            self.group_names[self.of_table] = table["group"].to_numpy()
            self.groups = pd.factorize(self.group_names)[0]

    @classmethod
    def of_all(cls, files: Mapping[str, Annotations], *, whole_documents: bool) -> "Units":
        """Every unit of any file, under the name that the first to have it gives it."""
        # Sentences can be brought to their documents, but not documents to their sentences.
        (owner, first), *others = sorted(
            files.items(), key=lambda file: "document" in file[1].units
        )
        table = first.units
        if any("group" in one.units for one in files.values()):
            table = table.assign(group=table.get("group", table["item"]))
        units = cls(table, whole_documents=whole_documents, owner=owner)
        size = 0
        while size < len(table):  # a new name may make an earlier file's loose match ambiguous
            size = len(table)
            for source, one in others:
                numbers, names = units.align(source, one, [])
                items, is_new = one.units["item"], numbers >= len(units.names)
                # A file that has both a and A tells them apart.
                is_cased = items.str.casefold().duplicated(keep=False) & ~items.isin(table["item"])
                if is_new.any() or (is_cased.any() and not one.counts_tokens):
                    spelt = np.where(is_new, names[numbers], items)
                    new = one.units.assign(item=spelt, group=one.units.get("group", spelt))
                    new = new[is_new | is_cased].reindex(columns=table.columns)
                    table = pd.concat([table, new], ignore_index=True).drop_duplicates("item")
                    units = cls(table.astype(object), whole_documents=whole_documents, owner=owner)
        return units

    def align(
        self,
        source: str,
        system: Annotations,
        notices: list[Notice],
        *,
        may_stop_early: bool = False,
    ) -> tuple[Ints, NDArray[Any]]:
        """The number of each of the system's units; and our names, and then those that we lack.

        Token tags must cover every sentence. If the system `may_stop_early`, they may cover only
        the first few or, where it names its sentences, any of them.
        """
        has_tags = SENTENCE_SIZE in self._table
        if has_tags and system.counts_tokens:
            # Whatever a file of another kind has added to the table stands last.
            ours = Tagged(self._owner, self._table[self._table[SENTENCE_SIZE].notna()])
            theirs = Tagged(source, system.units)
            order = paired(ours, theirs, notices, may_stop_early=may_stop_early)
            return self.of_table[order], self.names
        if has_tags != system.counts_tokens and not self._whole_documents:
            tagged, other = (self._owner, source) if has_tags else (source, self._owner)
            raise InputError(
                f"Token tags were read from {tagged}, and none from {other}. Offsets that count "
                "tokens cannot be compared with those that count characters. Give both as tags, "
                "or compare each document's terms with --level document."
            )
        names = self._comparable(source, system.units)
        numbers: Ints = self._index.get_indexer(pd.Index(names, dtype=object))
        doubted = set[str]()
        for respell in (_plain, _without_zeros):
            if len(unknown := np.flatnonzero(numbers < 0)):
                known = self._respelt(respell)
                found = np.array([known.get(respell(name), -1) for name in names[unknown]])
                if respell is _without_zeros:
                    found[np.isin(found, numbers)] = -1  # a system with 1 and 001 tells them apart
                numbers[unknown] = found
                is_rival = self._are_rivals(names, numbers, unknown)
                numbers[unknown[is_rival]] = found[is_rival] = -1
                doubted.update(names[unknown[is_rival]])
                if respell is _without_zeros:
                    notices += [
                        Notice.of(Code.LEADING_ZEROS, source, item=item, known=self.names[number])
                        for item, number in zip(names[unknown], found, strict=True)
                        if number >= 0
                    ]
        if doubted:
            items, reason = tuple(sorted(doubted)), "they differ from others only in case or zeros"
            remedy = "spell them alike, or list each among the gold standard's items"
            notices.append(
                Notice.of(Code.ITEMS_KEPT_APART, source, reason=reason, items=items, remedy=remedy)
            )
        others, extra = pd.factorize(names[numbers < 0], sort=True)
        numbers[numbers < 0] = len(self.names) + others
        return numbers, np.concatenate([self.names, extra])

    def _are_rivals(self, names: NDArray[Any], numbers: Ints, respelt: Ints) -> Bools:
        """Which of the respelt names would become one with another that their file tells apart."""
        targets = numbers[respelt]
        spellings = defaultdict[int, set[str]](set)
        for n in np.flatnonzero(np.isin(numbers, targets[targets >= 0])).tolist():
            spellings[numbers[n]].add(document_name(names[n]))
        return np.fromiter(
            (
                len(spellings[target]) > 1
                and document_name(name) != document_name(self.names[target])
                for name, target in zip(names[respelt], targets.tolist(), strict=True)
            ),
            bool,
        )

    def _respelt(self, respell: Callable[[str], str]) -> dict[str, int]:
        if respell not in self._by_spelling:
            keys = list(map(respell, self.names))
            uses = Counter(keys)
            self._by_spelling[respell] = {key: n for n, key in enumerate(keys) if uses[key] == 1}
        return self._by_spelling[respell]

    @cached_property
    def _by_spelling(self) -> dict[object, dict[str, int]]:
        return {}

    def _in_namespaces(self, units: pd.DataFrame) -> NDArray[Any]:
        """P1 is UniProtKB:P1 if either side says so, and is never another database's P1."""

        def in_full(table: pd.DataFrame) -> list[str]:
            spaces = table.get("namespace", table["item"])
            pairs = zip(spaces, table["item"], strict=True)
            return [n if n == s or n.startswith(f"{s}:") else f"{s}:{n}" for s, n in pairs]

        ours = dict(zip(in_full(self._table), self._table["item"], strict=True))
        is_stated = "namespace" in units and "namespace" in self._table
        pairs = zip(in_full(units), units["item"], strict=True)
        return objects(ours.get(full) or (full if is_stated else own) for full, own in pairs)

    def _comparable(self, source: str, units: pd.DataFrame) -> NDArray[Any]:
        """The system's names for its units, where either side splits documents into sentences."""
        names: NDArray[Any] = units["item"].to_numpy()
        if "namespace" in units or "namespace" in self._table:
            return self._in_namespaces(units)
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
