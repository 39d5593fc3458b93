"""The manual's sweep on UBERON, beside the same points as embeddings of their own."""

import resource
import subprocess
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import pandas as pd
import yaml

from benchmarks.harness import Measure, Row
from semgauge.pipeline.launch import snakemake_command
from semgauge.similarity.registry import metrics_of

GRID: dict[str, list[Any]] = {
    "relations": [["is_a"], ["all"]],
    "walks_per_term": [10],
    "walk_length": [5, 20],
    "q": [0.5, 2],
    "epochs": [1, 3],
}


def run(folder: Path, settings: dict[str, Any], *targets: str) -> Measure:
    """The processor time of all the jobs, and the peak memory of the largest."""
    (folder / "config.yaml").write_text(yaml.safe_dump(settings, sort_keys=False))
    earlier = set(folder.glob("logs/**/*.benchmark.tsv"))
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = snakemake_command([*targets, "--cores", "1", "--quiet", "all"], example=False)
    subprocess.run(command, cwd=folder, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    jobs = set(folder.glob("logs/**/*.benchmark.tsv")) - earlier
    peak = pd.concat(pd.read_csv(job, sep="\t") for job in jobs)["max_rss"].max()
    return Measure(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, peak)


def rows(folder: Path) -> Iterator[Row]:
    tests = {"metrics": ["cosine", *metrics_of("classical")], "embeddings": []}
    near_misses = "results/robustness/near_miss.tsv"
    run(folder, {"tests": tests}, near_misses)  # what both sides need
    swept = run(folder, {"sweep": GRID}, "sweep")
    points = {
        f"point{n}": dict(zip(GRID, values, strict=True))
        for n, values in enumerate(product(*GRID.values()))
    }
    apart = run(folder, {"embeddings": points, "tests": tests}, near_misses)
    yield Row(f"A sweep of {len(points)} points", swept, "each as an embedding", apart)
