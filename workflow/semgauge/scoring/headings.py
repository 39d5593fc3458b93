"""A column's heading in words."""

import re

from semgauge.scoring.measure_list import columns

_HEADINGS = {
    "baseline_f1": "no skill",
    "f1_sd": "SD of F1",
    "pairwise_f1": "pairwise F1",
    "f1_by_names": "F1 by names",
    "exact_f1_by_names": "exact F1 by names",
    "spearman": "Spearman",
    "p_adjusted": "corrected p",
}
# The other columns of ours whose names have several words.
_OURS = re.compile(
    r"(gold|predicted|matched)_(term|label|name|spans|text|negated)|(mu|tau|shrunken)_(lower|upper)"
    r"|(log_)?odds_ratio(_lower|_upper)?|central_(lower|upper)|(swapped|reversed)_pairs|same_best"
    r"|p_value|counts_for|context_start|credit_lost|loses_most|max_similarity"
)


def heading_of(name: str) -> str:
    measures = columns([name])
    return (
        measures[name].heading if name in measures else _HEADINGS.get(name, name.replace("_", " "))
    )


def heading_if_ours(name: str) -> str:
    """A column that a user named keeps its name."""
    is_ours = name in columns([name]) or name in _HEADINGS or _OURS.fullmatch(name)
    return heading_of(name) if is_ours else name
