"""The command that shows how a file is read."""

from functools import cache, partial
from typing import Any

import click

import semgauge
from semgauge.cli.console import Console, with_console
from semgauge.cli.options import flags, ontology_option

_OF_READING = ("column", "item_column", "term_column", "layout", "sheet", "slot", "ignore_terms")


@click.command()
@click.argument("path")
@ontology_option(required=False)
@click.option("--gold", metavar="PATH", help="The gold standard that it is to be scored against.")
@click.option(
    "--save-layout",
    type=click.Path(dir_okay=False),
    help="Save what was found, for --layout to read the file again with no guess.",
)
@flags(*_OF_READING, "prefix")
@with_console(summarises=False)
def inspect(
    console: Console,
    path: str,
    ontology: tuple[str, ...],
    gold: str | None,
    save_layout: str | None,
    prefix: tuple[str, ...] | None,
    **given: Any,
) -> None:
    """Show how annotations are read: each role's column and why, what is left, and the doubts."""
    from semgauge.annotations import inspection, layout
    from semgauge.annotations.names import GOLD, ONTOLOGY
    from semgauge.annotations.read import read, unmatched_headings
    from semgauge.annotations.roles.choices import Choices
    from semgauge.annotations.roles.evidence import Evidence
    from semgauge.arguments import pairs_of
    from semgauge.io.outputs import refuse_overwriting
    from semgauge.notices.notice import announce, summaries
    from semgauge.ontology.read import open_ontology

    refuse_overwriting([save_layout], [path, gold, *ontology])
    choices = Choices.given(**given)
    # So the flags of an `evaluate` can be tried as they are.
    others = [GOLD] if gold else []
    name = min(choices.names - {ONTOLOGY, *others}, default="")
    choices.require_names([name, *others])
    columns = choices.by_file.get(ONTOLOGY, {})
    terms = cache(partial(open_ontology, ontology, columns)) if ontology else None
    evidence = Evidence(terms, rewrites=pairs_of("prefix", prefix))
    if gold:
        truth: semgauge.Annotations = read(gold, choices.for_file(GOLD), evidence, gold)[0]
        announce(notice for notice in truth.notices if notice.is_doubt)
        evidence = evidence.with_gold(truth)
    annotations, reading = read(path, choices.for_file(name), evidence, path)
    announce(unmatched_headings([annotations, *([truth] if gold else [])]))
    console.print(inspection.describe(path, annotations, reading))
    if save_layout:
        doubts = summaries(notice for notice in annotations.notices if notice.is_doubt)
        about = ["Check these, since reading with this layout settles them."] if doubts else []
        layout.save_layout(save_layout, inspection.layout_of(path, reading), about + doubts)
