"""The runs of a system: several files under one name, or a column of one file."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from semgauge.annotations.annotators import by_run
from semgauge.annotations.formats.folders import USUAL_SUFFIXES
from semgauge.annotations.model import Annotations
from semgauge.annotations.raw import suffix_of
from semgauge.annotations.read import Source
from semgauge.errors import InputError
from semgauge.io.columns import counted
from semgauge.protocol.options import Options
from semgauge.scoring.selection import has_value

MAX_RUNS = 200  # of one system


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
    if all(isinstance(one, str) and suffix_of(one) in USUAL_SUFFIXES for one in given):
        return True  # so that a missing file is named
    return any(not isinstance(one, str) or os.path.exists(one) for one in given[:MAX_RUNS])  # noqa: PTH110


def _file_name(source: Source) -> str:
    if isinstance(source, Annotations):
        source = source.origin.file if source.origin else ""
    return Path(source).stem if isinstance(source, str | os.PathLike) else ""


def split_runs(files: Mapping[Run, Annotations], asked: Options) -> dict[Run, Annotations]:
    """Each file by its column of runs, if it has one. Its notices stay with the first."""
    runs = {}
    for file, whole in files.items():
        found = chosen_runs(whole, str(file), asked)
        if len(found) < 2:
            runs[file] = next(iter(found.values()), whole)
            continue
        for place, (name, own) in enumerate(found.items()):
            run = Run(file.system, f"{file.name}/{name}" if file.name else name)
            runs[run] = replace(own, notices=()) if place else own
    return runs


def chosen_runs(whole: Annotations, source: str, asked: Options) -> dict[str, Annotations]:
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
