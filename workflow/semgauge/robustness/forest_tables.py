"""The paper's two tables, each with the controls that it lacks."""

import pandas as pd

NONE, RANDOM = "none", "random"
SUPER_PREFIX = "dot+"


def best_alpha(curve: pd.DataFrame) -> float:
    return float(curve.loc[curve["oob_accuracy"].idxmax(), "alpha"])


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
    controls: pd.DataFrame, embedding: str, metrics: list[str], published: pd.DataFrame
) -> pd.DataFrame:
    def rows(folds: str, *vectors: str) -> pd.DataFrame:
        chosen = controls[(controls["folds"] == folds) & controls["vectors"].isin(vectors)]
        return chosen.set_index("metric").drop(columns=["vectors", "folds"])

    table = rows("shuffled", embedding, NONE).reindex(metrics)
    table = table.join(published.set_index("metric").add_prefix("published_"))
    without_vectors = rows("shuffled", NONE)["accuracy"]
    return table.assign(
        accuracy_random_vectors=rows("shuffled", RANDOM)["accuracy"],
        accuracy_grouped_folds=rows("grouped", embedding, NONE)["accuracy"],
        accuracy_exact_match=without_vectors["exact"],
        accuracy_no_similarity=without_vectors[NONE],
    ).reset_index()


def table_2(summary: pd.DataFrame, curves: pd.DataFrame, published: pd.DataFrame) -> pd.DataFrame:
    """`summary` has the shuffled folds of dot and of each blend."""
    by_metric = summary.set_index("metric").drop(columns=["vectors", "folds"])
    rows = [
        {"metric1": "dot", "metric2": other, "alpha": best_alpha(curve)}
        | by_metric.loc[SUPER_PREFIX + other].to_dict()
        for other, curve in curves.groupby("metric2", sort=False)
    ]
    table = pd.DataFrame(rows)
    return table.assign(
        gain_over_dot=table["accuracy"] - by_metric.loc["dot", "accuracy"],
        published_accuracy=table["metric2"].map(published.set_index("metric2")["accuracy"]),
    )
