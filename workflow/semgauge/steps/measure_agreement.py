"""Agreement within each round of annotators."""

from pathlib import Path
from typing import Any

import pandas as pd

from semgauge.agreement.agree import agree
from semgauge.annotations.store import load_annotations
from semgauge.io.results import write_table
from semgauge.ontology.store import load_ontology


def run(
    *,
    ontology: Path,
    built: list[Path],
    annotators: list[Path],
    embedding: list[Path],
    names: list[str],
    rounds: dict[str, list[str]],
    options: dict[str, Any],
    **tables: Path,  # each under the name of a table of Agreement
) -> None:
    graph, loaded = (
        load_ontology(ontology),
        dict(zip(names, map(load_annotations, annotators), strict=True)),
    )
    options = options | {"embedding": next(iter(embedding), None)}
    found = {
        name: agree(graph, {member: loaded[member] for member in members}, **options).tables()
        for name, members in rounds.items()
    }
    for kind, path in tables.items():
        stacked = pd.concat({name: own[kind] for name, own in found.items()}, names=["round"])
        write_table(path, stacked.reset_index("round"))
