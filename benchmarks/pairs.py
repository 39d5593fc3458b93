"""Pair scores on UBERON, from lists of ids to values."""

import json
import math
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.harness import PEERS_PYTHON, Row, measure, timed
from benchmarks.inputs import published
from benchmarks.pair_peers import PEERS, contend, pairs_of
from semgauge.ontology.read import read_ontology
from semgauge.ontology.store import load_ontology, save_ontology
from semgauge.similarity.pairs import score_matrix, score_pairs

SHAPES = {"random": "100,000 pairs", "grid": "1,000 by 1,000"}


def ours(path: str, metric: str, shape: str) -> float:
    ontology = load_ontology(Path(path).with_name("ontology.json"))
    task = json.loads(Path(path).read_text())
    pairs, (first, second) = pairs_of(task, "random"), task["grid"]
    score_pairs(ontology, pairs[:1], metric)
    with timed():
        if shape == "grid":
            scores = score_matrix(ontology, first, second, metric)
        else:
            scores = score_pairs(ontology, pairs, metric)[metric]
    return float(scores.to_numpy().mean())


def build(path: str, metric: str = "fused") -> None:
    ontology = read_ontology(path)
    with tempfile.TemporaryDirectory() as empty, timed():
        os.environ["SEMGAUGE_CACHE"] = empty
        score_pairs(ontology, [], metric)


def rows(folder: Path) -> Iterator[Row]:
    source = published("ontology", folder)
    ontology, rng = read_ontology(source), np.random.default_rng(0)
    save_ontology(folder / "ontology.json", ontology)
    edges = [(child, parent) for child, relation, parent in ontology.edges if relation == "is_a"]
    stanzas = {term: f"[Term]\nid: {term}\nname: n\nnamespace: n\n" for term in ontology.terms}
    for child, parent in edges:
        stanzas[child] += f"is_a: {parent}\n"
    (folder / "is_a.obo").write_text("format-version: 1.2\n\n" + "\n".join(stanzas.values()) + "\n")
    task = {
        "terms": ontology.terms,
        "edges": edges,
        "obo": str(folder / "is_a.obo"),
        "random": rng.choice(ontology.terms, (2, 100_000)).tolist(),
        "grid": rng.choice(ontology.terms, (2, 1000), replace=False).tolist(),
    }
    (path := folder / "task.json").write_text(json.dumps(task))

    for metric, libraries in PEERS.items():
        for shape, size in SHAPES.items():
            mine = measure(ours, path, metric, shape)
            names = (library.__name__ for library in libraries)
            fastest, name = min(
                (measure(contend, path, n, metric, shape, python=PEERS_PYTHON), n) for n in names
            )
            assert math.isclose(mine.result, fastest.result, rel_tol=1e-6), (metric, mine, fastest)
            yield Row(f"{metric}, {size}", mine, name, fastest)
    yield Row(
        "Build fused2", measure(build, source, "fused2"), "fused", measure(build, source, "fused")
    )
    yield Row(f"fused, {SHAPES['grid']}", measure(ours, path, "fused", "grid"))
