"""The meta-analysis command."""

import json
from pathlib import Path

import click

import semgauge
from semgauge.cli.console import Console, with_console
from semgauge.cli.options import flags


@click.command()
@click.argument("table")
@click.option(
    "--tau-prior",
    default="half_normal:0.5",
    metavar="PRIOR",
    help="half_normal:SCALE, half_cauchy:SCALE, log_normal:MEANLOG,SDLOG, "
    "sqrt_inverse_gamma:SHAPE,SCALE, uniform, or a name such as 'Gamma (1.0)'.",
)
@click.option("--mu-prior", default="uniform", metavar="PRIOR", help="uniform or normal:MEAN,SD.")
@click.option(
    "--effect",
    metavar="METHOD",
    help="For counts: bootstrap, delta or exact.  [default: exact if most tables have a cell "
    "below 5, or else bootstrap]",
)
@click.option(
    "--zero-cells",
    metavar="RULE",
    help="paper, add_one, add_half or drop. The first three also keep tables with an empty row or "
    "column.  [default: such tables are left out, and other zeros get paper]",
)
@click.option(
    "--leave-one-out", is_flag=True, help="Add a fit without each stratum to --json and --output."
)
@click.option(
    "--json", "as_json", is_flag=True, help="Print everything as JSON, cross-checks included."
)
@click.option(
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save tables and figures here.",
)
@flags("format")
@with_console(summarises=False)
def meta(
    console: Console,
    table: str,
    format: str,
    leave_one_out: bool,
    as_json: bool,
    output: Path | None,
    **model: str,
) -> None:
    """Bayesian random-effects meta-analysis.

    TABLE has a label column, then n1 n2 n3 n4 (counts), ai n1i ci n2i (events and totals), or
    y sigma or yi vi (effects). Prints the posterior of tau, mu, a new stratum and each stratum,
    with its weight; counts give log odds ratios.
    """
    from semgauge.io.outputs import output_folder
    from semgauge.io.provenance import Origin, versions
    from semgauge.io.results import write_table
    from semgauge.meta.tables import printed_table, tables_of

    if leave_one_out and not (as_json or output):
        raise click.UsageError("--leave-one-out needs --json or --output.")
    analysis = semgauge.meta_analyse(semgauge.read_strata(table), **model)
    extra = {"leave_one_out": analysis.leave_one_out} if leave_one_out else {}
    if output:
        provenance = {
            "versions": versions(("numpy", "scipy", "pandas")),
            "inputs": [{"role": "strata", **Origin.of(table)._asdict()}],
            "protocol": analysis.model,
        }
        with output_folder(output, [table], provenance) as folder:
            for name, frame in (tables_of(analysis) | extra).items():
                write_table(folder / f"{name}.tsv", frame)
            semgauge.write_meta_figures(analysis, folder)
    if as_json:
        content = analysis.to_dict() | {
            name: frame.to_dict("records") for name, frame in extra.items()
        }
        console.print(json.dumps(content, indent=2, allow_nan=False) + "\n")
    else:
        console.print(semgauge.format_table(printed_table(analysis), format))
