"""The stability test, for every metric on every embedding."""

from pathlib import Path

import pandas as pd

from semgauge.annotations.store import load_annotations
from semgauge.io.results import write_table
from semgauge.metric_tests.stability import Stability
from semgauge.ontology.store import load_ontology
from semgauge.steps.lineup import Lineup, lined_up


def run(
    *,
    ontology: Path,
    gold: Path,
    annotators: list[Path],
    vectors: list[Path],  # every embedding under the first seed, then under the second, ...
    table: Path,
    lineup: Lineup,
    resamples: int,
    seed: int,
) -> None:
    graph = load_ontology(ontology)
    systems = {path.stem: load_annotations(path) for path in annotators}
    test = Stability(graph, load_annotations(gold), systems, seed)
    count = len(lineup["embeddings"])
    per_seed = [
        lined_up(graph, vectors[i : i + count], lineup) for i in range(0, len(vectors), count)
    ]
    write_table(
        table, pd.DataFrame(test.row(same, resamples) for same in zip(*per_seed, strict=True))
    )
