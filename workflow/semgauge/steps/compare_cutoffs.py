"""How mu and tau move with the cut-off, from the pairs that are already scored."""

from pathlib import Path
from typing import Any

from semgauge.conceptnet.counts import cutoff_of_each, read_links
from semgauge.conceptnet.pool import compare_cutoffs
from semgauge.io.results import write_table


def run(
    *,
    pairs: Path,
    present: Path,
    published: Path,
    table: Path,
    cutoffs: list[float | dict[str, float]],
    scored_by: list[str],
    direction: str,
    relations: list[str],
    model: dict[str, Any],
) -> None:
    links, _ = read_links(pairs, present, published, direction, relations)
    each = [cutoff_of_each(cutoff, scored_by) for cutoff in cutoffs]
    write_table(table, compare_cutoffs(links, each, model).assign(counts="corpus"))
