"""The registered metrics. Each is a function of its name, in a module imported on use."""

from collections.abc import Iterable
from functools import partial
from typing import Literal, NamedTuple

from semgauge.errors import InputError, suggest

Family = Literal["baseline", "classical", "vector", "text", "combined"]
Input = Literal["relations", "information", "vectors", "encoder"]  # beside the ontology


class Registration(NamedTuple):
    module: str
    family: Family
    reads: tuple[Input, ...] = ()
    definition: str = ""
    builder: str | None = None  # a module with a function of its name too, which makes its arrays
    draws_on: tuple[str, ...] = ()  # every other built metric whose arrays it reads
    built_from: tuple[str, ...] = ()  # those of them that its builder reads

    @property
    def needs_encoder(self) -> bool:
        return "encoder" in self.reads


_ANCESTORS = partial(Registration, "semgauge.similarity.hierarchy", "classical", ("relations",))
_INFORMATION = partial(
    Registration, "semgauge.similarity.hierarchy", "classical", ("relations", "information")
)
_GEOMETRY = partial(Registration, "semgauge.similarity.geometry", "vector", ("vectors",))
_TEXT = partial(Registration, "semgauge.similarity.names", "text")
_FUSED2 = partial(
    Registration,
    "semgauge.similarity.fused2",
    "combined",
    builder="semgauge.similarity.fused2_parts",
)

METRICS = {
    "exact": Registration(
        "semgauge.similarity.metric", "baseline", (), "1 for the same term, and otherwise 0"
    ),
    "jaccard": _ANCESTORS("the ancestors that two terms share, over all their ancestors"),
    "simgic": _INFORMATION(
        "Jaccard, with each ancestor weighted by its information content (how rare it is)"
    ),
    "resnik": _INFORMATION("the information content of two terms' rarest shared ancestor"),
    "lin": _INFORMATION("Resnik's value over the mean information content of the two terms"),
    "jiang": _INFORMATION("1 over 1 plus the information content that two terms do not share"),
    "wang": _ANCESTORS(
        "the shared ancestors' part of all ancestors' weights, which fade with each edge"
    ),
    "cosine": _GEOMETRY("the cosine of two terms' embedding vectors"),
    "dot": _GEOMETRY("the dot product of two terms' embedding vectors"),
    "euclidean": _GEOMETRY("falls with the straight-line distance between embedding vectors"),
    "manhattan": _GEOMETRY("falls with the summed differences between embedding vectors"),
    "minkowski": _GEOMETRY("falls with the distance of order 3 between embedding vectors"),
    "fused": Registration(
        "semgauge.similarity.fused",
        "combined",
        (),
        "a blend of two terms' names, ancestors and neighbours over all relations",
        "semgauge.similarity.profiles",
    ),
    "names": _TEXT(
        (),
        "the cosine of the character 4-grams in two terms' names",
        "semgauge.similarity.name_features",
    ),
    "encoder": _TEXT(
        ("encoder",),
        "the cosine of a sentence encoder's vectors of two terms' labels",
        "semgauge.similarity.encoding",
    ),
    "fused2": _FUSED2(
        (),
        "a blend of names, definitions, neighbours and hierarchy that holds opposites down",
        draws_on=("fused", "names"),
    ),
    "fused2_encoder": _FUSED2(
        ("encoder",),
        "fused2, with a sentence encoder's reading of the labels",
        draws_on=("fused", "names", "fused2", "encoder"),
        built_from=("encoder",),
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
