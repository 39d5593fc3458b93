"""Walk the ontology."""

from pathlib import Path
from typing import Any

from semgauge.embedding.settings import WalkSettings
from semgauge.embedding.walks import simulate_walks
from semgauge.io.results import write_array
from semgauge.ontology.store import load_ontology


def run(*, ontology: Path, walks: Path, walking: dict[str, Any], seed: int) -> None:
    write_array(walks, simulate_walks(load_ontology(ontology), WalkSettings(**walking), seed))
