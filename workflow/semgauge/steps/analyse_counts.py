"""The meta-analysis of the relations' tables. Every output says whose counts it used."""

from pathlib import Path
from typing import Any

from semgauge.conceptnet.pool import analysable, require_two
from semgauge.io.results import read_result, write_json, write_table
from semgauge.meta.analysis import meta_analyse
from semgauge.meta.tables import WEIGHT_AND_NOTE, compare_priors, tables_of


def run(
    *,
    counts: Path,
    tables: list[Path],
    summary: Path,
    origin: str,
    scored_by: list[str],
    model: dict[str, Any],
    compared: list[str],
) -> None:
    given = read_result(counts)
    strata, left_out = analysable(given, model)
    require_two(given, left_out, model)
    analysis = meta_analyse(strata, **model)
    made = tables_of(analysis) | {"priors": compare_priors(strata, compared, model)}
    made["relations"] = made["strata"].rename(columns={"label": "relation"})
    made["leave_one_out"] = analysis.leave_one_out.rename(columns={"label": "relation"})
    for path in tables:
        table = made[path.stem]
        last = table.filter(WEIGHT_AND_NOTE)
        write_table(path, table.drop(columns=last.columns).assign(counts=origin).join(last))
    content = {"counts": origin, "left_out": left_out, **analysis.to_dict()}
    write_json(summary, content | {"scored_by": scored_by})
