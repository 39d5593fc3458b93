"""Each relation's 2x2 table of one set of vectors against another."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import pandas as pd

from semgauge.conceptnet.funnel import Stage
from semgauge.errors import InputError, suggest
from semgauge.io.results import read_json, read_result
from semgauge.meta.effects import CELLS


def select_relations(wanted: Sequence[str], known: Collection[str]) -> list[str]:
    spelling = {name.lower(): name for name in known}
    names = [name.lower().removeprefix("/r/") for name in wanted]
    if "all" in names:
        return sorted(known)
    for name, written in zip(names, wanted, strict=True):
        if name not in spelling:
            raise InputError(
                f"conceptnet.relations: there is no {written!r}. {suggest(name, known)}"
            )
    return [spelling[name] for name in names]


def select_links(
    scored: pd.DataFrame, direction: str, relations: Sequence[str]
) -> tuple[pd.DataFrame, list[Stage]]:
    directed = scored if direction == "either" else scored[scored[direction]]
    chosen = directed[directed["relation"].isin(relations)]
    if chosen.empty:
        raise InputError(
            f"None of the {len(scored):,} scored pairs has a chosen relation and direction. "
            "Widen conceptnet.relations, conceptnet.direction or conceptnet.neighbours."
        )
    return chosen, [
        Stage("links", f"direction: {direction}", len(directed)),
        Stage("links", "one of the chosen relations", len(chosen)),
    ]


def read_links(
    pairs: Path, present: Path, published: Path, direction: str, relations: Sequence[str]
) -> tuple[pd.DataFrame, list[Stage]]:
    """The scored links that are to be counted."""
    # A subset of ConceptNet may lack some of the paper's relations; that is no misspelling.
    known = {*read_json(present), *read_result(published)["relation"]}
    scored = read_result(pairs, text=["root", "neighbour"])
    return select_links(scored, direction, select_relations(relations, known))


def cutoff_of_each(
    cutoff: float | Mapping[str, float], scored_by: Sequence[str]
) -> dict[str, float]:
    """In the order of `scored_by`."""
    return {name: cutoff[name] if isinstance(cutoff, Mapping) else cutoff for name in scored_by}


def count_pairs(links: pd.DataFrame, cutoffs: Mapping[str, float]) -> pd.DataFrame:
    """Rows are the first set at or above its cut-off, and below it; columns are the second's."""
    row, column = (links[name] < cutoff for name, cutoff in cutoffs.items())
    table = pd.crosstab(links["relation"], 2 * row + column).reindex(columns=range(4), fill_value=0)
    return table.set_axis(CELLS, axis=1).reset_index()
