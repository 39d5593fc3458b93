"""Each part that is given a protocol, and which of it has a meaning there.

A consumer honours the options of its stages, and names any other that it is given.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from semgauge.protocol.declaration import Stage
from semgauge.protocol.options import DECLARED

_EVERY_STAGE = frozenset(Stage)


@dataclass(frozen=True)
class Consumer:
    stages: frozenset[Stage]
    why_not: str = ""  # completes "--option is not applied: ..." for the other stages
    # The same for an option, as `name`, or for one of its values, as `name=value`.
    exceptions: Mapping[str, str] = field(default_factory=dict)
    refuses: tuple[str, ...] = ()  # those of the exceptions that are errors
    caveats: Mapping[Stage, str] = field(default_factory=dict)  # on stages that it half has
    defaults: Mapping[str, Any] = field(default_factory=dict)
    in_workflow: bool = False  # where an option is named by its setting
    quotes_documents: bool = False
    methods: str = ""

    def objection(self, name: str, value: object) -> tuple[str, bool] | None:
        """Why this value of an option is not applied, and whether that is an error."""
        for key in (f"{name}={value}" if isinstance(value, str) else name, name):
            if key in self.exceptions:
                return self.exceptions[key], key in self.refuses
        return None if DECLARED[name].option.stage in self.stages else (self.why_not, False)

    def spelling(self, name: str) -> str:
        return DECLARED[name].setting if self.in_workflow else DECLARED[name].flag


EVALUATE = Consumer(
    _EVERY_STAGE,
    quotes_documents=True,
    methods="Intervals are 95% Wilson intervals at the effective sample size given by a jackknife "
    "over items, documents or their groups.",
)
SCORE = Consumer(
    _EVERY_STAGE - {Stage.BREAKDOWN, Stage.INFERENCE, Stage.PRINTING},
    "`score` gives one DataFrame, with no tests; `compare` applies it",
    dict.fromkeys(
        ("by", "branch_depth", "train"),
        "`score` keeps one row per metric; `compare(...).breakdown` has the parts",
    ),
)
_NEEDS_GOLD = "it needs a gold standard, so it goes with `evaluate`"
_OF_PRESETS = ("preset=cafa", "preset=hunflair2", "preset=biotope", "propagate", "weights")
_AGAINST_GOLD = [name for name, one in DECLARED.items() if one.option.stage is Stage.AGAINST_GOLD]
AGREE = Consumer(
    _EVERY_STAGE - {Stage.AGAINST_GOLD, Stage.BREAKDOWN, Stage.INFERENCE},
    "agreement has no paired tests",
    dict.fromkeys(("by", "branch_depth", "train", *_OF_PRESETS, *_AGAINST_GOLD), _NEEDS_GOLD),
    refuses=("by", *_OF_PRESETS, *_AGAINST_GOLD),
    caveats={Stage.PAIRING: "it holds for pairwise F1; alpha always goes by best-match F1"},
    methods="That gave the F1 of each pair of annotators. Agreement is Krippendorff's alpha at a "
    "distance of 1 less the best-match F1, with a 95% jackknife interval.",
)
_OF_LIVE_TERMS = {"unmatched_ids": (), "negation": "drop", "checks_offsets": False}
_OF_SETS = "a search compares whole sets of affirmed terms"
SEARCH = Consumer(
    frozenset({Stage.EVERYWHERE, Stage.FILTER, Stage.CUT, Stage.CREDIT, Stage.PRINTING}),
    _OF_SETS,
    dict.fromkeys(("negation=match", "level=mention"), _OF_SETS)
    | {"top": "a search has its own, for the number of targets"},
    defaults=_OF_LIVE_TERMS | {"level": "document"},
    methods="A query and a target scored the mean of two means: that of the query's terms' best "
    "matches in the target, and the reverse. Tied targets shared their expected rank.",
)

# A study has one protocol for all its parts, so none of these refuses any of it.
SYSTEMS = replace(EVALUATE, in_workflow=True)
ROUNDS = replace(AGREE, refuses=(), in_workflow=True)
STATEMENTS = replace(
    SYSTEMS,
    stages=_EVERY_STAGE - {Stage.PRESET},
    why_not="a preset scores single terms",
    exceptions=dict.fromkeys(("under", "by=branch", "ancestors"), "a statement has several terms")
    | dict.fromkeys(("ignore_terms", "level=mention", "measure=iou"), "a statement has no span"),
)

_NOT_STRICT = {"strict": "this test drops and counts what it cannot use"}
DAMAGE = Consumer(
    frozenset({Stage.EVERYWHERE, Stage.FILTER}),
    "this test scores damaged copies of the gold standard's terms, by best-match F1",
    _NOT_STRICT | {"negation=match": "this test is of affirmed terms"},
    defaults=_OF_LIVE_TERMS,
    in_workflow=True,
)
NEAR_MISSES = replace(
    DAMAGE,
    stages=DAMAGE.stages | {Stage.CUT},
    why_not="this test compares single terms of an item, and scores no annotator",
    exceptions={**DAMAGE.exceptions, "level=mention": "this test goes by item, not by span"},
)
# A system's unknown ids cost it precision, as in `evaluate`.
USEFULNESS = replace(SEARCH, defaults={"negation": "drop", "level": "document"})
RATINGS = Consumer(
    frozenset({Stage.EVERYWHERE}),
    "this test is of rated pairs of terms, not of annotations",
    _NOT_STRICT,
    defaults=_OF_LIVE_TERMS,
    in_workflow=True,
)
STABILITY = Consumer(
    frozenset({Stage.EVERYWHERE, Stage.FILTER, Stage.CUT, Stage.BOUNDARIES, Stage.PAIRING}),
    "this test follows the F1 of single terms under each embedding",
    _NOT_STRICT,
    in_workflow=True,
)
_AS_IN_THE_PAPER = "the forests keep the paper's protocol, and its ids as they are written"
FORESTS = Consumer(
    frozenset({Stage.EVERYWHERE}),
    _AS_IN_THE_PAPER,
    dict.fromkeys(("strict", "doubts", "no_text"), _AS_IN_THE_PAPER),
    in_workflow=True,
)

# By the names of their results.
METRIC_TESTS = {
    "near_miss": NEAR_MISSES,
    "damage": DAMAGE,
    "ratings": RATINGS,
    "stability": STABILITY,
    "forests": FORESTS,
}
