"""Commands on an ontology alone: learn vectors, score pairs, explain a score."""

from typing import Any

import click

import semgauge
from semgauge.cli.console import Console, with_console
from semgauge.cli.delivery import print_readable
from semgauge.cli.options import OF_AN_ONTOLOGY, OF_METRICS, embedding_keys, flags, ontology_option
from semgauge.embedding.settings import settings_from
from semgauge.protocol.request import checked


def _metric_arguments(given: dict[str, Any]) -> dict[str, Any]:
    """What the shared options mean to the library. The slow reading comes last."""
    from semgauge.ontology.read import open_ontology

    ontology = given.pop("ontology")
    options = checked(given)
    if metrics := options.pop("metric", None):
        options["metrics"] = metrics
    if embedding := options.get("embedding"):
        options["embedding"] = semgauge.read_embedding(embedding)
    if corpus := options.pop("ic_corpus", None):
        options["corpus"] = semgauge.read_annotations(corpus).affirmed["term"].tolist()
    return options | {"ontology": open_ontology(ontology, {})}


@click.command()
@ontology_option()
@flags(*OF_AN_ONTOLOGY)
@click.option(
    "--output", required=True, type=click.Path(dir_okay=False), help="Written as word2vec text."
)
@embedding_keys
@with_console()
def embed(console: Console, ontology: tuple[str, ...], output: str, **given: Any) -> None:
    """Learn a Node2Vec vector for each term."""
    from semgauge.io.outputs import refuse_overwriting

    refuse_overwriting([output], ontology)
    options = checked({name: given.pop(name) for name in OF_AN_ONTOLOGY})
    settings_from(given)  # before the slow reading
    semgauge.embed(semgauge.read_ontology(ontology), **options, **given).write(output)
    console.summary.written.append(output)


@click.command()
@ontology_option()
@flags(*OF_METRICS)
@click.option(
    "--pairs", required=True, metavar="FILE", help="A table with the columns term1 and term2."
)
@click.option(
    "--credit", is_flag=True, help="Print the credit from 0 to 1 that `evaluate` gives instead."
)
@flags("format")
@with_console()
def similarity(console: Console, pairs: str, credit: bool, format: str, **given: Any) -> None:
    """Print each metric's raw value for pairs of terms."""
    from semgauge.annotations.pairs import read_pairs

    listed = read_pairs(pairs).itertuples(index=False, name=None)
    table = semgauge.score_pairs(pairs=listed, credit=credit, **_metric_arguments(given))
    if console.prints_for_a_person:
        print_readable(console, "similarity", table)
    else:
        console.print(semgauge.format_table(table, format))


@click.command()
@ontology_option()
@flags(*OF_METRICS)
@click.argument("term1")
@click.argument("term2")
@with_console()
def explain(console: Console, term1: str, term2: str, **given: Any) -> None:
    """Show why two terms get their score."""
    console.print(semgauge.explain(term1=term1, term2=term2, **_metric_arguments(given)) + "\n")
