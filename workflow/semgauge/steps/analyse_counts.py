"""The meta-analysis of the relations' tables. Every output says whose counts it used."""

from pathlib import Path

from semgauge.conceptnet.counts import analysable
from semgauge.io.results import read_result, write_json, write_table
from semgauge.meta.analysis import meta_analyse
from semgauge.meta.tables import compare_priors, tables_of


def run(
    *,
    counts: Path,
    tables: list[Path],
    summary: Path,
    origin: str,
    model: dict[str, str],
    compared: list[str],
) -> None:
    strata, left_out = analysable(read_result(counts), model["effect"], model["zero_cells"])
    analysis = meta_analyse(strata, **model)
    made = tables_of(analysis) | {"priors": compare_priors(strata, compared, model)}
    made["relations"] = made["strata"].rename(columns={"label": "relation"})
    made["leave_one_out"] = analysis.leave_one_out.rename(columns={"label": "relation"})
    for path in tables:
        write_table(path, made[path.stem].assign(counts=origin))
    write_json(summary, {"counts": origin, "left_out": left_out, **analysis.to_dict()})
