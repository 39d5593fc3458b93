"""A column's heading in words."""

from semgauge.scoring.measure_list import columns

_HEADINGS = {
    "baseline_f1": "no skill",
    "f1_sd": "SD of F1",
    "spearman": "Spearman",
    "p_adjusted": "corrected p",
}


def heading_of(name: str) -> str:
    measures = columns([name])
    return (
        measures[name].heading if name in measures else _HEADINGS.get(name, name.replace("_", " "))
    )
