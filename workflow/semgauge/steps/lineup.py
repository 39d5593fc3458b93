"""What the steps that test metrics share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypedDict

from semgauge.annotations.store import load_annotations
from semgauge.arrays import Floats
from semgauge.embedding.vectors import read_vectors, with_stand_ins
from semgauge.metric_tests.contestants import Contestant, contestants
from semgauge.metric_tests.live_terms import live_terms
from semgauge.metric_tests.near_miss import NearMisses
from semgauge.notices.notice import Notice
from semgauge.ontology.model import Ontology
from semgauge.protocol.consumers import NEAR_MISSES
from semgauge.scoring.setup import Setup
from semgauge.similarity.built import Built
from semgauge.similarity.own.definition import own_metrics
from semgauge.similarity.own.metrics import OwnMetrics
from semgauge.steps.passed_protocol import Passed, annotations_by_name, panel_of, setup_of


class Lineup(TypedDict):
    metrics: list[str]
    own: dict[str, str]  # the user's, among those metrics or their parts
    relations: list[str]
    embeddings: list[str]  # the names of the vector files, in order


@contextmanager
def lined_up(
    ontology: Ontology,
    vectors: list[Path],
    lineup: Lineup,
    built: Sequence[Path],
    notices: list[Notice],
    *,
    on_every_ontology: bool = False,
) -> Iterator[Iterator[Contestant]]:
    """The contestants. Afterwards, `notices` has the pairs that a user's table lacked."""

    def load(path: Path) -> Floats:
        return with_stand_ins(read_vectors(path).aligned_to(ontology))

    files = zip(lineup["embeddings"], vectors, strict=True)
    loaders = {name: partial(load, path) for name, path in files}
    own = OwnMetrics(own_metrics(lineup["own"]))
    with own.counting(lineup["metrics"], ontology, notices):
        yield contestants(
            ontology,
            lineup["relations"],
            lineup["metrics"],
            loaders,
            Built(built),
            own,
            on_every_ontology=on_every_ontology,
        )


def near_misses_of(
    ontology: Path, protocol: Passed, gold: Path, names: list[str], curators: list[Path]
) -> tuple[Setup, Ontology, NearMisses, list[Notice]]:
    annotations = load_annotations(gold)
    setup = setup_of(ontology, protocol, NEAR_MISSES, gold=annotations)
    panel, found = panel_of(setup, annotations, annotations_by_name(names, curators))
    truth, *others = (live_terms(panel, name) for name in panel.annotators)
    return setup, panel.resolver.codebook.ontology, NearMisses.find(truth, others, found), found
