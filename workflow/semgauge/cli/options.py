"""The options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from semgauge.arguments import FORMATS
from semgauge.scoring.protocol import CHOICES, Protocol
from semgauge.similarity.registry import METRICS

Command = TypeVar("Command", bound=Callable[..., None])
Decorator = Callable[[Command], Command]


def _all_of(*options: Callable[[Any], Any]) -> Decorator[Any]:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _joined(
    _context: click.Context, _option: click.Parameter, values: tuple[str, ...]
) -> str | None:
    return ",".join(values) or None


def _repeatable(name: str, metavar: str, help: str) -> Callable[[Any], Any]:
    return click.option(name, multiple=True, metavar=metavar, help=f"{help} Repeatable.")


def _choice(name: str, help: str) -> Callable[[Any], Any]:
    choices = click.Choice(CHOICES[name])
    return click.option(f"--{name}", default=getattr(Protocol, name), type=choices, help=help)


format_option = click.option(
    "--format",
    default="tsv",
    type=click.Choice(FORMATS),
    help="Of the printed table. text, markdown and latex are rounded, with the main columns only.",
)


def ontology_options(*, required: bool = True) -> Decorator[Any]:
    return _all_of(
        click.option(
            "--ontology",
            required=required,
            multiple=True,
            metavar="FILE",
            help=(
                "OBO, OBO Graphs JSON, OWL, SKOS or a table of parents. Repeat it to combine files."
            ),
        ),
        click.option(
            "--relations",
            default=["is_a"],
            multiple=True,
            callback=_joined,
            metavar="A,B",
            help="Relations to follow, or all.",
        ),
        click.option(
            "--genus", is_flag=True, help="Count the genus of a logical definition as a parent."
        ),
        _repeatable("--prefix", "FROM=TO", "Rewrite an id prefix; leave FROM empty for bare ids."),
        click.option(
            "--seed",
            default=1,
            type=click.IntRange(0, 2**31 - 1),
            metavar="N",
            help="Seeds vectors, tests and baselines.",
        ),
    )


def metric_options(*, needs_ontology: bool = True) -> Decorator[Any]:
    return _all_of(
        ontology_options(required=needs_ontology),
        click.option(
            "--metric",
            multiple=True,
            callback=_joined,
            metavar="A,B",
            help=f"Any of {', '.join(METRICS)}.  [default: jaccard]",
        ),
        click.option(
            "--embedding",
            metavar="FILE",
            help="Vectors from any tool. Without it they are learned once and cached.",
        ),
        click.option(
            "--ic-corpus",
            metavar="PATH",
            help="Annotations to take information content from, in place of the ontology alone.",
        ),
        click.option(
            "--encoder",
            metavar="NAME_OR_FOLDER",
            help="The sentence encoder of the metrics that need one.",
        ),
    )


scoring_options = _all_of(
    metric_options(needs_ontology=False),
    _repeatable(
        "--column",
        "ROLE=HEADING",
        "Name a column, by heading or by number from 1; ROLE=none turns it off. Roles: item term "
        "label start end spans text context score rank negated type group annotator.",
    ),
    click.option("--item-column", metavar="HEADING", help="The same as --column item=HEADING."),
    click.option(
        "--term-column", metavar="HEADING", help="The same for term, such as 'Quality ID'."
    ),
    click.option("--sheet", metavar="NAME", help="The sheet of a workbook."),
    click.option(
        "--text", metavar="PATH", help="The documents, to check offsets and show context."
    ),
    _repeatable("--type", "NAME", "Keep only annotations of this type."),
    _repeatable("--under", "ID", "Keep only terms at or below this one."),
    _repeatable(
        "--where",
        "HEADING=A,B",
        "Keep only rows with one of these values, in files that have the column.",
    ),
    _choice(
        "negation",
        "match: polarity must agree. drop: leave negated rows out. ignore: all is affirmed. "
        "auto: match if every file states polarity, or else drop.",
    ),
    click.option(
        "--threshold", type=float, metavar="X", help="Keep predictions with at least this score."
    ),
    click.option(
        "--top", type=int, metavar="K", help="Keep the first K predictions per item or span."
    ),
    _choice(
        "level",
        "document scores each document's distinct terms.  [default: mention, if every file has "
        "spans]",
    ),
    _choice("spans", "What boundaries earn: their shared share, 1 if equal, or 1 if they overlap."),
    click.option("--ignore-terms", is_flag=True, help="Score the spans alone."),
    click.option(
        "--statements",
        is_flag=True,
        help="Score whole statements: Phenoscape rows, relations, or --slot columns.",
    ),
    _repeatable("--slot", "HEADING", "A column that holds one slot of a statement."),
    _choice("matching", "auto is best for items and one_to_one for spans."),
    _choice("average", "macro_pr is the F1 of mean precision and mean recall."),
    _choice("preset", "Follow the scorer of the CRAFT shared task, or cafaeval."),
    click.option("--weights", metavar="PATH", help="For cafa: information accretion, as its -ia."),
    _choice("propagate", "For cafa: as its -prop.  [default: max]"),
    _repeatable(
        "--by",
        "type|branch|HEADING",
        "Also score per type, top-level branch or column of the gold standard.",
    ),
    click.option(
        "--resamples",
        default=Protocol.resamples,
        metavar="N",
        help="Permutations in a paired test.",
    ),
    click.option(
        "--strict", is_flag=True, help="Make an error of every notice that may mean a wrong score."
    ),
    click.option(
        "--no-text", is_flag=True, help="Keep the documents' text out of the page and the tables."
    ),
    format_option,
    click.option(
        "--output",
        type=click.Path(file_okay=False, path_type=Path),
        help="Save every table here, with what made them.",
    ),
    click.option(
        "--report", type=click.Path(dir_okay=False), help="Save a self-contained HTML page."
    ),
)
