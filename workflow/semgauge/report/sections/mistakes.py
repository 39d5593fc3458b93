"""Every mistake, in its sentence or item."""

import pandas as pd

from semgauge.report.page import Block, Browser, Table, Views

MAX_MISTAKES = 150_000  # over all metrics; keeps the page small enough to mail


def mistakes_blocks(matches: pd.DataFrame, confusions: pd.DataFrame) -> list[Block]:
    """Both tables have the rows of every metric."""
    commonest: dict[str, list[Block]] = {
        str(metric): [Table(own.drop(columns="metric"), "The commonest mistakes", folded=True)]
        for metric, own in confusions.groupby("metric", sort=False)
    }
    return [Views(commonest), _every_mistake(matches)] if commonest else [_every_mistake(matches)]


def _every_mistake(matches: pd.DataFrame) -> Browser:
    wrong, caption = matches[matches["kind"] != "exact"], "Every mistake"
    if len(wrong) > MAX_MISTAKES:
        caption = (
            f"A sample of {MAX_MISTAKES / len(wrong):.0%} of the mistakes; matches.tsv has them all"
        )
        wrong = wrong.sample(MAX_MISTAKES, random_state=0).sort_index()
    shown = wrong.filter(["metric", "system", "run", "item", "kind"]).assign(
        credit=wrong["credit"].round(3)
    )
    has_context = "context" in wrong and (wrong["context"] != "").any()
    has_spans = (wrong[["gold_spans", "predicted_spans"]] != "").any(axis=None)
    for side in ("gold", "predicted"):
        negated = wrong.get(f"{side}_negated", [False] * len(wrong))
        parts = zip(negated, wrong[f"{side}_label"], wrong[f"{side}_term"], strict=True)
        shown[side] = [
            "not " * no + (f"{label} ({term})" if label else term) for no, label, term in parts
        ]
    for side in ("gold", "predicted") if has_spans else ():
        spans = wrong[f"{side}_spans"]
        if has_context and (wrong["context"] != "").all():
            shown[f"{side} spans"] = spans
        else:
            shown[f"{side} text"] = (wrong[f"{side}_text"] + " " + spans).str.strip()
            shown[f"{side} spans"] = spans
    if has_context:
        shown = shown.assign(
            **{"context start": wrong["context_start"], "context": wrong["context"]}
        )
    return Browser(shown, caption)
