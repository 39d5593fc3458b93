"""Every rule of a scoring, as one frozen value. A preset is an instance."""

import math
from dataclasses import dataclass, fields, replace
from typing import Any

from semgauge.arguments import pairs_of, several
from semgauge.errors import InputError, suggest

MAX_RESAMPLES = 100_000
CHOICES = {
    "level": ("mention", "document"),
    "spans": ("weighted", "strict", "overlap"),
    "negation": ("auto", "match", "drop", "ignore"),
    "matching": ("auto", "best", "one_to_one"),
    "average": ("micro", "macro", "macro_pr"),
    "preset": ("craft", "cafa"),
    "propagate": ("max", "fill"),
}


@dataclass(frozen=True)
class Protocol:
    """`level`, `negation` and `matching` may wait for the files; `settled` fills them in."""

    level: str | None = None
    spans: str = "weighted"
    ignore_terms: bool = False
    statements: bool = False
    slot: tuple[str, ...] = ()
    type: tuple[str, ...] = ()
    under: tuple[str, ...] = ()
    where: tuple[tuple[str, tuple[str, ...]], ...] = ()
    negation: str = "auto"
    threshold: float | None = None
    top: int | None = None
    matching: str = "auto"
    average: str = "micro"
    propagate: str | None = None  # score the terms' ancestors too, over a grid of thresholds
    by: tuple[str, ...] = ()
    resamples: int = 2000
    seed: int = 1
    strict: bool = False
    no_text: bool = False
    preset: str | None = None
    # Only presets set these.
    metric: str | None = None
    wang_weight: float | None = None  # of is_a edges, among which genera then count
    mapped_ids: tuple[str, ...] = ("alternative", "replaced", "name")
    unmatched_ids: tuple[str, ...] = (
        "unknown",
        "obsolete",
        "ambiguous",
    )  # kept; others are dropped
    counts_missing_units: bool = True
    counts_extra_units: bool = True
    checks_offsets: bool = True

    @classmethod
    def given(cls, preset: str | None = None, **options: Any) -> "Protocol":
        """From the options of `evaluate`."""
        if unknown := options.keys() - set(OPTIONS):
            raise TypeError(
                f"There is no option {min(unknown)!r}. {suggest(min(unknown), OPTIONS)}"
            )
        options = {name: value for name, value in options.items() if value is not None}
        for name, value in {**options, "preset": preset}.items():
            if name in CHOICES and value not in (None, *CHOICES[name]):
                raise InputError(
                    f"There is no {name} {value!r}. {suggest(str(value), CHOICES[name])}"
                )
        for name in options.keys() & {"slot", "type", "under", "by"}:
            options[name] = several(options[name])
        allowed: dict[str, list[str]] = {}
        for heading, values in pairs_of("where", options.get("where")):
            allowed.setdefault(heading, []).extend(map(str.strip, values.split(",")))
        options["where"] = tuple((heading, tuple(values)) for heading, values in allowed.items())
        options["statements"] = bool(options.get("statements") or options.get("slot"))
        chosen = {name: value for name, value in options.items() if value != getattr(cls, name)}
        base, fixed = _PRESETS[preset]
        if clash := [
            name for name in fixed if chosen.get(name, getattr(base, name)) != getattr(base, name)
        ]:
            raise InputError(f"The {preset} preset fixes {', '.join(clash)}. Leave that out.")
        return replace(base, **chosen)

    def __post_init__(self) -> None:
        for faulty, problem in (
            (
                not 100 <= self.resamples <= MAX_RESAMPLES,
                f"Choose between 100 and {MAX_RESAMPLES:,} resamples.",
            ),
            (self.top is not None and self.top < 1, "--top must be 1 or more."),
            (not math.isfinite(self.threshold or 0), "--threshold must be a finite number."),
            (self.propagate and not self.preset, "--propagate goes with --preset cafa."),
            (
                self.ignore_terms and (self.statements or self.level == "document"),
                "--ignore-terms scores spans, so it cannot go with --statements or --level "
                "document.",
            ),
            (
                self.statements and (self.under or "branch" in self.by),
                "A statement has several terms, so --under and --by branch do not apply to it.",
            ),
        ):
            if faulty:
                raise InputError(problem)

    def settled(self, *, all_have_spans: bool, all_have_polarity: bool) -> "Protocol":
        level = self.level or ("mention" if all_have_spans and not self.statements else "document")
        by_span = level == "mention" and all_have_spans and not self.statements
        negation = "match" if all_have_polarity else "drop"
        matching = "one_to_one" if by_span else "best"
        return replace(
            self,
            level="mention" if by_span else "document",
            negation=negation if self.negation == "auto" else self.negation,
            matching=matching if self.matching == "auto" else self.matching,
        )

    @property
    def by_span(self) -> bool:
        return self.level == "mention"


_NAMES = [field.name for field in fields(Protocol)]
OPTIONS = _NAMES[: _NAMES.index("preset")]

# The 2019 shared task's scorer.
CRAFT = Protocol(
    preset="craft",
    level="mention",
    negation="ignore",
    matching="greedy",
    metric="wang",
    wang_weight=0.65,
    mapped_ids=(),
    unmatched_ids=("obsolete",),
    counts_missing_units=False,
    counts_extra_units=False,
    checks_offsets=False,
)
# cafaeval 1.3.0.
CAFA = Protocol(
    preset="cafa",
    level="document",
    negation="drop",
    matching="one_to_one",
    average="cafa",
    propagate="max",
    metric="exact",
    mapped_ids=("alternative",),
    unmatched_ids=(),
    counts_extra_units=False,
)
_SHAPE = ("level", "matching", "statements", "ignore_terms")
_PRESETS = {
    None: (Protocol(), ()),
    "craft": (CRAFT, _SHAPE),
    "cafa": (CAFA, (*_SHAPE, "average", "negation", "by")),
}
