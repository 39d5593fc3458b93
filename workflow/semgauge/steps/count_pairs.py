"""The 2x2 table of each relation."""

from pathlib import Path

from semgauge.conceptnet.counts import count_pairs, select_relations
from semgauge.conceptnet.funnel import Stage, funnel_table
from semgauge.io.results import read_json, read_result, write_table


def run(
    *,
    pairs: Path,
    present: Path,
    published: Path,
    stages: list[Path],
    counts: Path,
    funnel: Path,
    cutoff: float,
    direction: str,
    relations: list[str],
) -> None:
    # A subset of ConceptNet may lack some of the paper's relations; that is no misspelling.
    known = {*read_json(present), *read_result(published)["relation"]}
    scored = read_result(pairs, text=["root", "neighbour"])
    table, kept = count_pairs(scored, cutoff, direction, select_relations(relations, known))
    earlier = [Stage(*stage) for path in stages for stage in read_json(path)]
    write_table(counts, table)
    write_table(funnel, funnel_table([*earlier, *kept]))
