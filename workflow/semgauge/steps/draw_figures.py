"""Draw the figures of one stage. One job does all, since most of its time goes to starting."""

import importlib
from functools import partial
from pathlib import Path
from typing import Any

from semgauge.io.results import read_result
from semgauge.report.drawing import NARROW
from semgauge.report.style import save_figure

_TEXT = ["system", "metric", "relation", "branch", "namespace", "set", "run"]


def run(
    *,
    tables: list[Path],
    images: list[Path],
    module: str,
    draws: dict[str, list[str]],
    facts: dict[str, Any] | None = None,
) -> None:
    """`draws` names what each function of the module takes: tables, or `facts` that none holds."""
    given = {_name(path): read_result(path, _TEXT) for path in tables} | (facts or {})
    for name in dict.fromkeys(map(_name, images)):
        draw = partial(getattr(importlib.import_module(module), name), *map(given.get, draws[name]))
        own = [path for path in images if _name(path) == name]
        save_figure(draw, *(path for path in own if NARROW not in path.name))
        save_figure(draw, *(path for path in own if NARROW in path.name), narrow=True)


def _name(path: Path) -> str:
    return path.name.replace(NARROW, "").partition(".")[0]
