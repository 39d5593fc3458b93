"""A command's result, printed and saved, and never over one of its inputs."""

from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

import click

import semgauge
from semgauge.protocol.options import DECLARED
from semgauge.similarity.own.definition import own_metrics

if TYPE_CHECKING:
    from semgauge.scoring.results import Evaluation, Result


def checked_inputs(paths: list[Any], given: dict[str, Any], report: str | None) -> list[Any]:
    from semgauge.io.outputs import refuse_overwriting

    inputs = paths + [
        given[name] for name, one in DECLARED.items() if one.option.is_source(given.get(name))
    ]
    inputs += [layout.split("=", 1)[-1] for layout in given["layout"] or ()]
    inputs += [one.path for one in own_metrics(given["own_metric"])]
    refuse_overwriting([report], inputs)
    return inputs


def deliver(result: "Result", inputs: list[Any], output: Path | None, report: str | None) -> None:
    from semgauge.io.outputs import output_folder
    from semgauge.io.results import write_table

    if output:
        with output_folder(output, inputs, result.provenance, [report]) as folder:
            tables = result.tables()
            for name, table in tables.items():
                write_table(folder / f"{name}.tsv", table)
            if "curves" in tables:
                from semgauge.report.standalone import write_curves

                write_curves(tables, folder)
    if report:
        semgauge.write_report(cast("Evaluation", result), report)
    click.echo(result.format(), nl=False)
