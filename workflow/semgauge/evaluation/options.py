"""The choices that shape an evaluation."""

from dataclasses import dataclass

from semgauge.errors import InputError, suggest

CHOICES = {
    "matching": ("auto", "best", "one_to_one"),
    "average": ("micro", "macro"),
    "preset": ("craft",),
}
MAX_RESAMPLES = 100_000


@dataclass(frozen=True)
class Options:
    matching: str = "auto"  # best for items, one_to_one for spans
    average: str = "micro"
    preset: str | None = None
    resamples: int = 2000
    seed: int = 1
    strict: bool = False

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            value = getattr(self, name)
            if value not in choices and not (name == "preset" and value is None):
                raise InputError(f"There is no {name} {value!r}. {suggest(str(value), choices)}")
        if not 100 <= self.resamples <= MAX_RESAMPLES:
            raise InputError(f"Choose between 100 and {MAX_RESAMPLES:,} resamples.")
