"""What a table of strata must satisfy, whether it came from a file or from a caller."""

import numpy as np
import pandas as pd

from semgauge.errors import InputError
from semgauge.meta.effects import CELLS
from semgauge.meta.priors import LARGEST

MAX_STRATA = 100_000


def has_counts(strata: pd.DataFrame) -> bool:
    return set(CELLS) <= set(strata.columns)


def check_strata(strata: pd.DataFrame, place: str = "row") -> pd.DataFrame:
    """The label and number columns alone. Messages give `place` and the row's index."""
    if "sigma" not in strata and {"yi", "vi"} <= set(strata.columns):
        variances = pd.to_numeric(strata["vi"], errors="coerce").clip(lower=0)
        strata = strata.assign(y=strata["yi"], sigma=variances**0.5).drop(columns=["yi", "vi"])
    columns = CELLS if has_counts(strata) else ["y", "sigma"]
    others = strata.columns.difference(columns, sort=False)
    if others.empty or not set(columns) <= set(strata.columns):
        raise InputError("The table needs a label column, then n1, n2, n3, n4 or y, sigma.")
    if not 1 <= len(strata) <= MAX_STRATA:
        source = place.rpartition(",")[0] or "The table"
        raise InputError(f"{source} has {len(strata):,} strata. Give 1 to {MAX_STRATA:,}.")
    labels = strata["label" if "label" in others else others[0]].astype(str)
    numbers = strata[columns].apply(pd.to_numeric, errors="coerce").astype(float)

    def refuse(faulty: pd.Series, problem: str) -> None:
        if faulty.any():
            row = int(faulty.argmax())
            raise InputError(f"{place} {strata.index[row]} ({labels.iloc[row]}): {problem}")

    refuse(labels.duplicated(), "the label is repeated. Give each stratum its own, or merge them.")
    refuse(~(numbers.abs() <= LARGEST).all(axis=1), "a number is missing or too large. Correct it.")
    if has_counts(strata):
        refuse(((numbers < 0) | (numbers % 1 > 0)).any(axis=1), "counts must be whole, 0 or more.")
        refuse((numbers >= 2**53).any(axis=1), "a count is past the limit of 2^53. Correct it.")
        refuse(numbers.sum(axis=1) == 0, "all four counts are 0. Delete the row.")
        numbers = numbers.astype(np.int64)
    else:
        refuse(numbers["sigma"] < 1 / LARGEST, "sigma, or the variance, must be above 0.")
    return numbers.assign(label=labels)[["label", *columns]]
