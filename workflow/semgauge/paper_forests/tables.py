"""The paper's two tables, each with the controls that it lacks."""

from collections import Counter

import pandas as pd

NONE, RANDOM = "none", "random"
SUPER_PREFIX = "dot+"


def best_alpha(curve: pd.DataFrame) -> float:
    return float(curve.loc[curve["oob_accuracy"].idxmax(), "alpha"])


def weighted_f1(gold: pd.Series, predicted: pd.Series) -> float:
    """As scikit-learn's, which takes longer to import than these tables take to make."""
    support, named, right = map(Counter[str], (gold, predicted, gold[gold == predicted]))
    return sum(2 * right[term] / (n + named[term]) * n for term, n in support.items()) / len(gold)


def fold_scores(predictions: pd.DataFrame) -> pd.DataFrame:
    """Accuracy and weighted F1 per fold."""
    keys = ["vectors", "folds", "metric", "fold"]
    rows = [
        (
            *key,
            (part["gold"] == part["predicted"]).mean(),
            weighted_f1(part["gold"], part["predicted"]),
        )
        for key, part in predictions.groupby(keys, sort=False)
    ]
    return pd.DataFrame(rows, columns=[*keys, "accuracy", "f1"])


def over_folds(scores: pd.DataFrame) -> pd.DataFrame:
    """Mean and SD over folds, per vectors, folds and metric."""
    summary = scores.groupby(["vectors", "folds", "metric"], sort=False, as_index=False)
    return summary.agg(
        accuracy=("accuracy", "mean"),
        accuracy_sd=("accuracy", "std"),
        f1=("f1", "mean"),
        f1_sd=("f1", "std"),
    )


def table_1(
    controls: pd.DataFrame, embedding: str, metrics: list[str], published: pd.DataFrame | None
) -> pd.DataFrame:
    def rows(folds: str, *vectors: str) -> pd.DataFrame:
        chosen = controls[(controls["folds"] == folds) & controls["vectors"].isin(vectors)]
        return chosen.set_index("metric").drop(columns=["vectors", "folds"])

    table = rows("shuffled", embedding, NONE).reindex(metrics)
    if published is not None:
        table = table.join(published.set_index("metric").add_prefix("published_"))
    without_vectors = rows("shuffled", NONE)["accuracy"]
    return table.assign(
        accuracy_random_vectors=rows("shuffled", RANDOM)["accuracy"],
        accuracy_grouped_folds=rows("grouped", embedding, NONE)["accuracy"],
        accuracy_exact_match=without_vectors["exact"],
        accuracy_no_similarity=without_vectors[NONE],
    ).reset_index()


def table_2(
    summary: pd.DataFrame, curves: pd.DataFrame, published: pd.DataFrame | None
) -> pd.DataFrame:
    """`summary` has the shuffled folds of dot and of each blend."""
    by_metric = summary.set_index("metric").drop(columns=["vectors", "folds"])
    rows = [
        {"metric1": "dot", "metric2": other, "alpha": best_alpha(curve)}
        | by_metric.loc[SUPER_PREFIX + other].to_dict()
        for other, curve in curves.groupby("metric2", sort=False)
    ]
    table = pd.DataFrame(rows)
    table["gain_over_dot"] = table["accuracy"] - by_metric.loc["dot", "accuracy"]
    if published is not None:
        table = table.join(published.set_index("metric2").add_prefix("published_"), on="metric2")
    return table
