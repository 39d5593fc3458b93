"""How many words and pairs each stage kept and dropped."""

from collections.abc import Iterable
from typing import NamedTuple

import pandas as pd

from semgauge.errors import InputError


class Stage(NamedTuple):
    unit: str
    condition: str  # what the kept ones satisfy, and so why the others went
    kept: int


def require_survivors(stages: Iterable[Stage], cure: str) -> None:
    """Stop where the funnel runs dry, since later steps could not say why it did."""
    for stage in stages:
        if not stage.kept:
            raise InputError(f"No {stage.unit} are left at the stage {stage.condition!r}. {cure}")


def funnel_table(stages: Iterable[Stage]) -> pd.DataFrame:
    """`dropped` counts from the previous stage of the same unit."""
    table = pd.DataFrame(stages, columns=Stage._fields)
    return table.assign(dropped=-table.groupby("unit")["kept"].diff().fillna(0).astype(int))
