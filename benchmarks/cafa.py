"""CAFA's scoring on GO, with real annotations and generated predictions, beside cafaeval."""

import zipfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pandas as pd

import semgauge
from benchmarks import cafa_peer
from benchmarks.harness import PEERS_PYTHON, Row, measure, timed
from benchmarks.inputs import published
from semgauge.metric_tests.relatives import draw_relatives

_COLUMNS = ["fmax", "smin", "weighted_fmax", "weighted_smin"]


def ours(folder: str, weighted: bool, propagate: str) -> dict[str, list[float]]:
    with timed():
        table = semgauge.evaluate(
            Path(folder, "go.obo"),
            Path(folder, "gold.tsv"),
            {"system": Path(folder, "predictions/system.tsv")},
            preset="cafa",
            propagate=propagate,
            weights=Path(folder, "weights.tsv") if weighted else None,
        ).systems
    return {
        space: row.tolist()
        for space, row in table.set_index("namespace").filter(_COLUMNS).iterrows()
    }


def write_task(folder: Path, annotations: pd.DataFrame, proteins: int) -> None:
    """Two hundred predictions for every three proteins: true terms, their relatives, and noise."""
    ontology, rng = semgauge.read_ontology(folder / "go.obo"), np.random.default_rng(0)
    annotations = annotations[annotations["term"].isin(ontology.terms)]
    drawn = pd.DataFrame({"item": rng.choice(annotations["item"].unique(), proteins)})
    gold = (
        drawn.reset_index().merge(annotations).assign(item=lambda t: "P" + t["index"].astype(str))
    )
    guesses = gold.sample(proteins * 72, replace=True, random_state=0)
    true = ontology.indices(guesses["term"])
    kinds = [true, *draw_relatives(ontology, true, rng).values(), rng.permutation(true)]
    kind = rng.choice(len(kinds), len(true), p=[0.04, 0.03, 0.05, 0.08, 0.01, 0.39, 0.4])
    guesses = guesses.assign(
        term=np.array(ontology.terms)[np.choose(kind, kinds)],
        score=np.maximum(rng.beta(np.where(kind < 3, 4, 1.5), 3), 0.01).round(3),
    ).drop_duplicates(["item", "term"])
    weights = pd.DataFrame(
        {"term": ontology.terms, "weight": rng.exponential(1, len(ontology.terms))}
    )
    (folder / "predictions").mkdir(exist_ok=True)
    for name, table in {
        "gold.tsv": gold[["item", "term"]],
        "predictions/system.tsv": guesses[["item", "term", "score"]][: proteins * 200 // 3],
        "weights.tsv": weights,
    }.items():
        table.to_csv(folder / name, sep="\t", index=False, header=False)


def rows(folder: Path) -> Iterator[Row]:
    with zipfile.ZipFile(published("evidence.ontologies.go", folder)) as archive:
        (folder / "go.obo").write_bytes(archive.read(min(archive.namelist(), key=len)))
    files = (published(f"evidence.sets.go_process.{n}", folder) for n in range(3))
    annotations = pd.concat(semgauge.read_annotations(p).affirmed[["item", "term"]] for p in files)
    for task, proteins, options in (
        ("CAFA on GO, 3,000 proteins, 200,000 predictions", 3_000, (False, "max")),
        ("600 proteins, with weights and fill", 600, (True, "fill")),
    ):
        write_task(folder, annotations, proteins)
        mine = measure(ours, folder, *options)
        theirs = measure(cafa_peer.contend, folder, *options, python=PEERS_PYTHON)
        gap = max(
            np.abs(np.subtract(mine.result[s], own)).max() for s, own in theirs.result.items()
        )
        assert gap < 1e-3 and len(theirs.result) == 3, (mine, theirs)
        yield Row(task, mine, f"cafaeval, which differs by {gap:.0e}", theirs)
    write_task(folder, annotations, 30_000)
    yield Row("30,000 proteins, 2 million predictions", measure(ours, folder, False, "max"))
