"""Combine the curators' terms with the gold standard's."""

import logging
from pathlib import Path

from semgauge.annotations.store import load_annotations
from semgauge.io.results import write_table
from semgauge.notices.notice import announce
from semgauge.ontology.store import load_ontology
from semgauge.paper_forests.observations import build_observations
from semgauge.privacy import Screen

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
    truth, *others = map(load_annotations, [gold, *curators])
    # Without their words: were `no_text` a setting of this step, it would refit every forest.
    announce(Screen(no_text=True).notices(n for one in (truth, *others) for n in one.notices))
    table = build_observations(
        load_ontology(ontology),
        truth,
        others,
        colon_ids_only=colon_ids_only,
    )
    if len(table) > limit:
        log.warning("Sampled %d of %d observations; see forest.max_observations", limit, len(table))
        table = table.sample(limit, random_state=seed).sort_index()
    write_table(observations, table)
