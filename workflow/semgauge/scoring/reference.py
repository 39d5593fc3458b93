"""The gold standard under a settled protocol, and each system brought to it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from semgauge.annotations.model import Annotations
from semgauge.arrays import Bools
from semgauge.errors import InputError, some
from semgauge.io.columns import counted, objects, where
from semgauge.notices.codes import OPTIONS, Code
from semgauge.notices.notice import Notice, summaries
from semgauge.protocol.settled import GOLD
from semgauge.scoring.account import Account
from semgauge.scoring.alike import repaired_alike
from semgauge.scoring.baselines import Baseline, Baselines
from semgauge.scoring.branches import Branches, branches_for
from semgauge.scoring.cafa import Cafa
from semgauge.scoring.cell_values import values_in
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.item_list import are_among
from semgauge.scoring.offset_doubts import offsets_against_gold
from semgauge.scoring.resolve import Resolver
from semgauge.scoring.side import Comparison, Side
from semgauge.scoring.units import Units


class Reference:
    def __init__(
        self,
        resolver: Resolver,
        gold: Annotations,
        weights: Mapping[str, float] | None,
        listed: Sequence[str] | None,
    ) -> None:
        """`listed` has the items that alone count, if they were given."""
        self._weights, self._listed = weights, listed
        self.resolver, self.annotations, self.protocol = resolver, gold, resolver.protocol
        self.units = Units(gold.units, whole_documents=self.protocol.asked.level == "document")
        self._placed = resolver.placed(GOLD, gold, self.units.of_table, self.units.names)
        self.gold, self._emptied, self.notices, self._written = resolver.resolve(
            self._placed, self.units.names, is_gold=True
        )
        self._word = "document" if gold.has_spans else "item"
        self._counted = self._units_that_count()
        self.gold = _of_listed(GOLD, self.gold, self._counted, self.notices)
        self._types = _types_in(gold, self.gold)
        self._require_terms()

    def comparison(
        self, name: str, system: Annotations, resolver: Resolver, *, so_far: bool = False
    ) -> tuple[Comparison, list[Notice]]:
        """`resolver` is a fork of ours."""
        asked, known, notices = self.protocol.asked, len(self.units.names), list[Notice]()
        is_partial = so_far or asked.items == "predicted"
        numbers, names = self.units.align(name, system, notices, may_stop_early=is_partial)
        if len(numbers) and (numbers >= known).all():
            raise InputError(
                f"{name} shares no {self._word} with the gold standard: it has "
                f"{some(names[known:], 3)}, not {some(names[:known], 3)}. Name them alike, "
                "or choose their column with --column NAME:item=HEADING."
            )
        files = [self._placed, resolver.placed(name, system, numbers, names)]
        truth, placed = repaired_alike(files, self.protocol)
        gold, of_gold = self.gold, self._written
        if truth is not self._placed:  # for this system alone, so that it changes no other's score
            gold, _, _, of_gold = resolver.resolve(truth, self.units.names, is_gold=True)
            notices += [notice for notice in truth.notices if notice not in self.notices]
        side, emptied, own, written = resolver.resolve(placed, names)
        if self._listed is not None:
            is_listed = np.append(self._counted, are_among(names[known:].tolist(), self._listed))
            if "document" in system.units:
                within = numbers[are_among(system.units["document"].tolist(), self._listed)]
                is_listed[within[within >= known]] = True
            gold, side = gold[is_listed[gold.units]], _of_listed(name, side, is_listed, own)
        covered = np.bincount(numbers, minlength=known)[:known] > 0
        notices += own + self._unshared_units(name, side, names, covered)
        notices += self._unpredicted_types(name, system, side)
        notices += self._idle_units(name, side, emptied[:known])

        scored = self._counted
        if not asked.counts_missing_units:
            gold, scored = gold[covered[gold.units]], covered & scored
        if len(names) > known and not asked.counts_extra_units:
            side = side[side.units < known]
        # A unit that gold lacks and that holds nothing is no unit.
        used, renumbered = np.unique(side.units[side.units >= known], return_inverse=True)
        side.units[side.units >= known] = known + renumbered
        if self.protocol.by_span and asked.checks_offsets:
            said = {notice.fields for notice in notices}
            doubts = offsets_against_gold(truth, gold, placed, side)
            notices += [doubt for doubt in doubts if doubt.fields not in said]
        groups = self.units.groups
        comparison = Comparison(
            gold,
            side,
            np.concatenate([names[:known], names[used]]),
            np.append(groups, groups.max() + 1 + np.arange(len(used))),
            np.arange(known + len(used)) < known,
            np.append(scored, np.ones(len(used), dtype=bool)),
            covered,
            of_gold + written,
        )
        return comparison, notices

    def accounts(
        self, comparison: Comparison, codebook: Codebook, metric: str, *, with_intervals: bool
    ) -> list[Account]:
        """One, unless the protocol scores each namespace apart."""
        whole = Account(
            comparison, codebook, codebook.metric(metric), self.protocol, with_intervals
        )
        return self._cafa.accounts(whole) if self.protocol.asked.propagate else [whole]

    def baselines(self, account: Account, metric: str) -> list[Baseline]:
        if account.namespace is not None:
            return self._cafa.baselines(account)
        return self._baselines.of(account, metric)

    @cached_property
    def branches(self) -> Branches:
        return branches_for(self.resolver.codebook, self.protocol.asked, self.gold.terms)

    @cached_property
    def _cafa(self) -> Cafa:
        return Cafa(self.resolver.codebook.ontology, self.gold, self.protocol, self._weights)

    @cached_property
    def _baselines(self) -> Baselines:
        return Baselines(self.gold, len(self.units.names), self.protocol)

    def _units_that_count(self) -> Bools:
        """A list may name the documents of which the units are parts."""
        counted, table = np.ones(len(self.units.names), dtype=bool), self.annotations.units
        if self._listed is None:
            return counted
        names = [table[key].tolist() for key in ("item", "document") if key in table]
        counted[:] = False
        for own in names:
            counted[self.units.of_table[are_among(own, self._listed)]] = True
        if not counted.any():
            raise InputError(
                f"--items lists none of the gold standard's, such as {some(self.units.names, 3)}."
            )
        is_known = are_among(self._listed, [name for own in names for name in own])
        if absent := tuple(objects(self._listed)[~is_known]):
            notice = Notice.of(Code.LISTED_NOT_IN_GOLD, OPTIONS, number=len(absent), cells=absent)
            self.notices.append(notice)
        return counted

    def _require_terms(self) -> None:
        asked, screen = self.protocol.asked, self.resolver.screen
        terms = self.resolver.codebook.alternatives.members(self.gold.terms)[1]
        known = self.resolver.codebook.ontology.terms
        if (terms < len(known)).any() or ((asked.ignore_terms or asked.statements) and len(terms)):
            return
        filtered = (n for n in self.notices if n.code in (Code.FILTERED_OUT, Code.NEGATED_LEFT_OUT))
        if left_out := summaries(filtered):
            raise InputError(f"No annotation of the ontology is left. {' '.join(left_out)}")
        written = map(screen.term, filter(None, counted(self.annotations.rows["term"])))
        raise InputError(
            f"No annotation of the gold standard ({some(written, 3)}) is a term of the "
            f"ontology ({some(known, 3)}). Check the ontology and the column."
        )

    def _unshared_units(
        self, name: str, side: Side, names: NDArray[Any], covered: Bools
    ) -> list[Notice]:
        asked = self.protocol.asked
        missing = "counts against recall" if asked.counts_missing_units else "left out of recall"
        extra = "counts against precision" if asked.counts_extra_units else "dropped"
        left_out = self.gold.units[~covered[self.gold.units]]
        others = side.units[side.units >= len(covered)]
        notices = []
        for code, outcome, is_unasked, units in (
            (Code.ITEM_LEFT_OUT, missing, asked.items != "predicted", left_out),
            (Code.ITEM_NOT_IN_GOLD, extra, asked.items != "gold", others),
        ):
            for unit, count in Counter(units.tolist()).items():
                found = Notice.of(
                    code, name, count, unit=self._word, item=names[unit], outcome=outcome
                )
                notices.append(found._replace(serious=is_unasked))
        return notices

    def _unpredicted_types(self, name: str, system: Annotations, side: Side) -> list[Notice]:
        if system.counts_tokens and self.resolver.codebook.is_complete:
            return []  # its types are only its terms again
        own = {kind.casefold() for kind in _types_in(system, side)}
        absent = {kind: n for kind, n in self._types.items() if own and kind.casefold() not in own}
        # With no type in common, the two only have different names for them.
        serious = len(absent) < len(self._types)
        return [
            Notice.of(Code.TYPE_NEVER_PREDICTED, name, count, type=kind)._replace(serious=serious)
            for kind, count in absent.items()
        ]

    def _idle_units(self, name: str, side: Side, emptied: Bools) -> list[Notice]:
        if self.protocol.average != "macro_pr":
            return []
        filled = np.union1d(self.gold.units, side.units)
        idle = self.units.names[
            np.setdiff1d(np.flatnonzero((self._emptied | emptied) & self._counted), filled)
        ]
        notice = Notice.of(Code.EMPTIED_ITEMS_EARN, name, number=len(idle), items=tuple(idle))
        return [notice] if len(idle) else []


def _of_listed(source: str, side: Side, is_listed: Bools, notices: list[Notice]) -> Side:
    if not (count := int(np.count_nonzero(~is_listed[side.units]))):
        return side
    notices.append(Notice.of(Code.FILTERED_OUT, source, count, reason="not among --items"))
    return side[is_listed[side.units]]


def _types_in(annotations: Annotations, side: Side) -> dict[str, int]:
    if "type" not in annotations.rows:
        return {}
    types: pd.Categorical = annotations.rows["type"].array[side.rows]
    found = Counter[str]()
    for cell, count in counted(types[where(types)]).items():
        found.update(dict.fromkeys(values_in(cell, are_types=True), count))
    return found
