"""`evaluate` from files to intervals, on generated annotations. No peer does this."""

from collections.abc import Iterator
from pathlib import Path

import semgauge
from benchmarks.harness import Row, measure, timed
from benchmarks.inputs import write_annotations, write_ontology


def ours(ontology: str, gold: str, system: str) -> None:
    with timed():
        systems = {"system": semgauge.read_annotations(system)}
        semgauge.evaluate(
            semgauge.read_ontology(ontology), semgauge.read_annotations(gold), systems
        )


def rows(folder: Path) -> Iterator[Row]:
    ontology = write_ontology(folder / "ontology.obo", 14_000)
    for kind in ("items", "spans"):
        small, large = (
            measure(
                ours,
                ontology,
                *(
                    write_annotations(
                        folder / f"{seed}.tsv", count, 14_000, seed, spans=kind == "spans"
                    )
                    for seed in (0, 1)
                ),
            )
            for count in (100_000, 1_000_000)
        )
        yield Row(f"Evaluate {kind}, 100,000 a side", small, "ten times as many", large)
