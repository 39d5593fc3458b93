"""Other scorers' rules, as instances of `Options`."""

from semgauge.protocol.options import Options

_FORM = ("level", "matching", "statements", "slot", "ignore_terms")
_LINKING = ("gold_ids", "unlinked", "tolerance", "match_type", "ancestors")

_CRAFT = Options(
    preset="craft",
    described="The rules were those of the 2019 CRAFT shared task's scorer: edges weighed 0.65, "
    "the genus of a logical definition counted as a parent, "
    "and unknown and alternative ids were dropped.",
    fixed=("metric", *_FORM, *_LINKING, "propagate"),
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
    fixed=("metric", *_FORM, *_LINKING, "average", "negation", "by", "measure"),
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
_HUNFLAIR2 = Options(
    preset="hunflair2",
    described="The rules were those of the HunFlair2 benchmark's scorer: of two rows on one span "
    "the later counted, and any id of a prediction would do.",
    fixed=(*_FORM, *_LINKING, "spans"),
    level="mention",
    metric=("exact",),
    gold_ids="any",
    unlinked="wrong",
    spans="strict",
    tolerance=1,
    match_type=True,
    matching="best",
    predicted_ids="any",
    later_row_counts=True,
)
_BIOTOPE = Options(
    preset="biotope",
    described="The rules were those of the 2019 Bacteria Biotope task's scorer: edges weighed "
    "0.65, an entity earned the mean of its gold and its predicted terms' best credits, and the "
    "mean similarity was taken over gold entities.",
    fixed=("metric", *_FORM, *_LINKING, "spans"),
    level="mention",
    metric=("wang",),
    wang_weight=0.65,
    spans="strict",
    match_type=True,
    matching="best",
    scores_entities=True,
)
PRESETS = {str(preset.preset): preset for preset in (_CRAFT, _CAFA, _HUNFLAIR2, _BIOTOPE)}
