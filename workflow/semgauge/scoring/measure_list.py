"""What is declared of a measure, and all of those in measures/."""

import importlib
import pkgutil
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING, Literal, NamedTuple

from semgauge.inference.measure import Measure
from semgauge.protocol.extra_measures import PRECISION_AT, cut_of
from semgauge.scoring import measures

if TYPE_CHECKING:
    from semgauge.scoring.account import Account

# Scripts may count columns, so these keep their order. Any other follows them, by its file's name.
_RELEASED_ORDER = (
    *("system", "metric", "precision", "recall", "f1", "f1_low", "f1_high", "ser", "rank"),
    *("exact_precision", "exact_recall", "exact_f1", "chance", "gold", "predicted", "units"),
    *("relations", "matching", "average", "baseline_f1", "namespace"),
    *("fmax", "fmax_low", "fmax_high", "threshold", "recall_at_1", "recall_at_5", "recall_at_10"),
    *("mrr", "smin", "weighted_fmax", "weighted_smin", "mean_max_similarity"),
)


class Column(NamedTuple):
    name: str
    heading: str
    definition: str
    better: Literal["higher", "lower"] | None = "higher"  # None for what is no score
    # Its interval: beside it in its row, in measures.tsv alone, or nowhere.
    limits: Literal["beside", "apart"] | None = "apart"
    table: Literal["main", "scored"] | None = "main"  # on the page
    by_part: bool = True  # whether a breakdown has it

    @property
    def described(self) -> str:
        return self.definition + ("; lower is better" if self.better == "lower" else "")


# By column; without those that the account cannot give. A plain number has no interval.
Values = Mapping[str, Measure | float]


class Definition(NamedTuple):
    columns: tuple[Column, ...]
    values: Callable[["Account"], Values]


def defines(*columns: Column) -> Callable[[Callable[["Account"], Values]], Definition]:
    return lambda values: Definition(columns, values)


@cache
def definitions() -> list[Definition]:
    names = sorted(module.name for module in pkgutil.iter_modules(measures.__path__))
    modules = (importlib.import_module(f"{measures.__name__}.{name}") for name in names)
    return [one for m in modules for one in vars(m).values() if isinstance(one, Definition)]


def columns(present: Iterable[str] = ()) -> dict[str, Column]:
    """Those that are declared; and of the names `present`, each such as precision_at_5."""
    found = {column.name: column for definition in definitions() for column in definition.columns}
    for name in present:
        if cut := cut_of(name):
            words = (text.replace("K", str(cut)) for text in found[PRECISION_AT][:3])
            found[name] = Column._make((*words, *found[PRECISION_AT][3:]))
    return {name: found[name] for name in in_order(found)}


def in_order(names: Iterable[str]) -> list[str]:
    listed = dict.fromkeys(names)
    first = [name for name in _RELEASED_ORDER if name in listed]
    return first + [name for name in listed if name not in first]


def values_of(account: "Account", *, by_part: bool = False) -> dict[str, Measure | float]:
    values: dict[str, Measure | float] = {}
    for definition in definitions():
        if not by_part or any(column.by_part for column in definition.columns):
            values |= definition.values(account)
    return values


def plain(values: Values) -> dict[str, float]:
    return {name: one.value if isinstance(one, Measure) else one for name, one in values.items()}
