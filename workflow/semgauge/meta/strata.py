"""What a table of strata must satisfy, whether it came from a file or from a caller."""

import logging

import numpy as np
import pandas as pd

from semgauge.errors import InputError, some
from semgauge.io.numbers import NO_NUMBER
from semgauge.meta.columns import EVENTS_AND_TOTALS, IN_A_FRAME, choose_columns, say_columns
from semgauge.meta.effects import CELLS
from semgauge.meta.priors import LARGEST
from semgauge.meta.totals import doubt_totals

log = logging.getLogger(__name__)

MAX_STRATA = 100_000


def has_counts(strata: pd.DataFrame) -> bool:
    return set(CELLS) <= set(strata.columns)


def strata_of(frame: pd.DataFrame) -> pd.DataFrame:
    """A caller's table, as `read_strata` would give it."""
    header = list(map(str, frame.columns))
    chosen = choose_columns("The table", header, IN_A_FRAME, ["label"])
    *numbers, _ = (header[position] for position in chosen.values())
    if len(header) > len(chosen) or numbers not in (CELLS, ["y", "sigma"], ["yi", "vi"]):
        say_columns("The table", header, chosen)
    table = frame.iloc[:, list(chosen.values())].set_axis(list(chosen), axis=1)
    strata = check_strata(without_missing(table, "row"), "row")
    doubt_totals(strata["label"])
    if len(repeated := strata["label"][strata["label"].duplicated()].unique()):
        log.warning("Repeated labels, whose rows count as independent strata: %s", some(repeated))
    return strata


def without_missing(table: pd.DataFrame, place: str) -> pd.DataFrame:
    """Less the rows that lack a number. If all do, they stay, for an error to name the first."""
    cells = table.drop(columns="label")
    missing = cells.isna().to_numpy().any(axis=1)
    for _, column in cells.select_dtypes(exclude="number").items():
        missing |= column.astype(str).str.strip().str.lower().isin(NO_NUMBER).to_numpy()
    if missing.all() or not missing.any():
        return table
    rows = some((f"{index} ({label})" for index, label in table["label"][missing].items()), 20)
    log.warning(
        "Left out %d of %d rows for a missing number (NA): %s %s",
        missing.sum(),
        len(table),
        place,
        rows,
    )
    return table[~missing]


def check_strata(table: pd.DataFrame, place: str) -> pd.DataFrame:
    """From columns named by role, `label` with `n1 n2 n3 n4` or `y sigma`.

    Messages give `place` and the row's index.
    """
    if not 1 <= len(table) <= MAX_STRATA:
        source = place.rpartition(",")[0] or "The table"
        raise InputError(f"{source} has {len(table):,} strata. Give 1 to {MAX_STRATA:,}.")
    labels = table["label"].astype(str).fillna("NA")
    numbers = table.drop(columns="label").apply(pd.to_numeric, errors="coerce").astype(float)

    def refuse(faulty: pd.Series, problem: str) -> None:
        if faulty.any():
            row = int(faulty.argmax())
            raise InputError(f"{place} {table.index[row]} ({labels.iloc[row]}): {problem}")

    if "vi" in numbers:
        numbers = numbers.assign(vi=numbers["vi"].clip(lower=0) ** 0.5)
        numbers = numbers.rename(columns={"yi": "y", "vi": "sigma"})
    refuse(~(numbers.abs() <= LARGEST).all(axis=1), "a number is missing or too large. Correct it.")
    if "sigma" in numbers:
        refuse(numbers["sigma"] < 1 / LARGEST, "sigma, or the variance, must be above 0.")
        return numbers.assign(label=labels)[["label", "y", "sigma"]]
    refuse(((numbers < 0) | (numbers % 1 > 0)).any(axis=1), "counts must be whole, 0 or more.")
    refuse((numbers >= 2**53).any(axis=1), "a count is past the limit of 2^53. Correct it.")
    if "ai" in numbers:
        numbers[["n1i", "n2i"]] -= numbers[["ai", "ci"]].to_numpy()
        numbers = numbers[EVENTS_AND_TOTALS].set_axis(CELLS, axis=1)
        refuse((numbers < 0).any(axis=1), "an arm has more events than its total. Correct it.")
    return numbers.astype(np.int64).assign(label=labels)[["label", *CELLS]]
