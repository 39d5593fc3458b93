"""The arrays of metrics that take time to build: a rule's output, or else kept in the cache."""

import importlib
import logging
from collections.abc import Iterable
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from semgauge.io.cache import Arrays, cached_arrays
from semgauge.io.code import code_digest
from semgauge.io.files import PathLike
from semgauge.io.progress import stage
from semgauge.io.provenance import Origin
from semgauge.similarity.encoder_files import Model, find_model, origins_in
from semgauge.similarity.registry import METRICS

if TYPE_CHECKING:
    from semgauge.similarity.context import Context

log = logging.getLogger(__name__)


class Built:
    """For one ontology. Each of `files` stands in for building the metric that it is named for."""

    def __init__(self, files: Iterable[Path] = (), encoder: PathLike | None = None) -> None:
        """`encoder` is a model's name or folder, or None for the default."""
        self._files, self._encoder = {path.stem: path for path in files}, encoder
        self._loaded: dict[str, Arrays] = {}

    @cached_property
    def model(self) -> Model:
        return find_model(self._encoder)

    @property
    def origins(self) -> list[Origin]:
        """Of the encoder's files, if it was used."""
        return origins_in(self._loaded.get("encoder", {}))

    def arrays(self, context: "Context", name: str) -> Arrays:
        if name not in self._loaded:
            self._loaded[name] = arrays = self._load(context, name)
            for warning in arrays.get("warnings", ()):  # whether or not it was built just now
                log.warning("%s", warning)
        return self._loaded[name]

    def _load(self, context: "Context", name: str) -> Arrays:
        if name in self._files:
            return dict(np.load(self._files[name], allow_pickle=False))
        ontology, entry = context.ontology, METRICS[name]
        model = self.model.identity if entry.needs_encoder else None
        key = name, ontology.digest, ontology.opposites, model, code_digest(str(entry.builder))
        return cached_arrays("metrics", repr(key), partial(build, context, name))


def build(context: "Context", name: str) -> Arrays:
    with stage(f"building {name}"):
        arrays: Arrays = getattr(importlib.import_module(str(METRICS[name].builder)), name)(context)
    return arrays
