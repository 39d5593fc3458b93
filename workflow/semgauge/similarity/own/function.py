"""A user's function of two ids, as a metric."""

import importlib.util
import inspect
import sys
import traceback
from collections.abc import Callable
from contextlib import nullcontext, redirect_stdout
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

import numpy as np

from semgauge.arrays import Floats, Ints
from semgauge.errors import InputError, suggest
from semgauge.io.progress import progress
from semgauge.ontology.model import Ontology
from semgauge.similarity.metric import Metric
from semgauge.similarity.own.definition import OwnMetric
from semgauge.similarity.own.rules import ROUNDING, asymmetry, is_credit, no_credit, pair_keys

_PAIRS_REMEMBERED = 1 << 20


def function_metric(own: OwnMetric, ontology: Ontology) -> Metric:
    function = _loaded(own) if own.function else own.source
    if _takes_ontology(function):
        function = partial(function, ontology=ontology)
    terms, size = ontology.terms, len(ontology.terms)

    def called(one: str, other: str) -> float:
        place = f"The metric {own.name}, on {one} and {other}"
        try:
            value = function(one, other)
        except (Exception, SystemExit) as error:
            raise InputError(f"{place}: {_described(error)}") from error
        try:
            credit = np.nan if isinstance(value, str) else float(value)
        except (TypeError, ValueError, RuntimeError):
            credit = np.nan
        if not is_credit(credit):
            raise InputError(f"{place}: {no_credit(value)}")
        return credit

    @lru_cache(_PAIRS_REMEMBERED)
    def credit_of(key: int) -> float:
        one, other = terms[key // size], terms[key % size]
        if one == other:
            return 1.0
        forth, back = called(one, other), called(other, one)
        if abs(forth - back) > ROUNDING:
            raise InputError(f"The metric {own.name}: {asymmetry(one, other, forth, back)}")
        return forth

    def score(a: Ints, b: Ints) -> Floats:
        keys, spread = np.unique(pair_keys(a, b, size), return_inverse=True)
        each = progress(f"scoring pairs by {own.name}", keys.tolist())
        # What a file's code prints must not land in the command's table.
        with redirect_stdout(sys.stderr) if own.function else nullcontext():
            credits: Floats = np.fromiter(map(credit_of, each), np.float64).clip(0, 1)[spread]
        return credits

    return Metric(size, score, explain=lambda _a, _b: {"from": str(own)})


def _loaded(own: OwnMetric) -> Callable[..., Any]:
    """As for a script, the file's neighbours can be imported."""
    path = Path(own.source).absolute()
    spec = importlib.util.spec_from_file_location(f"semgauge_metric_{own.name}", path)
    if not (path.is_file() and spec and spec.loader):
        raise InputError(f"The metric {own.name}: there is no Python file {own.source}.")
    if str(path.parent) not in sys.path:
        sys.path.append(str(path.parent))
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        with redirect_stdout(sys.stderr):
            spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        raise InputError(f"{own.source} could not be run: {_described(error)}") from error
    functions: dict[str | None, Callable[..., Any]]
    functions = {name: one for name, one in vars(module).items() if callable(one)}
    if own.function not in functions:
        advice = suggest(str(own.function), map(str, functions)) if functions else ""
        raise InputError(f"{own.source} has no function {own.function!r}. {advice}")
    return functions[own.function]


def _takes_ontology(function: Callable[..., Any]) -> bool:
    try:
        return "ontology" in inspect.signature(function).parameters
    except ValueError:  # written in C
        return False


def _described(error: BaseException) -> str:
    """With the last line of the user's code that ran, since the command shows no traceback."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if not frame.filename.startswith("<")]
    lines = [frame for frame in own if frame.filename == own[0].filename]
    where = f" ({Path(lines[-1].filename).name}, line {lines[-1].lineno})" if lines else ""
    return f"{type(error).__name__}: {error}{where}"
