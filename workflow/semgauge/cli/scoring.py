"""Commands on an ontology alone: learn vectors, score pairs, explain a score."""

from typing import Any

import click

import semgauge
from semgauge.cli.options import format_option, metric_options, ontology_options
from semgauge.embedding.trainers import TRAINERS
from semgauge.similarity.registry import check_metrics


def _metric_arguments(given: dict[str, Any]) -> dict[str, Any]:
    """What the shared options mean to the library. The slow reading comes last."""
    embedding, corpus = given.pop("embedding"), given.pop("ic_corpus")
    if metrics := given.pop("metric"):
        given["metrics"] = check_metrics(metrics)
    return given | {
        "embedding": semgauge.read_embedding(embedding) if embedding else None,
        "corpus": semgauge.read_annotations(corpus).affirmed["term"].tolist() if corpus else None,
        "ontology": semgauge.read_ontology(given["ontology"]),
    }


@click.command()
@ontology_options()
@click.option(
    "--output", required=True, type=click.Path(dir_okay=False), help="Written as word2vec text."
)
@click.option("--trainer", default="skipgram", type=click.Choice(list(TRAINERS)))
def embed(ontology: tuple[str, ...], output: str, **given: Any) -> None:
    """Learn a Node2Vec vector for each term."""
    from semgauge.io.outputs import refuse_overwriting

    refuse_overwriting([output], ontology)
    semgauge.embed(semgauge.read_ontology(ontology), **given).write(output)


@click.command()
@metric_options()
@click.option(
    "--pairs", required=True, metavar="FILE", help="A table with the columns term1 and term2."
)
@format_option
def similarity(pairs: str, format: str, **given: Any) -> None:
    """Print each metric's raw value for pairs of terms."""
    from semgauge.annotations.pairs import read_pairs

    listed = read_pairs(pairs).itertuples(index=False, name=None)
    table = semgauge.score_pairs(pairs=listed, **_metric_arguments(given))
    click.echo(semgauge.format_table(table, format), nl=False)


@click.command()
@metric_options()
@click.argument("term1")
@click.argument("term2")
def explain(**given: Any) -> None:
    """Show why two terms get their score."""
    click.echo(semgauge.explain(**_metric_arguments(given)))
