"""The keys of an embedding. From its field here come each one's flag, keyword and schema."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from functools import cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from semgauge.embedding.trainers import TRAINERS
from semgauge.errors import InputError, suggest

PAPER = "paper"  # the name of the embedding with the default keys

Bias = Annotated[float, Field(ge=0.001, le=1000)]
Count = Annotated[int, Field(ge=1, le=1_000_000)]

_READ_BY = {"window": "skipgram", "negatives": "skipgram"}
_READ_BY |= {"batch_size": "adam", "learning_rate": "adam"}


def _is(description: str, **limits: Any) -> Any:
    return Field(description=description, **limits)


@dataclass(frozen=True)
class WalkSettings:
    """The defaults, here and below, are the paper's."""

    p: Annotated[Bias, _is("The return parameter: above 1, walks seldom turn back.")] = 0.5
    q: Annotated[Bias, _is("The in-out parameter: above 1, walks stay close.")] = 2.0
    walks_per_term: Annotated[int, _is("Walks from each term.", ge=1, le=10_000)] = 100
    walk_length: Annotated[int, _is("In terms, the first included.", ge=2, le=10_000)] = 5
    relations: Annotated[tuple[str, ...], _is("The edges to walk.", min_length=1)] = ("is_a",)
    directed: Annotated[bool, _is("Walk from child to parent only.")] = False


@dataclass(frozen=True)
class TrainingSettings:
    trainer: Annotated[str, _is("adam is the paper's own.")] = "skipgram"
    dimensions: Annotated[int, _is("The numbers in a vector.", ge=2, le=20_000)] = 128
    epochs: Annotated[Count, _is("Passes over the walks.")] = 2
    unit_length: Annotated[bool, _is("Scale each vector to length 1.")] = False
    window: Annotated[Count, _is("For skipgram: terms of context on each side.")] = 5
    negatives: Annotated[Count, _is("For skipgram: random terms per true one.")] = 5
    batch_size: Annotated[Count, _is("For adam: pairs per step.")] = 50
    learning_rate: Annotated[float, _is("For adam: the size of a step.", gt=0, le=1)] = 1e-3


@cache
def key_schemas() -> dict[str, Any]:
    """Each key's type, limits, default and description, as JSON Schema."""
    parts = (TypeAdapter(part).json_schema() for part in (WalkSettings, TrainingSettings))
    return {key: own for part in parts for key, own in part["properties"].items()}


def walking_of(embedding: Mapping[str, Any]) -> dict[str, Any]:
    return {key.name: embedding[key.name] for key in fields(WalkSettings)}


def training_of(embedding: Mapping[str, Any]) -> dict[str, Any]:
    """Without another trainer's keys, so that changing those reruns nothing."""
    trainer, keys = embedding["trainer"], (key.name for key in fields(TrainingSettings))
    return {key: embedding[key] for key in keys if _READ_BY.get(key, trainer) == trainer}


def settings_from(keys: Mapping[str, Any]) -> tuple[WalkSettings, TrainingSettings]:
    """From a caller's keywords, checked. None stands for the default."""
    known = key_schemas()
    if unknown := keys.keys() - known.keys():
        raise TypeError(f"An embedding has no key {min(unknown)!r}. {suggest(min(unknown), known)}")
    given = {key: value for key, value in keys.items() if value is not None}
    try:
        walking = TypeAdapter(WalkSettings).validate_python(given)
        training = TypeAdapter(TrainingSettings).validate_python(given)
    except ValidationError as errors:
        error = errors.errors()[0]
        flag, problem = flag_of(str(error["loc"][0])), error["msg"].replace("Input", "it", 1)
        raise InputError(f"{flag} is {error['input']!r}, but {problem}.") from None
    if training.trainer not in TRAINERS:
        raise InputError(f"No trainer {training.trainer!r}. {suggest(training.trainer, TRAINERS)}")
    for key, value in asdict(training).items():
        if (
            _READ_BY.get(key, training.trainer) != training.trainer
            and value != known[key]["default"]
        ):
            raise InputError(f"{flag_of(key)} goes with --trainer {_READ_BY[key]}.")
    return walking, training


def flag_of(key: str) -> str:
    return f"--{key.replace('_', '-')}"
