"""Score systems against a gold standard."""

import logging
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import product

import numpy as np
import pandas as pd
from tqdm import tqdm

from semgauge.annotations.model import Annotations
from semgauge.errors import InputError
from semgauge.evaluation.bootstrap import interval, resampled_totals
from semgauge.evaluation.candidates import item_candidates, span_candidates
from semgauge.evaluation.coding import Notice, announce, encode
from semgauge.evaluation.craft import craft_wang
from semgauge.evaluation.kinds import commonest_confusions, match_table
from semgauge.evaluation.options import Options
from semgauge.evaluation.ranking import paired_differences, rank_agreement
from semgauge.evaluation.scores import from_totals, point_scores, summands
from semgauge.evaluation.tally import match
from semgauge.ontology.model import ALL_RELATIONS, IS_A
from semgauge.similarity.context import Context
from semgauge.similarity.registry import METRICS

log = logging.getLogger(__name__)

TABLES = ("systems", "differences", "agreement", "notices", "matches", "confusions")
MAX_SYSTEMS = 200
_FEW_UNITS = 10
_COLUMNS = [
    "system",
    "metric",
    "precision",
    "recall",
    "f1",
    "f1_low",
    "f1_high",
    "ser",
    "rank",
    "exact_precision",
    "exact_recall",
    "exact_f1",
    "chance",
    "gold",
    "predicted",
    "units",
    "relations",
    "matching",
    "average",
]


@dataclass(frozen=True, eq=False, repr=False)
class Evaluation:
    """The tables of an evaluation; docs/formats.md lists their columns."""

    systems: pd.DataFrame
    differences: pd.DataFrame
    agreement: pd.DataFrame
    notices: pd.DataFrame
    _list_matches: Callable[[], pd.DataFrame] = field(repr=False)

    @cached_property
    def matches(self) -> pd.DataFrame:
        """Built on first use: it is as large as the input, once per metric."""
        return self._list_matches()

    @cached_property
    def confusions(self) -> pd.DataFrame:
        return commonest_confusions(self.matches)


def evaluate_in(
    context: Context,
    gold: Annotations,
    systems: Mapping[str, Annotations],
    names: Sequence[str],
    options: Options,
) -> Evaluation:
    craft = options.preset == "craft"
    _check(context, gold, systems, names, options)
    coded = encode(context.ontology, gold, dict(sorted(systems.items())), craft=craft)
    announce(coded.notices, options.strict)
    metrics = {n: craft_wang(context.ontology) if craft else context.metric(n) for n in names}
    automatic = "greedy" if craft else "one_to_one" if gold.has_spans else "best"
    matching = automatic if options.matching == "auto" else options.matching
    candidates = span_candidates if gold.has_spans else item_candidates
    units = len(coded.units)

    outcomes = {}
    work = list(product(metrics, coded.systems))
    for metric, name in tqdm(work, desc="matching", disable=None, leave=False, delay=2):
        side = coded.systems[name]
        batches = candidates(coded.gold, side)
        outcomes[metric, name] = match(coded.gold, side, batches, metrics[metric], matching, units)

    per_unit = np.stack([summands(o.tally, options.average) for o in outcomes.values()], axis=1)
    *_, draws = from_totals(resampled_totals(per_unit, options.resamples, options.seed))
    if units < _FEW_UNITS:
        log.warning("With only %d items or documents the intervals are not to be trusted", units)
    if units == 1:
        draws[:] = np.nan
    scores = pd.DataFrame(work, columns=["metric", "system"]).join(
        pd.DataFrame([point_scores(o.tally, options.average) for o in outcomes.values()])
    )
    scores["f1_low"], scores["f1_high"] = interval(draws)
    differences = pd.concat(
        [
            paired_differences(
                name, list(coded.systems), rows["f1"].to_numpy(), draws[:, rows.index]
            )
            for name, rows in scores.groupby("metric", sort=False)
        ],
        ignore_index=True,
    )
    scores = scores.assign(
        rank=(-scores["f1"].round(12)).groupby(scores["metric"]).rank(method="min").astype(int),
        chance=scores["metric"].map({name: metric.chance() for name, metric in metrics.items()}),
        relations=[_relations_used(context, name) for name in scores["metric"]],
        order=scores["metric"].map(list(metrics).index),
        units=units,
        matching=matching,
        average=options.average,
    ).sort_values(["order", "rank", "system"], ignore_index=True)
    return Evaluation(
        scores[_COLUMNS],
        differences,
        rank_agreement(scores, differences),
        pd.DataFrame(coded.notices, columns=Notice._fields),
        partial(match_table, context.ontology, coded, outcomes),
    )


def _check(
    context: Context,
    gold: Annotations,
    systems: Mapping[str, Annotations],
    names: Sequence[str],
    options: Options,
) -> None:
    if not 1 <= len(systems) <= MAX_SYSTEMS:
        raise InputError(f"Give between 1 and {MAX_SYSTEMS} systems.")
    if options.preset != "craft":
        return
    if (list(names), context.relations, options.matching) != (["wang"], (IS_A,), "auto"):
        raise InputError(
            "The craft preset fixes the metric, relations and matching. Leave them out."
        )
    if not gold.has_spans:
        raise InputError(f"The craft preset scores spans, and the gold standard has {gold!r}.")


def _relations_used(context: Context, metric: str) -> str:
    by_family = {"classical": ",".join(context.relations), "combined": ALL_RELATIONS}
    return by_family.get(METRICS[metric].family, "")
