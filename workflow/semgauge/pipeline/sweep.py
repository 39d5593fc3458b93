"""The grid of a sweep. Files are named for what made them, so a new point leaves the others be."""

import hashlib
import json
import math
from itertools import product

from semgauge.embedding.settings import PAPER, key_schemas, training_of, walking_of
from semgauge.embedding.trainers import TRAINERS
from semgauge.errors import InputError
from semgauge.pipeline.checks import among
from semgauge.pipeline.schema import Settings
from semgauge.similarity.registry import readers_of

MAX_POINTS = 500


def with_listed_values(sweep: object) -> object:
    """A lone value is a list of one. Text is left for the schema, which parts it at commas."""
    if not isinstance(sweep, dict):
        return sweep
    if "metric" in sweep:
        raise InputError("sweep.metric: name the metric of a sweep in the setting `sweep_metric`.")
    return {
        key: values if isinstance(values, list | str) else [] if values is None else [values]
        for key, values in sweep.items()
    }


def check_sweep(settings: Settings) -> None:
    if not (sweep := settings["sweep"]):
        return
    if (size := math.prod(map(len, sweep.values()))) > MAX_POINTS:
        raise InputError(f"sweep: the grid has {size:,} points, past the limit of {MAX_POINTS}.")
    among("sweep.trainer", sweep.get("trainer", ()), TRAINERS)
    read = {
        key
        for point in Sweep(sweep, settings["embeddings"][PAPER]).points.values()
        for key in point
    }
    if idle := sweep.keys() - read:
        raise InputError(
            f"sweep.{min(idle)}: no trainer in this grid reads it. Remove it, or add `trainer`."
        )
    if not readers_of("vectors", [settings["sweep_metric"]]):
        raise InputError(
            f"sweep_metric: {settings['sweep_metric']} reads no vectors, so every point would tie. "
            "Name one that does, such as cosine or dot."
        )
    if not settings["curators"]:
        raise InputError("sweep: its test is of curators' near misses. Give `curators`.")


class Sweep:
    """Walks and vectors that equal the paper's are called `paper`, and are not made again."""

    def __init__(self, sweep: Settings, paper: Settings) -> None:
        self.paper = {key: paper[key] for key in key_schemas()}
        combinations = product(*sweep.values()) if sweep else ()
        self.grid = [dict(zip(sweep, values, strict=True)) for values in combinations]
        keys = [_keys_read(self.paper | values) for values in self.grid]
        self.names = [_name(own, _keys_read(self.paper)) for own in keys]  # of each row's point
        self.points = dict(zip(self.names, keys, strict=True))
        self.walks = {self.walks_of(name): walking_of(own) for name, own in self.points.items()}

    def walks_of(self, point: str) -> str:
        return _name(walking_of(self.points[point]), walking_of(self.paper))


def _keys_read(embedding: Settings) -> Settings:
    return walking_of(embedding) | training_of(embedding)


def _name(keys: Settings, of_paper: Settings) -> str:
    digest = hashlib.sha256(json.dumps(keys, sort_keys=True).encode()).hexdigest()
    return PAPER if keys == of_paper else f"x{digest[:10]}"
