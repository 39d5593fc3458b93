"""python -m benchmarks [STAGE ...] prints a Markdown table."""

import importlib
import os
import sys
import tempfile
from pathlib import Path

from benchmarks.harness import Measure

STAGES = (
    "reading",
    "embedding",
    "sweep",
    "pairs",
    "search",
    "evaluation",
    "cafa",
    "meta",
    "corpus",
    "growth",
    "tables",
    "vocabulary",
)


def cells(measure: Measure | None) -> list[str]:
    return [f"{measure.seconds:.3g}", f"{measure.peak_mb:.0f}"] if measure else ["", ""]


def main(stages: list[str]) -> None:
    if unknown := set(stages) - set(STAGES):
        sys.exit(f"No stage {unknown.pop()}. Choose from: {', '.join(STAGES)}")
    if mirror := os.environ.get("SEMGAUGE_MIRROR"):
        os.environ["SEMGAUGE_MIRROR"] = str(Path(mirror).resolve())
    print("| Task | s | MB | Beside | s | MB | Time ratio |\n|---|--:|--:|---|--:|--:|--:|")
    for stage in stages:
        with tempfile.TemporaryDirectory() as folder:
            for task, ours, beside, other in importlib.import_module(f"benchmarks.{stage}").rows(
                Path(folder)
            ):
                ratio = f"{other.seconds / ours.seconds:.1f}" if other else ""
                print(
                    "|",
                    " | ".join([task, *cells(ours), beside, *cells(other), ratio]),
                    "|",
                    flush=True,
                )


main(sys.argv[1:] or list(STAGES))
