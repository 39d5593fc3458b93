"""Commands on annotations: score systems, and measure agreement between annotators."""

from collections.abc import Collection
from itertools import chain
from pathlib import Path
from typing import Any

import click

import semgauge
from semgauge.annotations.descriptions import check_described
from semgauge.arguments import pairs_of
from semgauge.cli.console import Console, with_console
from semgauge.cli.delivery import checked_inputs, deliver, findings_of, print_breakdown
from semgauge.cli.help import GroupedCommand
from semgauge.cli.options import scoring_options
from semgauge.errors import InputError

_TO_EVALUATE = """\
semgauge evaluate --ontology anatomy.obo --gold gold.tsv \\
  --system dictionary=system_dictionary.tsv \\
  --system tagger=system_tagger.tsv --report report.html"""
_TO_AGREE = """\
semgauge agree --ontology anatomy.obo --annotator first=curator1.tsv \\
  --annotator second=curator2.tsv --report report.html"""


@click.command(cls=GroupedCommand, epilog=_TO_EVALUATE)
@click.option(
    "--gold", required=True, metavar="PATH", help="The gold standard: a file, folder or archive."
)
@click.option(
    "--system",
    required=True,
    multiple=True,
    metavar="NAME=PATH",
    help="A system's annotations. Repeat it for each, and repeat a NAME for its several runs.",
)
@scoring_options
@with_console()
def evaluate(
    console: Console,
    gold: str,
    system: tuple[str, ...],
    ontology: tuple[str, ...],
    output: Path | None,
    report: str | None,
    describe: tuple[str, ...],
    **given: Any,
) -> None:
    """Rank systems against a gold standard, with partial credit and intervals."""
    systems = _named_paths("--system", system, with_runs=True)
    inputs = checked_inputs([gold, *chain(*systems.values()), *ontology], given, report)
    _check_describe(describe, report, systems)
    evaluation = semgauge.evaluate(ontology or None, gold, systems, **given)
    deliver(console, evaluation, inputs, output, report, describe)
    if given["by"]:
        print_breakdown(console, evaluation)
    if console.has_full_summary:
        console.summary.findings = findings_of(evaluation, verbose=console.verbose)


@click.command(cls=GroupedCommand, epilog=_TO_AGREE)
@click.option(
    "--annotator",
    multiple=True,
    metavar="NAME=PATH",
    help="An annotator's annotations. Repeat it for each.",
)
@click.option(
    "--annotations", metavar="PATH", help="Everyone's, in one table with an annotator column."
)
@scoring_options
@with_console()
def agree(
    console: Console,
    annotator: tuple[str, ...],
    annotations: str | None,
    ontology: tuple[str, ...],
    output: Path | None,
    report: str | None,
    describe: tuple[str, ...],
    **given: Any,
) -> None:
    """Krippendorff's alpha with partial credit, and F1 between each pair of annotators."""
    if bool(annotator) == bool(annotations):
        raise click.UsageError("Give either --annotator for each annotator, or --annotations.")
    paths = {name: path for name, (path,) in _named_paths("--annotator", annotator).items()}
    inputs = checked_inputs([annotations, *paths.values(), *ontology], given, report)
    _check_describe(describe, report, paths)
    agreement = semgauge.agree(ontology or None, annotations or paths, **given)
    deliver(console, agreement, inputs, output, report, describe)


def _check_describe(describe: tuple[str, ...], report: str | None, names: Collection[str]) -> None:
    """Before the slow reading, if the annotators' names are known by then."""
    if describe and not report:
        raise click.UsageError("--describe is for the page, so give --report too.")
    described = dict(pairs_of("describe", describe))
    if names:
        check_described("--describe", described, names)


def _named_paths(
    option: str, arguments: tuple[str, ...], *, with_runs: bool = False
) -> dict[str, list[Path]]:
    """Both a name and a path may hold an equals sign, so the path is what exists."""
    paths, written = dict[str, list[Path]](), set[str]()
    for argument in arguments:
        cuts = [at for at, character in enumerate(argument) if character == "="]
        readings = [(argument[:at], argument[at + 1 :]) for at in cuts]
        readings.append((Path(argument).stem, argument))
        # Shells do not expand ~ after the equals sign.
        existing = (
            found for found in readings if found[1] and Path(found[1]).expanduser().exists()
        )
        name, path = next(existing, readings[0])
        # Two files that merely have one name are not meant as runs.
        is_run = with_runs and path != argument and name in written
        if not (name and path) or (name in paths and not is_run):
            unless = ", unless they are runs of one system" * with_runs
            raise InputError(
                f"{option} {argument}: write NAME=PATH, with a different name each time{unless}."
            )
        if (file := Path(path).expanduser()) in paths.setdefault(name, []):
            raise InputError(f"{option} {argument} is given twice, and is not two runs.")
        paths[name].append(file)
        written.update([name] if path != argument else [])
    return paths
