"""The command that ranks targets for queries."""

from pathlib import Path
from typing import Any

import click

from semgauge.arguments import TOP
from semgauge.cli.console import Console, with_console
from semgauge.cli.delivery import checked_inputs, deliver
from semgauge.cli.options import flags, ontology_option, output_option
from semgauge.protocol.consumers import SEARCH
from semgauge.protocol.options import DECLARED

_SHARED = [
    name
    for name, declared in DECLARED.items()
    if declared.option.has_flag and not SEARCH.objection(name, None)
]


def _count_or_all(_context: click.Context, _flag: click.Parameter, given: str) -> int | None:
    if given.lower() == "all":
        return None
    if not given.isdecimal() or int(given) < 1:
        raise click.BadParameter("give a whole number from 1, or all.")
    return int(given)


@click.command()
@ontology_option(required=False)
@click.option(
    "--queries", required=True, metavar="PATH", help="Annotations, such as patients' phenopackets."
)
@click.option("--targets", required=True, metavar="PATH", help="Annotations, such as HPOA.")
@click.option(
    "--top",
    default=str(TOP),
    metavar="K|all",
    callback=_count_or_all,
    help="How many targets to give for each query.",
)
@click.option(
    "--pairs", metavar="FILE", help="Score only these: a table with the columns query and target."
)
@click.option("--rank-pairs", is_flag=True, help="Also rank each of those among all the targets.")
@click.option("--matches", is_flag=True, help="Give a row for each term, with its best match.")
@click.option(
    "--target-prefix",
    multiple=True,
    metavar="TEXT",
    help="Search only the targets whose names begin so, such as OMIM. Repeatable.",
)
@click.option(
    "--ic-targets",
    is_flag=True,
    help="Take information content from the share of targets that have a term or one below it.",
)
@flags(*_SHARED)
@output_option
@with_console()
def search(
    console: Console,
    ontology: tuple[str, ...],
    queries: str,
    targets: str,
    output: Path | None,
    **given: Any,
) -> None:
    """Rank targets for each query, by the best-match average of their terms.

    This is a research tool, and gives no diagnosis.
    """
    from semgauge.retrieval.request import Search
    from semgauge.retrieval.search import retrieve
    from semgauge.scoring.setup import Setup

    asked = Search(**{name: given.pop(name) for name in given.keys() - _SHARED})
    inputs = checked_inputs([queries, targets, asked.pairs, *ontology], given, None)
    setup = Setup(ontology or None, given, SEARCH)
    deliver(console, retrieve(setup, queries, targets, asked), inputs, output, None)
