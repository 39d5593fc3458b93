"""What a search is asked, beside the options that it shares with `evaluate`."""

from dataclasses import dataclass
from numbers import Integral

from semgauge.annotations.item_pairs import PairSource
from semgauge.arguments import TOP
from semgauge.errors import InputError


@dataclass(frozen=True)
class Search:
    top: int | None
    pairs: PairSource | None
    rank_pairs: bool
    matches: bool
    target_prefix: tuple[str, ...]
    ic_targets: bool

    def __post_init__(self) -> None:
        is_count = isinstance(self.top, Integral) and not isinstance(self.top, bool)
        if self.top is not None and not (is_count and self.top > 0):
            raise InputError(f"top is {self.top!r}. Give a whole number from 1, or None for all.")
        if self.rank_pairs and self.pairs is None:
            raise InputError("--rank-pairs goes with --pairs.")
        if self.pairs is not None and self.top not in (TOP, None):
            raise InputError("--pairs gives every listed pair, so it cannot go with --top.")

    @property
    def prefixes(self) -> list[str]:
        parts = (part.strip() for given in self.target_prefix for part in given.split(","))
        return list(filter(None, parts))
