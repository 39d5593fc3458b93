"""Other scorers' rules, as instances of `Options`."""

from semgauge.protocol.options import Options

_SHAPE = ("metric", "level", "matching", "statements", "slot", "ignore_terms")

_CRAFT = Options(
    preset="craft",
    described="The rules were those of the 2019 CRAFT shared task's scorer: edges weighed 0.65, "
    "genera counted as parents, and unknown and alternative ids were dropped.",
    fixed=(*_SHAPE, "propagate"),
    level="mention",
    negation="ignore",
    metric=("wang",),
    wang_weight=0.65,
    greedy=True,
    mapped_ids=(),
    unmatched_ids=("obsolete",),
    counts_missing_units=False,
    counts_extra_units=False,
    checks_offsets=False,
)
_CAFA = Options(
    preset="cafa",
    described="As in cafaeval 1.3.0, both sides gained their terms' ancestors over is_a and "
    "part_of, each namespace was scored apart, and Fmax and Smin were taken over thresholds from "
    "0.01 to 0.99.",
    fixed=(*_SHAPE, "average", "negation", "by"),
    level="document",
    negation="drop",
    metric=("exact",),
    propagate="max",
    matching="one_to_one",
    averages_as_cafa=True,
    mapped_ids=("alternative",),
    unmatched_ids=(),
    counts_extra_units=False,
)
PRESETS = {str(preset.preset): preset for preset in (_CRAFT, _CAFA)}
