"""Who is compared with whom in a set of annotations."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from semgauge.annotations.annotators import by_annotator
from semgauge.annotations.model import Annotations
from semgauge.annotations.read import read_annotations
from semgauge.errors import InputError, suggest

Turn = tuple[Annotations, list[Annotations]]  # who stands as gold, and the others


def read_turns(path: Path, gold: str | None) -> list[Turn]:
    annotators = by_annotator(read_annotations(path), path)
    if len(annotators) < 2:
        raise InputError(f"{path} has one annotator. The tests need two or more.")
    if gold is not None and gold not in annotators:
        raise InputError(f"{path} has no annotator {gold!r}. {suggest(gold, annotators)}")
    return list(turns(annotators, gold))


def turns(annotators: Mapping[str, Annotations], gold: str | None = None) -> Iterator[Turn]:
    """With no gold standard, each annotator in turn stands as gold for the others."""
    for name in annotators if gold is None else [gold]:
        yield annotators[name], [one for other, one in annotators.items() if other != name]
