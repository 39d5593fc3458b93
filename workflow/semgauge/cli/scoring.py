"""Commands on an ontology: learn vectors, score pairs, explain a score, evaluate systems."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

import semgauge
from semgauge.embedding.trainers import TRAINERS
from semgauge.errors import InputError
from semgauge.evaluation.options import CHOICES, Options
from semgauge.similarity.registry import METRICS, check_metrics

Command = TypeVar("Command", bound=Callable[..., None])


def _joined(
    _context: click.Context, _option: click.Parameter, values: tuple[str, ...]
) -> str | None:
    return ",".join(values) or None


def _ontology_options(command: Command) -> Command:
    for option in (
        click.option(
            "--seed",
            default=1,
            type=click.IntRange(0, 2**31 - 1),
            metavar="N",
            help="Seeds vectors and intervals.",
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
            "--ontology",
            required=True,
            multiple=True,
            metavar="FILE",
            help="OBO, OBO Graphs JSON or OWL. Repeat it to combine files.",
        ),
    ):
        command = option(command)
    return command


def _metric_options(command: Command) -> Command:
    for option in (
        click.option(
            "--ic-corpus",
            metavar="PATH",
            help="Annotations to take information content from, in place of the ontology alone.",
        ),
        click.option(
            "--embedding",
            metavar="FILE",
            help="Vectors from any tool. Without it they are learned once and cached.",
        ),
        click.option(
            "--metric",
            multiple=True,
            callback=_joined,
            metavar="A,B",
            help=f"Any of {', '.join(METRICS)}.  [default: jaccard]",
        ),
    ):
        command = option(command)
    return _ontology_options(command)


def _metric_arguments(given: dict[str, Any], **columns: str | None) -> dict[str, Any]:
    """What the shared options mean to the library. The slow reading comes last."""
    embedding, corpus = given.pop("embedding"), given.pop("ic_corpus")
    if metrics := given.pop("metric"):
        given["metrics"] = check_metrics(metrics)
    return given | {
        "embedding": semgauge.read_embedding(embedding) if embedding else None,
        "corpus": semgauge.read_annotations(corpus, **columns).frame["term"].tolist()
        if corpus
        else None,
        "ontology": semgauge.read_ontology(given["ontology"]),
    }


@click.command()
@_ontology_options
@click.option(
    "--output", required=True, type=click.Path(dir_okay=False), help="Written as word2vec text."
)
@click.option("--trainer", default="skipgram", type=click.Choice(list(TRAINERS)))
def embed(ontology: tuple[str, ...], output: str, relations: str, trainer: str, seed: int) -> None:
    """Learn a Node2Vec vector for each term."""
    graph = semgauge.read_ontology(ontology)
    semgauge.embed(graph, relations=relations, trainer=trainer, seed=seed).write(output)


@click.command()
@_metric_options
@click.option(
    "--pairs", required=True, metavar="FILE", help="A table with the columns term1 and term2."
)
def similarity(pairs: str, **given: Any) -> None:
    """Print each metric's raw value for pairs of terms."""
    from semgauge.annotations.pairs import read_pairs
    from semgauge.io.results import format_table

    listed = read_pairs(pairs).itertuples(index=False, name=None)
    click.echo(
        format_table(semgauge.score_pairs(pairs=listed, **_metric_arguments(given))), nl=False
    )


@click.command()
@_metric_options
@click.argument("term1")
@click.argument("term2")
def explain(**given: Any) -> None:
    """Show why two terms get their score."""
    click.echo(semgauge.explain(**_metric_arguments(given)))


@click.command()
@_metric_options
@click.option(
    "--gold", required=True, metavar="PATH", help="The gold standard: a file or a folder."
)
@click.option(
    "--system",
    required=True,
    multiple=True,
    metavar="NAME=PATH",
    help="A system's annotations. Repeat it for each.",
)
@click.option(
    "--item-column", metavar="HEADING", help="The item column, if its heading is unusual."
)
@click.option("--term-column", metavar="HEADING", help="The term column, such as 'Quality ID'.")
@click.option(
    "--matching",
    default=Options.matching,
    type=click.Choice(CHOICES["matching"]),
    help="auto is best for items and one_to_one for spans.",
)
@click.option("--average", default=Options.average, type=click.Choice(CHOICES["average"]))
@click.option(
    "--preset", type=click.Choice(CHOICES["preset"]), help="Follow the CRAFT shared task's rules."
)
@click.option("--resamples", default=Options.resamples, metavar="N", help="Bootstrap resamples.")
@click.option("--strict", is_flag=True, help="Make unknown or mapped ids and missing items errors.")
@click.option(
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save every table here: differences, matches and more.",
)
@click.option("--report", type=click.Path(dir_okay=False), help="Save a self-contained HTML page.")
def evaluate(
    gold: str,
    system: tuple[str, ...],
    item_column: str | None,
    term_column: str | None,
    output: Path | None,
    report: str | None,
    **given: Any,
) -> None:
    """Rank systems against a gold standard, with partial credit and intervals."""
    from semgauge.evaluation.evaluate import TABLES
    from semgauge.io.results import format_table, write_table

    columns = {"item_column": item_column, "term_column": term_column}
    paths = _named_paths(system)
    evaluation = semgauge.evaluate(
        gold=semgauge.read_annotations(gold, **columns),
        systems={name: semgauge.read_annotations(path, **columns) for name, path in paths.items()},
        **_metric_arguments(given, **columns),
    )
    if output:
        for name in TABLES:
            write_table(output / f"{name}.tsv", getattr(evaluation, name))
    if report:
        semgauge.write_report(evaluation, report)
    click.echo(format_table(evaluation.systems), nl=False)


def _named_paths(arguments: tuple[str, ...]) -> dict[str, Path]:
    paths = {}
    for argument in arguments:
        name, equals, path = argument.partition("=")
        if not equals:
            name, path = Path(argument).stem, argument
        elif not Path(path).expanduser().exists() and Path(argument.rpartition("=")[2]).exists():
            name, _, path = argument.rpartition("=")  # a name like lr=0.1
        if not (name and path) or name in paths:
            raise InputError(
                f"--system {argument}: write NAME=PATH, with a different name each time."
            )
        paths[name] = Path(path).expanduser()  # shells do not expand ~ after the =
    return paths
