"""The files of a run that its report is given, found by the end of their paths."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd

from semgauge.io.results import read_json, read_result
from semgauge.report.drawing import NARROW, Drawing
from semgauge.report.page import Image

_TEXT = ["system", "system1", "system2", "source", "item", "annotator", "relation"]
_TEXT += ["annotator1", "annotator2", "round", "context", "label", "terms", "namespace", "set"]
_TEXT += ["problem", "action", "run", "predicted_name"]
_TEXT += [
    f"{side}_{part}"
    for side in ("gold", "predicted")
    for part in ("term", "label", "spans", "text")
]


class RunFiles:
    def __init__(self, paths: Iterable[Path]) -> None:
        self.paths = list(paths)

    def __contains__(self, ending: str) -> bool:
        return any(path.match(ending) for path in self.paths)

    def all(self, ending: str) -> list[Path]:
        return [path for path in self.paths if path.match(ending)]

    def table(self, ending: str) -> pd.DataFrame:
        path = self.all(ending)[0]
        return read_result(path, _TEXT + ["value"] * path.stem.endswith(("notices", "breakdown")))

    def json(self, ending: str) -> Any:
        return read_json(self.all(ending)[0])

    def drawing(self, ending: str) -> Drawing:
        wide = self.all(ending)[0]
        narrow = wide.with_stem(wide.stem + NARROW)
        return Drawing(wide.read_bytes(), narrow.read_bytes() if narrow in self.paths else None)

    def image(self, ending: str, caption: str) -> Image:
        return Image(self.drawing(ending), caption)
