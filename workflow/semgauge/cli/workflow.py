"""Commands that set up and run the workflow."""

import os

import click


@click.command(context_settings={"ignore_unknown_options": True})
@click.option("--example", is_flag=True, help="Use the small made-up data set, offline.")
@click.argument("snakemake_arguments", nargs=-1, type=click.UNPROCESSED)
def run(example: bool, snakemake_arguments: tuple[str, ...]) -> None:
    """Run the workflow in the current directory.

    A config.yaml there overlays the defaults. Other arguments go to Snakemake: --cores all, -n,
    --profile slurm, --profile cluster, or a target such as conceptnet.
    """
    from semgauge.pipeline.launch import snakemake_command

    command = snakemake_command(snakemake_arguments, example)
    os.execv(command[0], command)  # so that a signal to this process reaches Snakemake


@click.command()
@click.argument("directory", default=".", type=click.Path(file_okay=False))
def init(directory: str) -> None:
    """Write a short config.yaml for your own ontology and annotations."""
    from semgauge.pipeline.launch import init as write_starter

    click.echo(
        f"Wrote {write_starter(directory)}. Edit it, then run `semgauge run --cores all`.",
        err=True,
    )
