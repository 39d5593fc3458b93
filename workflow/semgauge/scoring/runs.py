"""The runs of a system: several files under one name, or a column of one file."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from semgauge.annotations.annotators import by_run
from semgauge.annotations.model import Annotations
from semgauge.annotations.read import Source
from semgauge.arrays import Bools
from semgauge.errors import InputError
from semgauge.io.columns import counted
from semgauge.notices.codes import Code
from semgauge.notices.notice import Notice
from semgauge.protocol.options import Options
from semgauge.protocol.settled import GOLD
from semgauge.scoring.selection import has_value
from semgauge.scoring.side import Side

MAX_RUNS = 200  # of one system
_MOSTLY = 0.9  # a run that lists less than this share of another's items may have been cut short


class Runs(list[Source]):
    """Several runs of one system, such as those of five seeds."""


class Run(NamedTuple):
    system: str
    name: str = ""  # empty for a system's only run

    def __str__(self) -> str:
        return f"{self.system}, run {self.name}" if self.name else self.system


def sources_of(system: str, given: Source) -> dict[Run, Source]:
    """A plain list is of records or tags, unless it can only be of runs."""
    if not (isinstance(given, Runs) or (isinstance(given, list | tuple) and _are_files(given))):
        return {Run(system): given}
    sources = list(given)
    if not 1 <= len(sources) <= MAX_RUNS:
        raise InputError(f"{system}: give between 1 and {MAX_RUNS} runs.")
    names = list(map(_file_name, sources)) if len(sources) > 1 else [""]
    if len(set(filter(None, names))) < len(names) > 1:
        names = [str(number) for number in range(1, len(names) + 1)]
    return {Run(system, name): source for name, source in zip(names, sources, strict=True)}


def _are_files(given: Sequence[object]) -> bool:
    kinds = str | os.PathLike | pd.DataFrame | Annotations
    if not given or not all(isinstance(one, kinds) for one in given):
        return False
    return any(not isinstance(one, str) or os.path.exists(one) for one in given[:MAX_RUNS])  # noqa: PTH110


def _file_name(source: Source) -> str:
    if isinstance(source, Annotations):
        source = source.origin.file if source.origin else ""
    return Path(source).stem if isinstance(source, str | os.PathLike) else ""


def split_runs(files: Mapping[Run, Annotations], asked: Options) -> dict[Run, Annotations]:
    """Each file by its column of runs, if it has one. Its notices stay with the first."""
    runs = {}
    for file, whole in files.items():
        found = _chosen_runs(whole, str(file), asked)
        if len(found) < 2:
            runs[file] = next(iter(found.values()), whole)
            continue
        for place, (name, own) in enumerate(found.items()):
            run = Run(file.system, f"{file.name}/{name}" if file.name else name)
            runs[run] = replace(own, notices=()) if place else own
    return runs


def _chosen_runs(whole: Annotations, source: str, asked: Options) -> dict[str, Annotations]:
    """A run that `--where` leaves out is no run, and not one that found nothing."""
    if "run" not in whole.rows:
        return {}
    if len(counted(whole.rows["run"])) > MAX_RUNS:
        raise InputError(f"{source} has more than {MAX_RUNS} runs. Check their column.")
    runs, names = by_run(whole, source), whole.rows["run"]
    for heading, values in asked.where:
        if (column := whole.column_for(heading)) is not None:
            passes = has_value(whole.rows[column], values)
            kept = set(names[passes])
            if kept and (passes == names.isin(kept)).all():
                runs = {name: own for name, own in runs.items() if name in kept}
    return runs


def doubts_of_gold(gold: Annotations, asked: Options) -> list[Notice]:
    """Beside the runs in one table, the gold standard may be repeated. Then it is alike in each."""
    runs = _chosen_runs(gold, GOLD, asked)
    if len(runs) < 2:
        return []
    stacked = pd.concat([own.frame for own in runs.values()])
    listing = Counter(item for own in runs.values() for item in own.units["item"])
    uses = stacked.groupby(["item", "term", "spans", "negated"]).size()
    if (uses == uses.index.get_level_values("item").map(listing)).all():
        return []
    return [Notice.of(Code.GOLD_RUNS_UNITED, GOLD, number=len(runs))]


def with_doubt_of_dicts(name: str, source: Source, read: Annotations) -> Annotations:
    """A plain list of dicts is read as one system's annotations, which may not be what is meant."""
    if not isinstance(source, list | tuple) or not all(isinstance(v, Mapping) for v in source):
        return read
    items, uses = set(read.units["item"]), Counter(str(key) for one in source for key in one)
    if not (repeated := sum(count > 1 and key in items for key, count in uses.items())):
        return read
    return replace(
        read, notices=(*read.notices, Notice.of(Code.DICTS_UNITED, name, number=repeated))
    )


def without_scores(sides: Mapping[Run, Side]) -> list[Notice]:
    """A mean over runs has only the measures that all of them have."""
    scored = {run.system for run, side in sides.items() if side.places is not None}
    lacking = (run for run, side in sides.items() if side.places is None and run.system in scored)
    return [Notice.of(Code.RUN_WITHOUT_SCORES, str(run)) for run in lacking]


def lacking_items(listed: Mapping[Run, Bools], names: np.ndarray) -> dict[Run, Notice]:
    """Of each run that lacks gold items which another run of its system lists.

    A table has no row for an item in which nothing was found. So it is a doubt only if another run
    answers every item, or far more of them.
    """
    notices = {}
    for system in dict.fromkeys(run.system for run in listed):
        own = {run: items for run, items in listed.items() if run.system == system}
        anywhere = np.any(list(own.values()), axis=0)
        most = max(int(items.sum()) for items in own.values())
        for run, items in own.items():
            if lacking := tuple(names[anywhere & ~items]):
                is_short = most == len(names) or items.sum() < _MOSTLY * most
                code = Code.RUN_CUT_SHORT if is_short else Code.RUN_LACKS_ITEMS
                notices[run] = Notice.of(code, str(run), number=len(lacking), items=lacking)
    return notices
