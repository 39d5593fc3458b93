"""Annotations as named sets of live terms, with ids and filters as in `evaluate`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from semgauge.annotations.model import Annotations
from semgauge.annotations.roles.choices import Choices
from semgauge.arrays import Bools, Ints
from semgauge.errors import InputError, some
from semgauge.io.columns import counted
from semgauge.io.progress import stage
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.ontology.ids import prefix_of
from semgauge.protocol.settled import settle
from semgauge.retrieval.term_sets import TermSets, sizes_of, term_sets
from semgauge.scoring.setup import Setup
from semgauge.scoring.side import Side
from semgauge.scoring.units import Units

_SAMPLE = 200


@dataclass(frozen=True, eq=False)
class Collection:
    """Some or all of one file's items, in the order of their names."""

    source: str
    sets: TermSets
    units: Units  # all of the file's
    kept: Ints  # the unit of each row of `sets`
    live: int  # how many of its columns are terms; any others are unknown ids

    def __len__(self) -> int:
        return len(self.kept)

    @property
    def names(self) -> NDArray[Any]:
        return self.units.names[self.kept]

    def only(self, rows: Bools) -> "Collection":
        return replace(self, sets=self.sets[rows], kept=self.kept[rows])

    def rows_of(self, names: Iterable[str], source: str, notices: list[Notice]) -> Ints:
        """Each name's row, or -1. Names are matched as a system's items are with gold's."""
        codes, distinct = pd.factorize(pd.Series(names, dtype=object))
        listing = Annotations(pd.DataFrame(), pd.DataFrame({"item": distinct}, dtype=object))
        units, _ = self.units.align(source, listing, notices)
        rows: Ints = pd.Index(self.kept).get_indexer(units)[codes]
        return rows

    def with_prefix(self, prefixes: Sequence[str], notices: list[Notice]) -> "Collection":
        """All of it, if no prefix is given."""
        if not prefixes:
            return self
        names = pd.Series(self.names).str.casefold()
        for prefix in prefixes:
            if not names.str.startswith(prefix.casefold()).any():
                raise InputError(
                    f"{self.source}: no item's name begins with {prefix!r}. They are "
                    f"{some(self.names, 3)}."
                )
        fits = names.str.startswith(tuple(map(str.casefold, prefixes))).to_numpy()
        if not fits.all():
            others = int(np.sum(~fits))
            notices.append(
                Notice.of(Code.OTHER_PREFIX, self.source, number=others, wanted=tuple(prefixes))
            )
        return self.only(fits)

    def filled(self, notices: list[Notice]) -> "Collection":
        """Without the items that have no live term."""
        has_terms = sizes_of(self.sets[:, : self.live]) > 0
        if not has_terms.any():
            raise InputError(
                f"{self.source}: no item has an affirmed term of the ontology. Check the ontology "
                "and the filters; `semgauge inspect` shows how the file is read."
            )
        if empty := tuple(self.names[~has_terms]):
            notices.append(
                Notice.of(Code.NO_LIVE_TERM, self.source, number=len(empty), items=empty)
            )
        return self.only(has_terms)


class Collections:
    """Files under one protocol, whose items need have nothing in common."""

    @stage("looking up the terms")
    def __init__(self, setup: Setup, files: Mapping[str, Annotations]) -> None:
        protocol, self.notices = settle(setup.asked, files)
        self.resolver = setup.resolver(setup.codebook(files.values()), protocol, {})
        self.context = self.resolver.codebook.context
        uncut, units = dict[str, Side](), dict[str, Units]()
        # Spans never count here, but a document's sentences are united only on request.
        whole_documents = setup.request.chosen.get("level") == "document"
        for name, own in files.items():
            if "run" in own.rows and len(counted(own.rows["run"])) > 1:
                raise InputError(
                    f"{name} has several runs, which only `evaluate` averages. Name no column of "
                    "runs, and choose one with --where."
                )
            units[name] = items = Units(own.units, whole_documents=whole_documents, owner=name)
            file = self.resolver.placed(name, own, items.of_table, items.names)
            uncut[name], _, said, _ = self.resolver.resolve(file, items.names)
            self.notices += [
                Notice.of(Code.SCORES_UNUSED, name) if notice.code is Code.NO_CUT_GIVEN else notice
                for notice in said
            ]
        self._by_name: dict[str, Collection] = {}
        for name, items in units.items():
            side, count = uncut[name].above(setup.asked.threshold), len(items.names)
            if cut := len(uncut[name]) - len(side):
                reason = f"the score is below {setup.asked.threshold}"
                self.notices.append(Notice.of(Code.FILTERED_OUT, name, cut, reason=reason))
            sets = term_sets(side.units, side.terms, (count, len(self.resolver.codebook)))
            self._by_name[name] = Collection(name, sets, items, np.arange(count), self.context.size)
            self.notices += self._terms_as_items(self._by_name[name], setup.choices.for_file(name))
        self.facts = setup.facts(self.resolver, list(files.values()), uncut)
        self.notices += [*self.facts.ontology.notices, *setup.option_notices(self.facts, ())]

    def _terms_as_items(self, own: Collection, choices: Choices) -> list[Notice]:
        """With no header, the first id of a line of ids passes for its item."""
        ontology = self.context.ontology
        kinds = {prefix_of(ontology.terms[t]) for t in own.sets.indices[:_SAMPLE] if t < own.live}
        names = own.names[:_SAMPLE]
        items = tuple(n for n in names if prefix_of(n) in kinds and n in ontology.positions)
        if "item" in choices.named or choices.layout or 2 * len(items) <= len(names):
            return []
        return [Notice.of(Code.ITEMS_ARE_TERMS, own.source, items=items, flag=choices.flag)]

    def __getitem__(self, name: str) -> Collection:
        return self._by_name[name]
