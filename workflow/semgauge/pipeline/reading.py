"""What the rule that reads annotations passes on: only what the settings say of that one file."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any
from urllib.parse import quote, unquote

from semgauge.annotations.names import EVERY_FILE, GOLD, ONTOLOGY, TRAIN, split_key
from semgauge.errors import InputError, some
from semgauge.pipeline.parent import IsMade, as_written, by_no_rule
from semgauge.pipeline.schema import Settings


def check_file_names(settings: Settings) -> None:
    known = {GOLD, ONTOLOGY, TRAIN, *(settings["curators"] or ()), *(settings["systems"] or ())}
    names = {"columns": [split_key(key)[0] for key in settings["columns"]]}
    for key, used in (names | {"layout": list(settings["layout"])}).items():
        if unknown := set(used) - known - {EVERY_FILE}:
            raise InputError(
                f"{key}: there is no file {min(unknown)!r}. Choose from: {some(sorted(known), 20)}."
            )


def stems_of(settings: Settings, names: Iterable[str]) -> list[tuple[str, str]]:
    """Each annotator, once for each of its runs, with the name of that file in results/."""
    stems = []
    for name in names:  # which may hold any character
        runs = (settings["systems"] or {}).get(name)
        starts = [f"run_{n}_" for n in range(len(runs))] if isinstance(runs, list) else [""]
        stems += [(name, f"{start}by_{quote(name, safe='')}") for start in starts]
    return stems


def annotator_of(stem: str) -> tuple[str, str]:
    """The name that such a stem stands for, and its run's place in the settings, if it has one."""
    run, _, name = stem.partition("by_")
    return unquote(name), run.removeprefix("run_").rstrip("_")


class FileSettings:
    """Each method takes the wildcards of a job that reads one annotator's file."""

    def __init__(self, settings: Settings, is_made: IsMade = by_no_rule) -> None:
        self._settings, self._is_made = settings, is_made
        self._annotators = {*(settings["curators"] or ()), *(settings["systems"] or ())}

    def name(self, wildcards: Any) -> str:
        if wildcards.annotator != GOLD:
            return annotator_of(wildcards.annotator)[0]
        return EVERY_FILE if GOLD in self._annotators else GOLD

    def columns(self, wildcards: Any) -> dict[str, Any]:
        own = (EVERY_FILE, self.name(wildcards))
        return {k: v for k, v in self._settings["columns"].items() if split_key(k)[0] in own}

    def ontology_columns(self) -> dict[str, list[str]]:
        named = {split_key(key): heading for key, heading in self._settings["columns"].items()}
        is_free = ONTOLOGY not in self._annotators
        return {role: [str(h)] for (name, role), h in named.items() if name == ONTOLOGY and is_free}

    def layout(self, wildcards: Any) -> str | None:
        layouts: dict[str, str] = self._settings["layout"]
        return layouts.get(self.name(wildcards)) or layouts.get(EVERY_FILE)

    def layout_file(self, wildcards: Any) -> list[str]:
        path = Path(self.layout(wildcards) or "").expanduser()
        is_file = path.is_file() or (path.suffix and self._is_made(str(path)))
        return [as_written(str(path))] if is_file else []
