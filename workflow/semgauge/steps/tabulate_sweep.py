"""A sweep's tables, and the keys of the point that it chooses."""

from pathlib import Path
from typing import Any

import pandas as pd

from semgauge.io.results import read_result, write_json, write_table
from semgauge.metric_tests.sweep import sweep_tables
from semgauge.pipeline.sweep import Sweep


def run(
    *,
    of_points: list[Path],  # by row of the grid
    of_paper: Path,
    of_classical: Path,
    chosen: Path,
    points: Path,
    grid: list[tuple[str, list[Any]]],  # not a dict, whose keys would come sorted
    paper: dict[str, Any],
    resamples: int,
    seed: int,
    **tables: Path,  # each under the name of its table
) -> None:
    sweep = Sweep(dict(grid), paper)
    swept = pd.DataFrame(sweep.grid).map(lambda v: ",".join(v) if isinstance(v, list) else v)
    *wins, own = (read_result(path).iloc[:, 0] for path in (*of_points, of_paper))
    classical = read_result(of_classical, text=["group"])
    groups = classical.pop("group")
    made = sweep_tables(swept, wins, own, classical, groups, resamples, seed)
    for name, path in tables.items():
        write_table(path, getattr(made, name))
    write_table(points, swept.assign(point=sweep.names))
    name = sweep.names[made.sweep["chosen"].argmax()]
    write_json(chosen, {**sweep.points[name], "point": name})
