"""One table of several annotators' work, or of several runs, as one Annotations each."""

import os
from dataclasses import replace

import numpy as np

from semgauge.annotations.model import Annotations
from semgauge.arrays import Ints
from semgauge.errors import InputError
from semgauge.io.columns import counted, texts, where
from semgauge.notices.codes import Code


def without_doubt_of_annotators(annotations: Annotations) -> Annotations:
    """For when they are told apart, and not united."""
    left = tuple(n for n in annotations.notices if n.code is not Code.ANNOTATORS_UNITED)
    return replace(annotations, notices=left)


def by_annotator(everyone: Annotations, source: object) -> dict[str, Annotations]:
    everyone = without_doubt_of_annotators(everyone)
    rows = everyone.rows
    if "annotator" not in rows or "" in counted(rows["annotator"]):
        raise InputError(
            f"{_name_of(source)} must name an annotator in every row. Name that column with "
            "--column annotator=HEADING."
        )
    return _split(everyone, "annotator", shared_units=np.empty(0, dtype=np.int64))


def by_run(annotations: Annotations, source: object) -> dict[str, Annotations]:
    """Each run has the units of its own rows, and those that the source lists with no row."""
    rows = annotations.rows
    if "run" not in rows:
        raise InputError(f"{_name_of(source)} names no runs. Give --column run=HEADING.")
    for row in np.flatnonzero(~where(rows["run"]))[:1]:
        raise InputError(
            f"{annotations.place(int(row))}: the run cell is empty. Fill it or delete the row."
        )
    rowless = np.setdiff1d(np.arange(len(annotations.units)), rows["unit"])
    return _split(annotations, "run", shared_units=rowless)


def _split(whole: Annotations, role: str, shared_units: Ints) -> dict[str, Annotations]:
    split = {}
    for name, own in whole.rows.groupby(texts(whole.rows[role]), sort=True):
        units = np.union1d(own["unit"], shared_units)
        split[str(name)] = replace(
            whole,
            rows=own.assign(unit=np.searchsorted(units, own["unit"])).reset_index(drop=True),
            units=whole.units.iloc[units].reset_index(drop=True),
        )
    return split


def _name_of(source: object) -> object:
    return source if isinstance(source, str | os.PathLike) else "The table"
