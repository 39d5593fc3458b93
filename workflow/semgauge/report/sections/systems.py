"""Which system is first, and how sure that is."""

from collections.abc import Mapping, Sequence

import pandas as pd

from semgauge.metric_tests.summary import spelt_out
from semgauge.report.drawing import Drawing
from semgauge.report.page import Block, Heading, Image, Paragraph, Section, Table, Views
from semgauge.report.sections.notices import each_notice, notices_blocks
from semgauge.report.sections.score_tables import (
    differences_table,
    headed,
    measures_table,
    ranked_table,
    runs_table,
    scores_table,
)
from semgauge.scoring.findings import (
    Tables,
    is_curator,
    of_metric,
    standings,
    without_credit,
    yardsticks,
)
from semgauge.similarity.registry import entry_of, readers_of

_MATCHING = {
    "best": "Each prediction is compared with the closest gold annotation, for precision, and each "
    "gold annotation with the closest prediction, for recall.",
    "one_to_one": "Predictions and gold annotations are paired one to one.",
    "greedy": "Predictions and gold annotations are paired one to one, by the CRAFT shared "
    "task's rules.",
}
_AVERAGES = {
    "micro": "Every annotation weighs the same.",
    "macro": "Every item weighs the same.",
    "macro_pr": "Every item weighs the same.",
    "concept": "Every term weighs the same.",
}


def systems_section(
    tables: Tables, figures: Mapping[str, Drawing], caveats: Sequence[str], recommended: str = ""
) -> Section:
    metrics = list(tables["systems"]["metric"].unique())
    views = {metric: of_metric(tables, metric) for metric in metrics}
    blocks: list[Block] = [
        Views({metric: _view(metric, own) for metric, own in views.items()}),
        Image(
            figures["ranking"],
            "F1 by each metric; further right is better. Two intervals may overlap though one "
            "system is reliably better, so go by the paired test.",
        ),
    ]
    if "curves" in figures:
        caption = "Precision and recall as the threshold on the scores falls. Points mark Fmax."
        blocks.append(Image(figures["curves"], caption))
    if len(agreement := tables["agreement"]):
        named = agreement.rename(columns={"metric1": "metric one", "metric2": "metric two"})
        caption = "Does the systems' ranking hold from one metric to another?"
        blocks.append(Table(headed(named), caption, folded=True))
    blocks += notices_blocks(tables["notices"])
    appendix = each_notice(tables["notices"], "the systems' scores")
    answers = {
        metric: [
            *standings(tables, metric),
            *(
                []
                if "exact" in metrics
                else without_credit(own["systems"], own["measure_differences"])
            ),
            *yardsticks(own["systems"]),
            *_why(metric, metrics, recommended),
        ]
        for metric, own in views.items()
    }
    question = "Which system is best?" if len(tables["differences"]) else "How good is it?"
    return Section(
        "Systems",
        question,
        blocks=blocks,
        answer_by_metric=answers,
        caveats=list(caveats),
        appendix=appendix,
    )


def _why(metric: str, metrics: list[str], recommended: str) -> list[str]:
    favoured, _, variant = recommended.partition("@")
    if favoured in ("", metric):
        return []
    reason = "because the settings name it first" if metric == metrics[0] else "as you chose"
    way = "choose it above" if favoured in metrics else "add it to evaluation.metrics"
    if variant:
        setting = "evaluation.embedding" if readers_of("vectors", [favoured]) else "relations"
        way = f"see that the setting {setting} agrees, and {way}"
    return [
        f"This ranking is by {metric}, {reason}. On this corpus the tests of metrics favour "
        f"{spelt_out(recommended)}: to rank by that, {way}."
    ]


def _view(metric: str, own: Tables) -> list[Block]:
    systems = own["systems"]
    blocks: list[Block] = [
        Paragraph(_how_it_is_scored(metric, own)),
        Table(scores_table(systems), f"Scores by {metric}; higher F1 is better"),
    ]
    if len(ranked := ranked_table(systems, own["measures"])):
        blocks.append(Table(ranked, f"Scored and ranked predictions, by {metric}"))
    blocks += leads_blocks(systems, own["differences"], metric)
    baselines = own["baselines"]
    for frame, caption in (
        (runs_table(own.get("runs", systems[:0])), "Each run"),
        (headed(measures_table(own["measures"])), "The other measures, with their intervals"),
        (differences_table(own["measure_differences"]), "Paired differences in the other measures"),
        (
            headed(
                baselines.drop_duplicates(baselines.filter(["baseline", "f1", "namespace"]).columns)
            ),
            "Answers that take no skill, scored in the same way",
        ),
    ):
        if len(frame):
            blocks.append(Table(frame, caption, folded=True))
    return blocks


def _how_it_is_scored(metric: str, own: Tables) -> str:
    first = own["systems"].iloc[0]
    sentences = [f"A pair of terms earns its credit by {metric}: {entry_of(metric).definition}."]
    if first["chance"] > 0:
        sentences.append(f"The same term earns 1, and two random terms {first['chance']:.2f}.")
    if "namespace" in first:
        sentences.append(
            "Terms and their ancestors are scored per namespace, as in CAFA. F1 is at each "
            "system's best threshold, unless one was given."
        )
    else:
        sentences += [_MATCHING[first["matching"]], _AVERAGES[first["average"]]]
    if "runs" in first:
        sentences.append(
            "A system with several runs has their mean. Its interval and its paired tests allow "
            "for the variation between runs as well as between items."
        )
    return " ".join(sentences)


def leads_blocks(systems: pd.DataFrame, differences: pd.DataFrame, metric: str) -> list[Block]:
    """The grounds of the headline: the first system against each other, and then every pair."""
    if differences.empty:
        return []
    field, keys = systems[~is_curator(systems)], list(systems.filter(["namespace"]))
    firsts = field.drop_duplicates(keys) if keys else field[:1]
    leads = differences.merge(firsts[["system", *keys]].rename(columns={"system": "system1"}))
    leads = leads[leads["system2"].isin(field["system"])].sort_values([*keys, "difference"])
    blocks: list[Block] = [
        Heading("Could the lead be chance?"),
        Paragraph(
            "A paired test compares two systems on the same items. It asks how often so large a "
            "difference would arise if each item's two answers were swapped at random. The "
            "difference is significant if that is under 5% of the time, after a correction for "
            "comparing every pair."
        ),
    ]
    if len(leads):
        caption = f"The first system's lead in F1 over each other, by {metric}"
        blocks.append(Table(differences_table(leads), caption))
    if len(leads) < len(differences):
        caption = f"The difference in F1 of every pair, by {metric}"
        blocks.append(Table(differences_table(differences), caption, folded=True))
    return blocks
