"""A command's result, printed and saved, and never over one of its inputs."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import semgauge
from semgauge.cli.console import Console, echo
from semgauge.io.terminal import is_terminal, width_of
from semgauge.protocol.options import DECLARED
from semgauge.similarity.own.definition import own_metrics

if TYPE_CHECKING:
    import pandas as pd

    from semgauge.scoring.results import Evaluation, Result

_FEW_LINES = 2


def checked_inputs(paths: list[Any], given: dict[str, Any], report: str | None) -> list[Any]:
    from semgauge.io.outputs import refuse_overwriting

    inputs = paths + [
        given[name] for name, one in DECLARED.items() if one.option.is_source(given.get(name))
    ]
    inputs += [layout.split("=", 1)[-1] for layout in given["layout"] or ()]
    inputs += [one.path for one in own_metrics(given["own_metric"])]
    refuse_overwriting([report], inputs)
    return inputs


def deliver(
    console: Console,
    result: "Result",
    inputs: list[Any],
    output: Path | None,
    report: str | None,
    describe: tuple[str, ...] = (),
) -> None:
    from semgauge.io.progress import stage

    if output:
        _save(console, result, inputs, output, report)
    if report:
        with stage(f"writing {report}"):
            semgauge.write_report(cast("Evaluation", result), report, describe=describe)
        console.summary.written.append(report)
    if console.prints_for_a_person:
        name = result._TABLES[0].name
        print_readable(console, name, getattr(result, name))
    else:
        console.print(result.format())
    if console.has_full_summary:
        console.summary.caveats = result.provenance["caveats"]


def _save(
    console: Console, result: "Result", inputs: list[Any], output: Path, report: str | None
) -> None:
    from semgauge.io.outputs import output_folder
    from semgauge.io.progress import stage
    from semgauge.io.results import write_table

    with output_folder(output, inputs, result.provenance, [report]) as folder:
        with stage("making the tables"):
            tables = result.tables()
        for name, table in tables.items():
            with stage(f"writing {name}.tsv"):
                write_table(folder / f"{name}.tsv", table)
        if "curves" in tables:
            from semgauge.report.standalone import write_curves

            write_curves(tables, folder)
    console.summary.written.append(f"{len(tables)} tables, and what made them, to {output}/")
    console.summary.notices_file = str(output / "notices.tsv")


def print_readable(console: Console, name: str, table: "pd.DataFrame") -> None:
    from semgauge.cli.tables import readable

    console.print(readable(name, table, width_of(sys.stdout)))


def print_breakdown(console: Console, evaluation: "Evaluation") -> None:
    """For programs, standard output holds one table, so this one goes to standard error."""
    from semgauge.cli.tables import readable

    parts = evaluation.breakdown
    if console.prints_for_a_person:
        echo("\n" + readable("breakdown", parts, width_of(sys.stdout)))
    if not is_terminal(sys.stderr):
        echo("\n" + evaluation._styled(parts, "text"), err=True)
    elif not console.prints_for_a_person:
        echo("\n" + readable("breakdown", parts, width_of(sys.stderr)) + "\n", err=True)


def findings_of(evaluation: "Evaluation", *, verbose: bool) -> list[str]:
    """Under the first metric. The warnings tell who is not above the baseline, under any."""
    from semgauge.scoring import findings

    names = "systems", "differences", "breakdown", "name_checks"
    tables = {name: getattr(evaluation, name) for name in names}
    metric = evaluation.systems["metric"].iloc[0]
    own = findings.in_rank_order(findings.of_metric(tables, metric))
    said = findings.standings(tables, metric)
    for lines in findings.weakest_lines(own["breakdown"]), findings.name_lines(own["name_checks"]):
        if len(lines) > _FEW_LINES and not verbose:
            said.append(f"{lines[0]} --verbose adds {len(lines) - 1} more such lines.")
        else:
            said += lines
    return said
