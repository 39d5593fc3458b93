"""Which system is best, how sure that is, and where each goes wrong."""

from collections.abc import Collection, Mapping

import pandas as pd

from semgauge.errors import some
from semgauge.report.page import Block, Browser, Image, Paragraph, Section, Table, spanned

MAX_MISTAKES = 50_000  # keeps the page small enough to mail
_MAX_ROWS = 500
_MATCHING = {
    "best": "to the best term in each direction",
    "one_to_one": "one to one",
    "greedy": "one to one by the CRAFT shared task's rules",
}


def systems_section(
    tables: Mapping[str, pd.DataFrame], figures: Mapping[str, bytes], curators: Collection[str] = ()
) -> Section:
    systems = tables["systems"]
    metric = systems["metric"].iloc[0]
    leading, differences, matches, confusions = (
        tables[name][tables[name]["metric"] == metric]
        for name in ("systems", "differences", "matches", "confusions")
    )
    first = leading.iloc[0]
    units = "documents" if (matches["gold_spans"] != "").any() else "items"
    gaps = differences[["system1", "system2"]].assign(
        **{"difference in F1": spanned(differences, "difference", "low", "high")},
        **{"corrected p": differences["p_adjusted"], "significant": differences["significant"]},
    )
    blocks: list[Block] = [
        Paragraph(
            f"{first['gold']:,} gold annotations in {first['units']:,} {units}, matched "
            f"{_MATCHING[first['matching']]} and {first['average']}-averaged. "
            f"By {metric}, two random terms already earn {first['chance']:.2f}."
        ),
        Table(_scores(leading), f"Scores by {metric}"),
        Image(figures["ranking"], "Intervals come from resampling whole items or documents."),
        Image(
            figures["error_kinds"],
            "How each predicted term stands to the gold term it was matched with.",
        ),
    ]
    for frame, caption in (
        (
            _scores(systems).assign(metric=systems["metric"])
            if len(systems) > len(leading)
            else [],
            "Scores by every metric",
        ),
        (gaps, f"Paired differences by {metric}, corrected for comparing all pairs"),
        (tables["agreement"], "Does the ranking hold from one metric to another?"),
        (confusions.drop(columns="metric"), "Each system's commonest confusions"),
        (tables["notices"], "Ids and items that needed a decision"),
    ):
        if len(frame):
            cut = f" (the first {_MAX_ROWS} of {len(frame):,})" if len(frame) > _MAX_ROWS else ""
            blocks.append(Table(frame[:_MAX_ROWS], caption + cut, folded=True))
    blocks.append(_mistakes(matches, metric))
    answer = _answer(systems, leading, differences, curators)
    return Section("Systems", "Which system is best?", answer, blocks)


def _answer(
    systems: pd.DataFrame,
    leading: pd.DataFrame,
    differences: pd.DataFrame,
    curators: Collection[str],
) -> list[str]:
    """Curators are scored too, but as a yardstick: they do not compete with the systems."""
    people = leading[leading["system"].isin(curators)]
    field = leading.drop(people.index) if len(people) < len(leading) else people
    best, metric = field.iloc[0][["system", "metric"]]
    score = f"F1 {spanned(field[:1], 'f1')[0]} by {metric}"
    if len(field) == 1:
        sentences = [f"{best} has {score}.", "There is no other to compare it with."]
    else:
        gaps = differences[
            (differences["system1"] == best) & differences["system2"].isin(field["system"])
        ]
        sentences = [f"{best} is first of {len(field)}, with {score}."]
        if gaps["low"].isna().any():
            sentences.append("One item or document is too few to say how sure that is.")
        elif tied := gaps["system2"][~gaps["significant"].astype(bool)].tolist():
            sentences.append(f"Its lead over {some(tied)} could be chance.")
        else:
            lead = spanned(gaps[:1], "difference", "low", "high")[0]
            sentences.append(
                f"It leads {gaps['system2'].iloc[0]} by {lead}, and every lead is significant."
            )
        others = systems[systems["system"].isin(field["system"]) & (systems["metric"] != metric)]
        winners = others.drop_duplicates("metric")
        if len(rivals := winners[winners["system"] != best]):
            named = (f"{row.system} by {row.metric}" for row in rivals.itertuples())
            sentences.append(f"Other metrics put another first: {some(named)}.")
        elif len(winners):
            sentences.append(f"It is also first by {some(winners['metric'], 12)}.")
    if 0 < len(people) < len(leading):
        low, high = people["f1"].min(), people["f1"].max()
        sentences.append(f"For comparison, the curators score {low:.3f} to {high:.3f}.")
    return sentences


def _scores(systems: pd.DataFrame) -> pd.DataFrame:
    shown = systems[["rank", "system"]].assign(F1=spanned(systems, "f1"))
    names = {
        "precision": "precision",
        "recall": "recall",
        "exact_f1": "exact F1",
        "ser": "slot error rate",
    }
    return shown.join(systems[list(names)].rename(columns=names))


def _mistakes(matches: pd.DataFrame, metric: str) -> Browser:
    wrong = matches[matches["kind"] != "exact"]
    caption = f"Every mistake, with its credit by {metric}"
    if len(wrong) > MAX_MISTAKES:
        caption = f"A sample of the {len(wrong):,} mistakes; matches.tsv has them all"
        wrong = wrong.sample(MAX_MISTAKES, random_state=0).sort_index()
    shown = wrong[["system", "item", "kind"]].assign(credit=wrong["credit"].round(3))
    for side in ("gold", "predicted"):
        parts = zip(wrong[f"{side}_label"], wrong[f"{side}_term"], strict=True)
        shown[side] = [f"{label} ({term})" if label else term for label, term in parts]
        if (wrong[f"{side}_spans"] != "").any():
            shown[f"{side} text"] = wrong[f"{side}_text"] + " " + wrong[f"{side}_spans"]
    return Browser(shown, caption)
