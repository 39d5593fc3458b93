"""What the steps that are given the protocol share."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, TypedDict

from semgauge.annotations.model import Annotations
from semgauge.annotations.store import load_annotations
from semgauge.errors import InputError
from semgauge.io.results import write_table
from semgauge.notices.notice import Notice, announce, notice_table, totalled
from semgauge.ontology.store import load_ontology
from semgauge.privacy import Screen
from semgauge.protocol.consumers import SEARCH, Consumer
from semgauge.protocol.request import Request
from semgauge.protocol.settled import GOLD
from semgauge.scoring.panel import Panel
from semgauge.scoring.runs import Runs
from semgauge.scoring.selection import Rows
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
    gold: Annotations | None = None,
) -> Setup:
    """A step that scores terms or statements whichever the study does must give its `gold`."""
    files: dict[str, Any] = dict(zip(protocol["files"], given, strict=True))
    if "ic_corpus" in files:
        files["ic_corpus"] = load_annotations(files["ic_corpus"])
    options = protocol["options"] | files
    if gold is not None:
        rows = Rows(GOLD, gold, Screen(no_text=True), is_gold=False)
        foreign = rows.for_the_other_form(Request.of(options, consumer).asked)
        reasons = dict.fromkeys(
            foreign, "it keeps only relations where mentions are scored, or the reverse"
        )
        consumer = replace(consumer, exceptions={**consumer.exceptions, **reasons})
    return Setup(load_ontology(ontology), options, consumer, built)


def search_setup(ontology: Path, own: Mapping[str, Any]) -> Setup:
    """For a set of evidence that has targets, from its own keys."""
    return Setup(load_ontology(ontology), {"where": own["where"], "column": own["columns"]}, SEARCH)


def annotations_by_name(names: Sequence[str], paths: Sequence[Path]) -> dict[str, Annotations]:
    return dict(zip(names, map(load_annotations, paths), strict=True))


def runs_by_name(names: Sequence[str], paths: Sequence[Path]) -> dict[str, Runs]:
    """A name stands once for each of its runs."""
    systems = {name: Runs() for name in names}
    for name, path in zip(names, paths, strict=True):
        systems[name].append(load_annotations(path))
    return systems


def panel_of(
    setup: Setup, gold: Annotations, others: Mapping[str, Annotations]
) -> tuple[Panel, list[Notice]]:
    """The gold standard and then the others, with all their notices so far."""
    named = {f"{name} " if name == GOLD else name: one for name, one in others.items()}
    panel = Panel(setup, {GOLD: gold, **named}, GOLD)
    read = [notice for name, one in panel.annotators.items() for notice in as_from(name, one)]
    return panel, read + panel.notices


@contextmanager
def explaining(notices: list[Notice]) -> Iterator[None]:
    """If the input is refused meanwhile, first say the notices so far, which may show why."""
    try:
        yield
    except InputError:
        announce(notices)
        raise


def report_notices(path: Path, setup: Setup, notices: list[Notice]) -> None:
    screened = setup.screen_for(setup.codebook([])).notices(totalled(notices))
    setup.refuse(screened)
    announce(screened)
    write_table(path, notice_table(screened))
