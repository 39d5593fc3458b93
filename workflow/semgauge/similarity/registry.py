"""The registered metrics. Each is a function of its name, in a module imported on use."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from semgauge.errors import InputError, suggest

Family = Literal["baseline", "classical", "vector", "text", "combined"]


class Registration(NamedTuple):
    module: str
    family: Family
    builder: str | None = None  # a module with a function of its name too, which makes its arrays
    needs_encoder: bool = False
    draws_on: tuple[str, ...] = ()  # every other built metric whose arrays it reads
    built_from: tuple[str, ...] = ()  # those of them that its builder reads


_HIERARCHY = Registration("semgauge.similarity.hierarchy", "classical")
_GEOMETRY = Registration("semgauge.similarity.geometry", "vector")
_FUSED2 = Registration("semgauge.similarity.fused2", "combined", "semgauge.similarity.fused2_parts")

METRICS = {
    "exact": Registration("semgauge.similarity.metric", "baseline"),
    "jaccard": _HIERARCHY,
    "simgic": _HIERARCHY,
    "resnik": _HIERARCHY,
    "lin": _HIERARCHY,
    "jiang": _HIERARCHY,
    "wang": _HIERARCHY,
    "cosine": _GEOMETRY,
    "dot": _GEOMETRY,
    "euclidean": _GEOMETRY,
    "manhattan": _GEOMETRY,
    "minkowski": _GEOMETRY,
    "fused": Registration("semgauge.similarity.fused", "combined", "semgauge.similarity.profiles"),
    "names": Registration("semgauge.similarity.names", "text", "semgauge.similarity.name_features"),
    "encoder": Registration(
        "semgauge.similarity.names", "text", "semgauge.similarity.encoding", needs_encoder=True
    ),
    "fused2": _FUSED2._replace(draws_on=("fused", "names")),
    "fused2_encoder": _FUSED2._replace(
        needs_encoder=True,
        draws_on=("fused", "names", "fused2", "encoder"),
        built_from=(("encoder"),),
    ),
}


def metrics_of(*families: Family) -> list[str]:
    return [name for name, entry in METRICS.items() if entry.family in families]


def built_for(names: Iterable[str]) -> list[str]:
    """The metrics whose arrays these need."""
    needed = (
        one for name in names if METRICS[name].builder for one in (*METRICS[name].draws_on, name)
    )
    return list(dict.fromkeys(needed))


def check_metrics(names: str | Iterable[str]) -> list[str]:
    """The names in lower case, without repeats."""
    given = names.split(",") if isinstance(names, str) else names
    checked = list(dict.fromkeys(name.strip().lower() for name in given))
    for name in checked or [""]:
        if name not in METRICS:
            raise InputError(f"There is no metric {name!r}. {suggest(name, METRICS)}")
    return checked
