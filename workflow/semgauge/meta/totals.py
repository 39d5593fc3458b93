"""Rows that pool other rows, and so would count each of them twice."""

import logging
import re

import pandas as pd

from semgauge.errors import some

log = logging.getLogger(__name__)

_REMARK = re.compile(r"\s*(\(.*\)|\[.*\]|:)$")
_TOTAL = r"(grand |sub-? ?)?totals?|sum"
_POOLED = (
    r"(overall|pooled|summary|combined|(re|fe|random|fixed|common)([ -]effects?)? model)"
    r"( effect| estimate)?"
)


def without_totals(table: pd.DataFrame, place: str) -> pd.DataFrame:
    """For a file, which may be a published table as it stands."""
    names = _names(table["label"])
    closes = _sound_like_totals(names)[::-1].cummin()[::-1]
    # Each subgroup may be summed up as the table is. But "Combined" may well be a treatment.
    of_subgroup = names.isin(names[closes]) & (names != "combined")
    is_total = names.str.fullmatch(_TOTAL) | closes | of_subgroup
    if is_total.all():
        return table
    for line, label in table["label"][is_total].items():
        log.warning("%s %s: left out the row of totals, %r", place, line, label)
    return table[~is_total]


def doubt_totals(labels: pd.Series) -> None:
    if len(doubted := labels[_sound_like_totals(_names(labels))]):
        log.warning(
            "Pooled as strata, though labelled like totals: %s. Delete any that sums up others.",
            some(map(str, doubted)),
        )


def _names(labels: pd.Series) -> pd.Series:
    return labels.astype(object).map(lambda label: _REMARK.sub("", str(label)).lower())


def _sound_like_totals(names: pd.Series) -> pd.Series:
    return names.str.fullmatch(f"({_TOTAL}|{_POOLED})")
