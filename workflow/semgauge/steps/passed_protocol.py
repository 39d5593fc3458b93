"""What the steps that are given the protocol share."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, TypedDict

from semgauge.annotations.model import Annotations
from semgauge.annotations.store import load_annotations
from semgauge.io.results import write_table
from semgauge.notices.notice import Notice, announce, notice_table, totalled
from semgauge.ontology.store import load_ontology
from semgauge.protocol.consumers import Consumer
from semgauge.protocol.settled import GOLD
from semgauge.scoring.panel import Panel
from semgauge.scoring.setup import Setup, as_from


class Passed(TypedDict):
    """A protocol, as a rule passes it on."""

    options: dict[str, Any]
    files: list[str]  # the options whose values are the step's `given` files, in order


def setup_of(
    ontology: Path,
    protocol: Passed,
    consumer: Consumer,
    given: Sequence[Path] = (),
    built: Sequence[Path] = (),
) -> Setup:
    files: dict[str, Any] = dict(zip(protocol["files"], given, strict=True))
    if "ic_corpus" in files:
        files["ic_corpus"] = load_annotations(files["ic_corpus"])
    return Setup(load_ontology(ontology), protocol["options"] | files, consumer, built)


def annotations_by_name(names: Sequence[str], paths: Sequence[Path]) -> dict[str, Annotations]:
    return dict(zip(names, map(load_annotations, paths), strict=True))


def panel_of(
    setup: Setup, gold: Path, others: Mapping[str, Annotations]
) -> tuple[Panel, list[Notice]]:
    """The gold standard and then the others, with all their notices so far."""
    named = {f"{name} " if name == GOLD else name: one for name, one in others.items()}
    panel = Panel(setup, {GOLD: load_annotations(gold), **named}, GOLD)
    read = [notice for name, one in panel.annotators.items() for notice in as_from(name, one)]
    return panel, read + panel.notices


def report_notices(path: Path, setup: Setup, notices: list[Notice]) -> None:
    screened = setup.screen_for(setup.codebook([])).notices(totalled(notices))
    setup.refuse(screened)
    announce(screened)
    write_table(path, notice_table(screened))
