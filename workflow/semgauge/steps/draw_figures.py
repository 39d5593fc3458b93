"""Draw the figures of one stage. One job does all, since most of its time goes to starting."""

import importlib
from functools import partial
from pathlib import Path

from semgauge.io.results import read_result
from semgauge.report.style import save_figure

_TEXT = ["system", "metric", "relation", "branch", "namespace", "set"]


def run(
    *, tables: list[Path], images: list[Path], module: str, draws: dict[str, list[str]]
) -> None:
    """`draws` gives each function of the module the tables that it takes."""
    read = {_name(path): read_result(path, _TEXT) for path in tables}
    for name in dict.fromkeys(map(_name, images)):
        draw = partial(getattr(importlib.import_module(module), name), *map(read.get, draws[name]))
        save_figure(draw, *(path for path in images if _name(path) == name))


def _name(path: Path) -> str:
    return path.name.partition(".")[0]
