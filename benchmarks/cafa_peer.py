"""cafaeval's Fmax and Smin. Runs in the peers' own environment."""

from pathlib import Path

from benchmarks.harness import timed


def contend(folder: str, weighted: bool, propagate: str) -> dict[str, list[float]]:
    from cafaeval.evaluation import cafa_eval

    obo, predictions, gold, weights = (
        str(Path(folder, name)) for name in ("go.obo", "predictions", "gold.tsv", "weights.tsv")
    )
    with timed():
        table, _ = cafa_eval(obo, predictions, gold, weights if weighted else None, prop=propagate)
    best = {"f": "max", "s": "min"} | ({"f_w": "max", "s_w": "min"} if weighted else {})
    return {space: row.tolist() for space, row in table.groupby("ns").agg(best).iterrows()}
