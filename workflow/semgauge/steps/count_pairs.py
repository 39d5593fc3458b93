"""The 2x2 table of each relation."""

from pathlib import Path

from semgauge.conceptnet.counts import count_pairs, cutoff_of_each, read_links
from semgauge.conceptnet.funnel import Stage, funnel_table
from semgauge.io.results import read_json, write_table


def run(
    *,
    pairs: Path,
    present: Path,
    published: Path,
    stages: list[Path],
    counts: Path,
    funnel: Path,
    cutoff: float | dict[str, float],
    scored_by: list[str],
    direction: str,
    relations: list[str],
) -> None:
    links, kept = read_links(pairs, present, published, direction, relations)
    earlier = [Stage(*stage) for path in stages for stage in read_json(path)]
    write_table(counts, count_pairs(links, cutoff_of_each(cutoff, scored_by)))
    write_table(funnel, funnel_table([*earlier, *kept]))
