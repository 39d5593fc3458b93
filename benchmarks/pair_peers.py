"""Other libraries' pair scores. Runs in the peers' own environment.

Each is loaded and warmed on a few pairs before the clock starts, and returns its mean score.
"""

import json
import math
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import Any

from benchmarks.harness import timed

Score = Callable[[str, str], float]


def _graph(task: dict[str, Any]) -> Any:
    import networkx as nx

    graph = nx.DiGraph((parent, child) for child, parent in task["edges"])
    graph.add_nodes_from(task["terms"])
    return graph


def nxontology(task: dict[str, Any], metric: str) -> Score:
    from nxontology import NXOntology

    ontology = NXOntology(_graph(task))
    ontology.freeze()
    attribute = {"jaccard": "batet"}.get(metric, metric)
    return lambda a, b: getattr(ontology.similarity(a, b, ic_metric="intrinsic_ic"), attribute)


def semsimian(task: dict[str, Any], metric: str) -> Score:
    import networkx as nx
    from semsimian import Semsimian

    graph = _graph(task)
    closure = [(t, "is_a", above) for t in graph for above in (t, *nx.ancestors(graph, t))]
    library = Semsimian(closure, ["is_a"])
    if metric == "jaccard":
        score: Score = library.jaccard_similarity
        return score
    return lambda a, b: library.resnik_similarity(a, b)[1] * math.log(2)


def goatools(task: dict[str, Any], metric: str) -> Score:
    from goatools.obo_parser import GODag
    from goatools.semsim.termwise.wang import SsWang

    score: Score = SsWang(task["terms"], GODag(task["obo"], prt=None)).get_sim
    return score


# goatools' Resnik and Lin take information content from annotations, so they are another measure.
PEERS = {
    "jaccard": [semsimian, nxontology],
    "resnik": [semsimian, nxontology],
    "lin": [nxontology],
    "jiang": [nxontology],
    "wang": [goatools],
}


def pairs_of(task: dict[str, Any], shape: str) -> list[tuple[str, str]]:
    return list(product(*task["grid"]) if shape == "grid" else zip(*task["random"], strict=True))


def contend(path: str, library: str, metric: str, shape: str) -> float:
    task = json.loads(Path(path).read_text())
    score, pairs = globals()[library](task, metric), pairs_of(task, shape)
    score(*pairs[0])
    with timed():
        values = [score(a, b) for a, b in pairs]
    return float(sum(values) / len(values))
