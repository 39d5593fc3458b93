"""Stop a run whose gold standard is not of its ontology, before the long jobs start."""

import logging
from collections.abc import Sequence
from pathlib import Path

from semgauge.annotations.store import load_annotations
from semgauge.errors import InputError, some
from semgauge.io.columns import counted
from semgauge.io.results import write_json
from semgauge.ontology.store import load_ontology
from semgauge.protocol.consumers import DAMAGE
from semgauge.scoring.setup import Setup

log = logging.getLogger(__name__)


def run(
    *, ontology: Path, gold: Sequence[Path], checked: Path, no_text: bool, prefix: dict[str, str]
) -> None:
    """`gold` is empty if this run's targets do not need it."""
    if not gold:
        write_json(checked, {})
        return
    annotations = load_annotations(gold[0])
    setup = Setup(load_ontology(ontology), {"no_text": no_text, "prefix": prefix}, DAMAGE)
    codebook = setup.codebook([annotations])
    terms = annotations.rows["term"]
    live = int((codebook.encode("gold", annotations, (terms != "").to_numpy(), []) >= 0).sum())
    total = int((terms != "").sum())
    if not live:
        written = map(setup.screen_for(codebook).term, filter(None, counted(terms)))
        raise InputError(
            f"No term of the gold standard ({some(written, 3) or 'it has none'}) is in the "
            f"ontology ({some(codebook.ontology.terms, 3)}). The settings `ontology` and `gold` "
            "must fit each other; the default gold standard is of UBERON."
        )
    if 2 * live < total:
        log.warning("Only %d of the gold standard's %d terms are live in the ontology", live, total)
    write_json(checked, {"terms": total, "live": live})
