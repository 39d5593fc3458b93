"""Draw one figure, in each format."""

import importlib
from pathlib import Path

from semgauge.io.results import read_result
from semgauge.report.style import save_figure

_TEXT = ["system", "metric", "relation", "branch"]


def run(*, tables: list[Path], svg: Path, png: Path, module: str, function: str) -> None:
    draw = getattr(importlib.import_module(module), function)
    save_figure(lambda: draw(*(read_result(path, _TEXT) for path in tables)), svg, png)
