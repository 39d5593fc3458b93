"""Combine the curators' terms with the gold standard's."""

import logging
from pathlib import Path

from semgauge.annotations.store import load_annotations
from semgauge.io.results import write_table
from semgauge.ontology.store import load_ontology
from semgauge.paper_forests.observations import build_observations

log = logging.getLogger(__name__)


def run(
    *,
    ontology: Path,
    gold: Path,
    curators: list[Path],
    observations: Path,
    colon_ids_only: bool,
    limit: int,
    seed: int,
) -> None:
    table = build_observations(
        load_ontology(ontology),
        load_annotations(gold),
        list(map(load_annotations, curators)),
        colon_ids_only=colon_ids_only,
    )
    if len(table) > limit:
        log.warning("Sampled %d of %d observations; see forest.max_observations", limit, len(table))
        table = table.sample(limit, random_state=seed).sort_index()
    write_table(observations, table)
