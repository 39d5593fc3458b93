"""Flags, from the options' declarations."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args, get_origin

import click

from semgauge.embedding.settings import flag_of, key_schemas
from semgauge.embedding.trainers import TRAINERS
from semgauge.protocol.options import DECLARED, Declared
from semgauge.protocol.request import choices_of

Decorator = Callable[[Any], Any]

OF_AN_ONTOLOGY = ("relations", "genus", "prefix", "seed")
OF_METRICS = (*OF_AN_ONTOLOGY, "metric", "own_metric", "embedding", "ic_corpus", "encoder")


def _all_of(*options: Decorator) -> Decorator:
    def decorate(command: Any) -> Any:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _number_in(annotation: Any) -> type | None:
    if annotation in (int, float):
        return annotation  # type: ignore[no-any-return]
    return next(filter(None, map(_number_in, get_args(annotation))), None)


def _none_if_absent(_context: click.Context, _flag: click.Parameter, given: Any) -> Any:
    return given or None


def _flag(declared: Declared) -> Decorator:
    option, annotation = declared.option, declared.annotation
    settings: dict[str, Any] = {"help": option.help, "metavar": option.metavar}
    if annotation is bool:
        settings["is_flag"] = True
    elif get_origin(annotation) is tuple:
        settings |= {
            "multiple": True,
            "callback": _none_if_absent,
            "help": f"{option.help} Repeatable.",
        }
    else:
        choices = choices_of(annotation)
        settings["type"] = click.Choice(choices) if choices else _number_in(annotation) or str
    if declared.default:
        settings["default"] = declared.default
    return click.option(declared.flag, **settings)


def flags(*names: str) -> Decorator:
    return _all_of(*(_flag(DECLARED[name]) for name in names))


def ontology_option(*, required: bool = True) -> Decorator:
    return click.option(
        "--ontology",
        required=required,
        multiple=True,
        metavar="PATH",
        help="OBO, OBO Graphs JSON, OWL, SKOS, SNOMED CT, MeSH, ICD or a table of parents. "
        "Repeat it to combine files.",
    )


embedding_keys = _all_of(
    *(
        click.option(
            flag_of(key),
            default=own["default"],
            type=click.Choice(list(TRAINERS)) if key == "trainer" else None,
            is_flag=own["type"] == "boolean",
            help=own["description"],
        )
        for key, own in key_schemas().items()
        if key not in OF_AN_ONTOLOGY
    )
)

output_option = click.option(
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="Save every table here, with what made them.",
)

scoring_options = _all_of(
    ontology_option(required=False),
    flags(*(name for name, declared in DECLARED.items() if declared.option.has_flag)),
    output_option,
    click.option(
        "--report", type=click.Path(dir_okay=False), help="Save a self-contained HTML page."
    ),
    click.option(
        "--describe",
        multiple=True,
        metavar="NAME=TEXT",
        help="Tell the page's reader about gold, item, systems, or an annotator. Repeatable.",
    ),
)
