"""Walk the ontology."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from semgauge.embedding.settings import WalkSettings, walking_of
from semgauge.embedding.walks import simulate_walks
from semgauge.io.results import read_json, write_array
from semgauge.ontology.store import load_ontology


def run(
    *,
    ontology: Path,
    walks: Path,
    walking: dict[str, Any] | None,
    seed: int,
    chosen: Sequence[Path] = (),  # a sweep's keys, in place of `walking`
) -> None:
    settings = WalkSettings(**walking_of(walking or read_json(chosen[0])))
    write_array(walks, simulate_walks(load_ontology(ontology), settings, seed))
