"""The `semgauge` command. Commands import what they need when they run, to keep --help quick."""

import sys
from typing import Any

import click

import semgauge
from semgauge.cli.console import echo
from semgauge.cli.evaluation import agree, evaluate
from semgauge.cli.inspection import inspect
from semgauge.cli.meta import meta
from semgauge.cli.scoring import embed, explain, similarity
from semgauge.cli.search import search
from semgauge.cli.workflow import init, run
from semgauge.errors import InputError


class _Commands(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            raise  # click ends quietly, as after `| head`
        except (InputError, OSError) as error:
            echo(f"Error: {error}\n", err=True)
            sys.exit(2)


@click.group(
    cls=_Commands,
    commands=[run, init, inspect, evaluate, agree, search, similarity, explain, embed, meta],
    context_settings={"help_option_names": ["-h", "--help"], "show_default": True},
)
@click.version_option(semgauge.__version__, prog_name="semgauge")
def main() -> None:
    """Score ontology annotators with partial credit, and test the similarity behind that credit."""
