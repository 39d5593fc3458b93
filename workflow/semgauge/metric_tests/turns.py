"""Who is compared with whom in a set of annotations."""

from pathlib import Path

import pandas as pd

from semgauge.annotations.annotators import by_annotator, without_doubt_of_annotators
from semgauge.errors import InputError, suggest
from semgauge.metric_tests.live_terms import live_terms
from semgauge.notices.notice import Notice
from semgauge.scoring.panel import Panel
from semgauge.scoring.setup import Setup, as_from

Turn = tuple[pd.DataFrame, list[pd.DataFrame]]  # the live terms of who stands as gold, and others'


def read_turns(setup: Setup, path: Path, gold: str | None, notices: list[Notice]) -> list[Turn]:
    everyone = without_doubt_of_annotators(setup.load(path, path.name))
    annotators = by_annotator(everyone, path)
    if len(annotators) < 2:
        raise InputError(f"{path} has one annotator. The tests need two or more.")
    if gold is not None and gold not in annotators:
        raise InputError(f"{path} has no annotator {gold!r}. {suggest(gold, annotators)}")
    panel = Panel(setup, annotators)
    notices += as_from(path.name, everyone) + panel.notices
    return turns(panel, gold)


def turns(panel: Panel, gold: str | None = None) -> list[Turn]:
    """With no gold standard, each annotator in turn stands as gold for the others."""
    terms = {name: live_terms(panel, name) for name in panel.annotators}
    return [
        (terms[name], [own for other, own in terms.items() if other != name])
        for name in (terms if gold is None else [gold])
    ]
