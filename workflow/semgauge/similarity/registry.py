"""The metrics' names. A registered one is a function of its name, in a module imported on use."""

import math
import re
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from semgauge.errors import InputError, suggest

if TYPE_CHECKING:
    from semgauge.arrays import Floats

Family = Literal["baseline", "classical", "vector", "text", "combined", "blend", "own"]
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
    "lin": _INFORMATION(
        "the information content (how rare it is) of two terms' rarest shared ancestor, over the "
        "mean of their own"
    ),
    "jiang": _INFORMATION("1 over 1 plus the information content that two terms do not share"),
    "wang": _ANCESTORS(
        "the share of their ancestors that two terms have in common, with a near ancestor weighing "
        "more than a far one"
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
        "a blend of names, definitions, neighbours and hierarchy, with less for opposite terms",
        draws_on=("fused", "names"),
    ),
    "fused2_encoder": _FUSED2(
        ("encoder",),
        "fused2, with a sentence encoder's reading of the labels",
        draws_on=("fused", "names", "fused2", "encoder"),
        built_from=("encoder",),
    ),
}
_OWN = Registration("semgauge.similarity.own.metrics", "own", (), "the user's own metric")


class Blend(NamedTuple):
    """A super metric, written A+B:ALPHA."""

    first: str
    second: str
    alpha: float

    def __str__(self) -> str:
        return f"{self.first}+{self.second}:{self.alpha:.12g}"

    def of(self, values: Callable[[str], "Floats"]) -> "Floats":
        """`values` gives those of each part, by its name."""
        return self.alpha * values(self.first) + (1 - self.alpha) * values(self.second)


def blend_of(name: str) -> Blend | None:
    if "+" not in name:
        return None
    if not (written := re.fullmatch(r"(\w+) *\+ *(\w+) *: *([^+:]+)", name)):
        raise InputError(f"{name}: write a blend as two metrics and alpha, like dot+jaccard:0.4.")
    try:
        alpha = float(written[3])
    except ValueError:
        alpha = math.nan
    if not 0 <= alpha <= 1:
        raise InputError(f"{name}: alpha is {written[3]}. Give a number from 0 to 1.")
    return Blend(written[1], written[2], abs(alpha))  # not -0


def parts_of(names: Iterable[str]) -> list[str]:
    """These metrics, but with each blend's two in its place."""
    parts = (part for name in names for part in (blend_of(name) or (name,))[:2])
    return list(dict.fromkeys(map(str, parts)))


def entry_of(name: str) -> Registration:
    """For a name that has been checked, so that any which is not ours is the user's."""
    if not (blend := blend_of(name)):
        return METRICS.get(name, _OWN)
    reads = (what for part in parts_of([name]) for what in entry_of(part).reads)
    definition = (
        f"{blend.alpha:g} times the credit by {blend.first}, "
        f"plus {1 - blend.alpha:g} times that by {blend.second}"
    )
    return Registration("semgauge.similarity.blend", "blend", (*dict.fromkeys(reads),), definition)


def metrics_of(*families: Family) -> list[str]:
    return [name for name, entry in METRICS.items() if entry.family in families]


def readers_of(what: Input, names: Iterable[str]) -> list[str]:
    return [name for name in names if what in entry_of(name).reads]


def built_for(names: Iterable[str]) -> list[str]:
    """The metrics whose arrays these need."""
    built = (name for name in parts_of(names) if entry_of(name).builder)
    return list(dict.fromkeys(one for name in built for one in (*METRICS[name].draws_on, name)))


def check_metrics(names: str | Iterable[str], own: Iterable[str] = ()) -> list[str]:
    """The names in one spelling, without repeats. `own` are those of the user's metrics."""
    given: Iterable[Any] = names.split(",") if isinstance(names, str) else names
    if callable(given):
        given = [given]
    known, checked = {*METRICS, *own}, []
    for written in list(given) or [""]:
        if callable(written):
            raise InputError("Name a function first, as in own_metric={'mine': my_function}.")
        name = written.strip().lower()
        for part in parts_of([name]):
            if part not in known:
                within = f", in {name}" * (part != name)
                raise InputError(f"There is no metric {part!r}{within}. {suggest(part, known)}")
        checked.append(str(blend_of(name) or name))
    return list(dict.fromkeys(checked))
