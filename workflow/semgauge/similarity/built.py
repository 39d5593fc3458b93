"""The arrays of metrics that take time to build: a rule's output, or else kept in the cache."""

import importlib
from collections.abc import Iterable
from functools import partial
from pathlib import Path

import numpy as np

from semgauge.io.cache import Arrays, cached_arrays
from semgauge.io.code import code_digest
from semgauge.io.files import atomic
from semgauge.io.provenance import Origin
from semgauge.ontology.model import Ontology
from semgauge.ontology.store import load_ontology
from semgauge.similarity.context import Context
from semgauge.similarity.registry import METRICS


def _build(context: Context, name: str) -> Arrays:
    arrays: Arrays = getattr(importlib.import_module(str(METRICS[name].builder)), name)(context)
    return arrays


def built(context: Context, name: str) -> Arrays:
    ontology, entry = context.ontology, METRICS[name]
    if path := ontology.derived.get((built, name)):
        arrays = dict(np.load(path, allow_pickle=False))
    else:
        model = None
        if entry.needs_encoder:
            from semgauge.similarity.encoder_files import find_model

            model = find_model(context.encoder).origin
        key = repr(
            (name, ontology.digest, ontology.opposites, model, code_digest(str(entry.builder)))
        )
        arrays = cached_arrays("metrics", key, partial(_build, context, name))
    if "model" in arrays and (origin := Origin(*arrays["model"].tolist())) not in context.origins:
        context.origins.append(origin)
    return arrays


def save_built(path: Path, context: Context, name: str) -> None:
    with atomic(path) as temporary:
        np.savez(temporary, allow_pickle=False, **_build(context, name))


def load_with_metrics(ontology: Path, metrics: Iterable[Path]) -> Ontology:
    """The ontology, for which each of these files stands in for building its metric."""
    loaded = load_ontology(ontology)
    loaded.derived.update({(built, path.stem): path for path in metrics})
    return loaded
