"""The commonest mistakes, and every mistake in its sentence or item."""

import pandas as pd

from semgauge.report.page import Block, Browser

MAX_MISTAKES = 150_000  # over all metrics; keeps the page small enough to mail

_SIDES = ("gold", "predicted")
_SAME_MISTAKE = ["metric", "system", "kind", "gold_term", "predicted_term"]
_WRITTEN = "name written"


def mistakes_blocks(matches: pd.DataFrame, confusions: pd.DataFrame) -> tuple[list[Block], Browser]:
    """The commonest, if there are any, and the list of all. Both tables have every metric."""
    wrong = matches[matches["kind"] != "exact"].reset_index(drop=True)
    keys = pd.MultiIndex.from_frame(confusions[_SAME_MISTAKE])
    is_example = pd.MultiIndex.from_frame(wrong[_SAME_MISTAKE]).isin(keys)
    every = _every_mistake(wrong, wrong[is_example])
    return [_commonest(wrong[is_example])] if is_example.any() else [], every


def _commonest(examples: pd.DataFrame) -> Browser:
    """Counted from the examples, in which `--no-text` may have made two terms look alike."""
    counted = examples.groupby(_SAME_MISTAKE, as_index=False, sort=False).agg(
        count=("credit", "size"),
        credit=("credit", "mean"),
        gold_label=("gold_label", "first"),
        predicted_label=("predicted_label", "first"),
    )
    counted = counted.sort_values("count", ascending=False, kind="stable")
    shown = ["count", "system", "kind", "credit", *_SIDES]
    frame = counted.assign(**{side: _named(counted, side) for side in _SIDES})
    return Browser(
        frame[["metric", *shown, "gold_term", "predicted_term"]],
        "The commonest mistakes",
        "These are the terms that each system most often confuses, misses, or predicts with no "
        "gold term to match. One that recurs may be mended by a single synonym or rule. Each count "
        "leads to its examples, in the appendix's list of every mistake.",
        "commonest",
        shown,
        short=shown,
    )


def _named(table: pd.DataFrame, side: str) -> list[str]:
    negated = table.get(f"{side}_negated", [False] * len(table))
    parts = zip(negated, table[f"{side}_label"], table[f"{side}_term"], strict=True)
    return [
        ("not " if is_negated else "") + (f"{label} ({term})" if label else term)
        for is_negated, label, term in parts
    ]


def _sample(wrong: pd.DataFrame, examples: pd.DataFrame) -> tuple[pd.DataFrame, str]:
    """As many as a page holds, and a sentence that says which."""
    if len(examples) > MAX_MISTAKES // 2:
        examples, which = examples[:0], "a random sample, so a count above may lead to fewer"
    else:
        which = "all examples of the commonest, and a random sample of the others"
    others = wrong.drop(examples.index).sample(MAX_MISTAKES - len(examples), random_state=0)
    return pd.concat([examples, others]).sort_index(), (
        f"Over all metrics there are {len(wrong):,} mistakes, and matches.tsv has them all. "
        f"This page holds {MAX_MISTAKES:,}: {which}."
    )


def _every_mistake(wrong: pd.DataFrame, examples: pd.DataFrame) -> Browser:
    caption = "Every mistake"
    sentences = ["Each row is a pair of annotations that differ, or one that has no partner."]
    if len(wrong) > MAX_MISTAKES:
        caption = f"A sample of {MAX_MISTAKES / len(wrong):.0%} of the mistakes"
        wrong, which = _sample(wrong, examples)
        sentences.append(which)
    shown = wrong.filter(["system", "run", "item", "kind"]).assign(
        credit=wrong["credit"].round(3), **{side: _named(wrong, side) for side in _SIDES}
    )
    if "predicted_name" in wrong and (names := wrong["predicted_name"].fillna("")).ne("").any():
        shown[_WRITTEN] = names
        sentences.append(
            "Under “predicted” is the system's id, with the label that the ontology gives it. "
            f"Under “{_WRITTEN}” is what the system itself wrote beside that id."
        )
    short = list(shown)
    unseen = wrong[["metric", "gold_term", "predicted_term"]]
    has_context = wrong.get("context", pd.Series("", wrong.index)) != ""
    if (wrong[["gold_spans", "predicted_spans"]] != "").any(axis=None):
        unseen = unseen.join(wrong[["gold_spans", "predicted_spans"]])
        for side in () if has_context.all() else _SIDES:
            texts = wrong[f"{side}_text"] + " " + wrong[f"{side}_spans"]
            shown[f"{side} text"] = texts.str.strip()
    if has_context.any():
        shown["context"] = wrong["context"]
        unseen = unseen.assign(context_start=wrong["context_start"].astype(str))
    return Browser(shown.join(unseen), caption, " ".join(sentences), "mistakes", list(shown), short)
