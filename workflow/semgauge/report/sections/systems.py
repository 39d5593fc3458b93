"""Which system is best, how sure that is, and where each goes wrong."""

from collections.abc import Mapping

import pandas as pd

from semgauge.errors import some
from semgauge.metric_tests.summary import spelt_out
from semgauge.report.drawing import Drawing
from semgauge.report.page import Block, Image, Paragraph, Section, Table, Views, spanned
from semgauge.report.sections.mistakes import mistakes_blocks
from semgauge.scoring.headings import heading_of
from semgauge.scoring.measure_list import columns
from semgauge.similarity.registry import entry_of, readers_of

Tables = Mapping[str, pd.DataFrame]

MATCHING = {
    "best": "to the best term in each direction",
    "one_to_one": "one to one",
    "greedy": "one to one by the CRAFT shared task's rules",
}


def _in_table(which: str, systems: pd.DataFrame) -> list[str]:
    declared = columns(systems.columns).items()
    return [n for n, column in declared if column.table == which and n != "f1" and n in systems]


def headed(table: pd.DataFrame) -> pd.DataFrame:
    return table.drop(columns="metric", errors="ignore").rename(columns=heading_of)


def systems_section(
    tables: Tables, figures: Mapping[str, Drawing], recommended: str = ""
) -> Section:
    systems = tables["systems"]
    metrics = list(systems["metric"].unique())
    views = {
        metric: {name: t[t["metric"] == metric] for name, t in tables.items() if "metric" in t}
        for metric in metrics
    }
    blocks: list[Block] = [
        Views({metric: _view(metric, own) for metric, own in views.items()}),
        Image(
            figures["ranking"],
            "F1 by each metric. Intervals treat each item, document or group of items as one "
            "observation.",
        ),
    ]
    if "curves" in figures:
        blocks.append(
            Image(
                figures["curves"],
                "Precision and recall as the threshold on the scores falls. Points mark Fmax.",
            )
        )
    if "error_kinds" in figures:
        blocks.append(
            Image(
                figures["error_kinds"],
                "How each predicted term stands to its gold term, when they are paired by "
                f"{metrics[0]}.",
            )
        )
    for frame, caption in (
        (headed(tables["agreement"]), "Does the ranking hold from one metric to another?"),
        (tables["notices"], "Ids, items and lines that needed a decision"),
    ):
        if len(frame):
            blocks.append(Table(frame, caption, folded=True))
    blocks += mistakes_blocks(tables["matches"], tables["confusions"])
    answers = {
        metric: [*_answers(own, systems), *_why(metric, metrics, recommended)]
        for metric, own in views.items()
    }
    return Section("Systems", "Which system is best?", blocks=blocks, answer_by_metric=answers)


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
        f"This ranking is by {metric}, {reason}. The tests of metrics favour "
        f"{spelt_out(recommended)}: to rank by that, {way}."
    ]


def _view(metric: str, own: Tables) -> list[Block]:
    systems, first = own["systems"], own["systems"].iloc[0]
    units = "documents" if (own["matches"]["gold_spans"] != "").any() else "items"
    setting = (
        f"{first['gold']:,.0f} gold annotations in {first['units']:,.0f} {units}, matched "
        f"{MATCHING[first['matching']]} and {first['average']}-averaged."
        if "namespace" not in systems
        else (
            "Terms and their ancestors are scored per namespace, as in CAFA. F1 is at each "
            "system's best threshold, unless one was given."
        )
    )
    if "runs" in systems:
        setting += (
            " A system with several runs has their mean. Its interval and its paired tests allow "
            "for the variation between runs as well as between items."
        )
    chance = f" Two random terms earn {first['chance']:.2f}." if first["chance"] > 0 else ""
    blocks: list[Block] = [
        Paragraph(f"{setting} Credit is by {metric}: {entry_of(metric).definition}.{chance}"),
        Table(scores_table(systems), f"Scores by {metric}"),
    ]
    extra = ["namespace"] * ("namespace" in systems)
    measures = own["measures"].assign(value=spanned(own["measures"], "value", "low", "high"))
    if present := _in_table("scored", systems):
        wide = measures.pivot(index=["system", *extra], columns="measure", values="value")
        shown = systems[["system", *extra]].join(wide, on=["system", *extra])
        shown = shown.join(systems[[name for name in present if name not in wide]])
        shown = shown[["system", *extra, *present]]
        blocks.append(
            Table(
                headed(shown.dropna(subset=present, how="all")),
                f"Scored and ranked predictions, by {metric}",
            )
        )
    if "slots" in own:
        blocks.append(Table(slots_table(own["slots"]), f"Which slot loses the credit, by {metric}"))
    if len(parts := own.get("breakdown", systems[:0])):
        blocks.append(Table(breakdown_table(parts), f"Breakdown, by {metric}"))
    for frame, caption in (
        (_gaps(own["differences"]), f"Paired differences in F1 by {metric}"),
        (_runs_table(own.get("runs", systems[:0])), "Each run"),
        (measures.drop(columns=["low", "high"]), "The other measures, with their intervals"),
        (_gaps(own["measure_differences"]), "Paired differences in the other measures"),
        (own["baselines"].drop_duplicates(["baseline", "f1", *extra]), "Systems with no skill"),
    ):
        if len(frame):
            named = frame.replace({"measure": {n: heading_of(n) for n in frame.get("measure", ())}})
            blocks.append(Table(headed(named), caption, folded=True))
    return blocks


def breakdown_table(parts: pd.DataFrame) -> pd.DataFrame:
    with_limits = [name for name in parts if f"{name}_low" in parts]
    shown = parts.assign(**{name: spanned(parts, name) for name in with_limits})
    return headed(shown.drop(columns=[n + end for n in with_limits for end in ("_low", "_high")]))


def _runs_table(runs: pd.DataFrame) -> pd.DataFrame:
    return runs.filter(["system", "run", "namespace", "f1", *_in_table("main", runs), "predicted"])


def slots_table(slots: pd.DataFrame) -> pd.DataFrame:
    return headed(slots.rename(columns={"exact": "same"}))


def _gaps(differences: pd.DataFrame) -> pd.DataFrame:
    spans = spanned(differences, "difference", "low", "high")
    return differences.assign(difference=spans).drop(columns=["low", "high"])


def _is_curator(systems: pd.DataFrame) -> pd.Series:
    """Curators are scored too, but as a yardstick. With no system, they are ranked themselves."""
    people = systems.get("role", systems["system"].str[:0]) == "curator"
    return people & ~people.all()


def scores_table(systems: pd.DataFrame) -> pd.DataFrame:
    people, extra = _is_curator(systems), ["namespace"] * ("namespace" in systems)
    field = systems[~people]
    ranks = field.groupby(["metric", *extra])["rank"].rank(method="min").astype(int).astype(str)
    shown = systems[[*extra, "system"]].assign(F1=spanned(systems, "f1"))
    shown.insert(len(extra), "rank", ranks.reindex(systems.index, fill_value="curator"))
    names = ["runs", "f1_sd", *_in_table("main", systems), "baseline_f1"]
    names += ["doubts"] if systems["doubts"].any() else []
    others = systems.filter(names).dropna(axis=1, how="all")
    others = others.assign(**{n: spanned(systems, n) for n in others if f"{n}_low" in systems})
    shown = shown.join(headed(others))
    return pd.concat([shown[~people], shown[people]])


def _answers(own: Tables, everything: pd.DataFrame) -> list[str]:
    systems, differences = own["systems"], own["differences"]
    if "namespace" not in systems:
        return answer(systems, differences, everything)
    return [
        f"In {space}: "
        + " ".join(answer(rows, differences[differences["namespace"] == space], rows))
        for space, rows in systems.groupby("namespace", sort=False)
    ]


def answer(systems: pd.DataFrame, differences: pd.DataFrame, everything: pd.DataFrame) -> list[str]:
    people, field = systems[_is_curator(systems)], systems[~_is_curator(systems)]
    best, metric, rank = field.iloc[0][["system", "metric", "rank"]]
    score = f"F1 {spanned(field[:1], 'f1')[0]} by {metric}"
    if len(field) == 1:
        sentences = [f"{best} has {score}.", "There is no other system to compare it with."]
    else:
        pairs = differences[["system1", "system2"]]
        gaps = differences[
            (pairs == best).any(axis=1) & pairs.isin(set(field["system"])).all(axis=1)
        ]
        rivals = gaps["system2"].where(gaps["system2"] != best, gaps["system1"])
        joint = field["system"][field["rank"] == rank].tolist()
        place = "is first" if len(joint) == 1 else "are joint first"
        sentences = [f"{some(joint)} {place} of {len(field)}, with {score}."]
        if gaps["low"].isna().any():
            sentences.append("One item or document is too few to say how sure that is.")
        elif tied := rivals[~gaps["significant"].astype(bool) & ~rivals.isin(joint)].tolist():
            sentences.append(f"The lead over {some(tied)} could be chance.")
        elif len(clear := gaps[~rivals.isin(joint)]):
            lead = spanned(clear[:1], "difference", "low", "high")[0]
            sentences.append(
                f"The lead over {clear['system2'].iloc[0]} is {lead}, and every lead is "
                "significant."
            )
        others = everything[
            everything["system"].isin(field["system"]) & (everything["metric"] != metric)
        ]
        winners = others[others["rank"] == others.groupby("metric")["rank"].transform("min")]
        agreeing = winners["metric"][winners["system"].isin(joint)].unique()
        if len(rest := winners[~winners["metric"].isin(agreeing)]):
            named = (f"{row.system} by {row.metric}" for row in rest.itertuples())
            sentences.append(f"Other metrics put another first: {some(named)}.")
        elif len(agreeing):
            sentences.append(f"First place is the same by {some(agreeing, 12)}.")
    if len(weak := field[field["f1"] <= field["baseline_f1"] + 1e-9]):
        sentences.append(
            "Not above the baseline, a system with no skill (F1 "
            f"{weak['baseline_f1'].iloc[0]:.3f}): {some(weak['system'])}."
        )
    if len(people):
        sentences.append(
            f"For comparison, the curators score {people['f1'].min():.3f} to "
            f"{people['f1'].max():.3f}."
        )
    return sentences
