"""A gold standard that is ready for any systems, and that no system changes."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from semgauge.annotations.model import Annotations
from semgauge.annotations.read import Source
from semgauge.arrays import Bools, Ints
from semgauge.errors import InputError, some
from semgauge.io.progress import stage
from semgauge.notices.codes import OPTIONS, Code
from semgauge.notices.notice import Notice, announce
from semgauge.protocol.applied import Facts
from semgauge.protocol.settled import GOLD, Protocol, settle
from semgauge.scoring.account import Account
from semgauge.scoring.codebook import Codebook
from semgauge.scoring.gaps import gaps
from semgauge.scoring.part_keys import check_breakdowns
from semgauge.scoring.reference import Reference
from semgauge.scoring.run_notices import (
    doubts_of_gold,
    emptied_by_filters,
    lacking_items,
    with_doubt_of_dicts,
    without_scores,
)
from semgauge.scoring.runs import Run, sources_of, split_runs
from semgauge.scoring.setup import Setup
from semgauge.scoring.side import Comparison
from semgauge.scoring.training import Training


class Compared(NamedTuple):
    reference: Reference
    codebook: Codebook  # a fork that knows the systems' own ids
    runs: dict[Run, Annotations]
    comparisons: dict[Run, Comparison]
    facts: Facts
    notices: list[Notice]  # but for those from reading
    doubts: dict[str, int]  # that bear on each system's scores
    seen: Ints | None  # the terms of the training annotations

    def accounts(
        self, system: str, metric: str, *, with_intervals: bool
    ) -> list[dict[Run, Account]]:
        """Those of its runs: once, unless the protocol scores each namespace apart."""
        by_namespace = defaultdict[str | None, dict[Run, Account]](dict)
        own = {run: one for run, one in self.comparisons.items() if run.system == system}
        for run, one in own.items():
            found = self.reference.accounts(
                one, self.codebook, metric, with_intervals=with_intervals
            )
            for account in found:
                by_namespace[account.namespace][run] = account
        return list(by_namespace.values())


class GoldStandard:
    def __init__(self, setup: Setup, source: Source) -> None:
        self.setup = setup
        self.annotations = setup.read(source, f"the {GOLD}", file=setup.gold_file)
        self.evidence = setup.evidence.with_gold(self.annotations)
        check_breakdowns(self.annotations, setup.asked)
        self._doubts_of_runs = doubts_of_gold(self.annotations, setup.asked)
        self._training = (
            None if setup.train is None else Training(setup, setup.train, self.evidence)
        )
        self._terms = setup.codebook([self.annotations])
        self._references: dict[Protocol, Reference] = {}
        # So that a fault shows now, and not after the first epoch.
        codebook = self._reference(settle(setup.asked, {}, self.annotations)[0]).resolver.codebook
        for name in setup.asked.metric:
            codebook.metric(name)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_references": {}}  # quickly made again, and they hold closures

    def _reference(self, protocol: Protocol) -> Reference:
        if protocol not in self._references:
            resolver = self.setup.resolver(self._terms, protocol, self.annotations.texts)
            self._references[protocol] = Reference(
                resolver, self.annotations, self.setup.weights, self.setup.listed_items
            )
        return self._references[protocol]

    def load(self, system: str, given: Source, file: str) -> dict[Run, Annotations]:
        """Each file of a system, which the options call `file`."""
        loaded = {}
        for run, source in sources_of(system, given).items():
            read = self.setup.load(source, str(run), self.evidence, file)
            loaded[run] = with_doubt_of_dicts(str(run), source, read)
        return loaded

    def read(self, systems: Mapping[str, Source]) -> dict[Run, Annotations]:
        """Their notices are said at once, since they may explain a later error."""
        files: dict[Run, Annotations] = {}
        for name in sorted(systems, key=str):
            own = self.load(str(name), systems[name], str(name))
            announce(self.setup.screen.notices(n for one in own.values() for n in one.notices))
            files |= own
        return files

    @stage("looking up the terms")
    def compared(
        self, files: Mapping[Run, Annotations], *, so_far: bool = False, with_parts: bool = True
    ) -> Compared:
        """`so_far` says that more predictions may be yet to come. Only parts need `--train`."""
        setup, runs = self.setup, split_runs(files, self.setup.asked)
        protocol, shared = settle(
            setup.asked, {str(r): a for r, a in runs.items()}, self.annotations
        )
        reference = self._reference(protocol)
        resolver, comparisons, own = reference.resolver.fork(), {}, {}
        for run, answers in runs.items():
            comparisons[run], own[run] = reference.comparison(
                str(run), answers, resolver, so_far=so_far
            )
        for run, notice in _incomplete_runs(reference, comparisons).items():
            own[run].append(notice)
        for run, notice in emptied_by_filters(own).items():
            own[run].append(notice)
        shared += _on_other_items(reference, comparisons)
        sides = {str(run): comparison.system for run, comparison in comparisons.items()}
        facts = setup.facts(resolver, [self.annotations, *runs.values()], sides)
        facts = replace(facts, runs=Counter(run.system for run in runs))
        if with_parts and "branch" in setup.asked.by:
            facts = replace(facts, branch_depth=reference.branches.depth)
        _require_numbers(facts)
        shared += setup.option_notices(facts, reference.units.names) + reference.notices
        shared += [*setup.idle_names(facts.runs), *facts.ontology.notices]
        shared += self._doubts_of_runs + without_scores(
            {r: c.system for r, c in comparisons.items()}
        )
        pairs = [(one.gold, one.system) for one in comparisons.values()]
        codebook = resolver.codebook
        shared += gaps(codebook, facts, pairs, lambda name: codebook.metric(name).chance())
        seen = None
        if self._training and with_parts:
            seen = self._training.seen(resolver, reference.gold, shared)
        notices = [*shared, *(notice for found in own.values() for notice in found)]
        read = [notice for one in facts.files for notice in one.notices]
        setup.refuse(resolver.screen.notices(read + notices))
        doubts = dict.fromkeys(
            facts.runs, sum(n.is_doubt for n in (*self.annotations.notices, *shared))
        )
        for run, answers in runs.items():
            doubts[run.system] += sum(n.is_doubt for n in (*answers.notices, *own[run]))
        comparisons = _with_common_groups(comparisons)
        return Compared(
            reference, resolver.codebook, runs, comparisons, facts, notices, doubts, seen
        )


def _incomplete_runs(
    reference: Reference, comparisons: Mapping[Run, Comparison]
) -> dict[Run, Notice]:
    """Whoever chose `--items` has said what a missing item means."""
    if reference.protocol.asked.items in ("gold", "predicted"):
        return {}
    of_several = {run: one for run, one in comparisons.items() if run.name}
    return lacking_items(*_gold_items_listed(reference, of_several))


def _on_other_items(reference: Reference, comparisons: Mapping[Run, Comparison]) -> list[Notice]:
    if reference.protocol.asked.items != "predicted" or len({r.system for r in comparisons}) < 2:
        return []
    listed, names = _gold_items_listed(reference, comparisons)
    by_run = np.array(list(listed.values()))
    items = tuple(names[by_run.any(axis=0) & ~by_run.all(axis=0)])
    return [Notice.of(Code.ITEMS_DIFFER, OPTIONS, number=len(items), items=items)] if items else []


def _gold_items_listed(
    reference: Reference, comparisons: Mapping[Run, Comparison]
) -> tuple[dict[Run, Bools], np.ndarray]:
    """Of the items that have a gold term: which each run lists, and their names."""
    wanted = np.unique(reference.gold.units)
    listed = {run: np.asarray(one.listed)[wanted] for run, one in comparisons.items()}
    return listed, reference.units.names[wanted]


def _with_common_groups(comparisons: Mapping[Run, Comparison]) -> dict[Run, Comparison]:
    """A unit that the gold standard lacks gets one number, whichever systems have it."""
    others = {unit for one in comparisons.values() for unit in one.units[~one.in_gold]}
    index, common = pd.Index(sorted(others), dtype=object), {}
    for run, one in comparisons.items():
        known = one.groups[one.in_gold]
        own = known.max() + 1 + index.get_indexer(pd.Index(one.units[~one.in_gold], dtype=object))
        common[run] = replace(one, groups=np.append(known, own))
    return common


def _require_numbers(facts: Facts) -> None:
    asked = facts.asked
    of_ranks = next(iter(asked.ranked_measures), None)
    for option, is_given, needed, numbers in (
        ("threshold", asked.threshold is not None, "score", "scores"),
        ("top", asked.top is not None, "score or rank", "places"),
        (f"measure {of_ranks}", of_ranks is not None, "score or rank", "places"),
    ):
        lacking = facts.lacking(numbers)
        if is_given and lacking and len(lacking) == sum(map(bool, facts.answers.values())):
            raise InputError(
                f"--{option} needs a {needed}, and {some(lacking)} has none. Name its column "
                "with --column."
            )
