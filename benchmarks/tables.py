"""The paper's two tables from nothing, on two cores."""

import os
import re
import resource
import zipfile
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import semgauge
from benchmarks.embedding import as_documented
from benchmarks.harness import Row, measure, timed
from benchmarks.inputs import published

ANNOTATORS = ("curators.NR--WD_38484", "curators.NR--AD_40674", "curators.NR--NI_40676", "gold")


def workflow(folder: str) -> float:
    """Returns the peak memory of its largest job."""
    os.chdir(folder)
    with timed():
        assert semgauge.run(["paper_tables", "--cores", "2", "--quiet", "all"]) == 0
    return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024


def plain_script(ontology: str, *annotators: str) -> list[float]:
    """What one would write without semgauge. It has no controls, and so fits fewer for Table 1."""
    import networkx as nx
    import rdflib
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.model_selection import KFold, cross_validate

    def curie(iri: Any) -> str:
        return str(iri).rpartition("/")[2].replace("_", ":")

    def terms_by_item(path: str) -> Any:
        table = pd.read_csv(path, sep="\t", dtype=str, index_col=False)
        cells = table["Entity ID"].fillna("").groupby([table["Character"], table["State Symbol"]])
        return cells.agg(lambda texts: re.findall(r"UBERON:\d{7}", " ".join(texts)))

    with timed():
        with zipfile.ZipFile(ontology).open("uberon.owl") as stream:
            triples = (
                rdflib.Graph().parse(stream, format="xml").subject_objects(rdflib.RDFS.subClassOf)
            )
        graph = nx.DiGraph(
            (curie(a), curie(b)) for a, b in triples if "UBERON_" in str(a) and "UBERON_" in str(b)
        )
        edge_list = Path(ontology).with_name("is_a.edg")
        nx.write_edgelist(graph, edge_list, delimiter="\t", data=False)
        vectors = as_documented(edge_list, workers=2)

        items = pd.concat(map(terms_by_item, annotators), axis=1).dropna().to_numpy()
        terms = np.array(sorted({row for item in items for row in product(*item)}))
        codes = np.unique(terms, return_inverse=True)[1].reshape(terms.shape)
        rows = np.array(
            [[vectors[t] if t in vectors else np.zeros(128) for t in row] for row in terms]
        )
        a, b = rows[:, :3], rows[:, 3:]
        above = {
            t: {t} | (nx.descendants(graph, t) if t in graph else set()) for t in terms.ravel()
        }
        dot = (a * b).sum(axis=2)
        others = [
            dot / np.maximum(np.linalg.norm(a, axis=2) * np.linalg.norm(b, axis=2), 1e-9),
            *(np.linalg.norm(a - b, order, axis=2) for order in (2, 1, 3)),
            np.array(
                [
                    [len(above[c] & above[g]) / len(above[c] | above[g]) for c in cs]
                    for *cs, g in terms
                ]
            ),
        ]

        def accuracy(scores: Any) -> float:
            forest, folds = (
                RandomForestClassifier(100, criterion="entropy"),
                KFold(10, shuffle=True),
            )
            features, scoring = np.hstack([codes[:, :3], scores]), ["accuracy", "f1_weighted"]
            result = cross_validate(
                forest, features, codes[:, 3], cv=folds, scoring=scoring, n_jobs=2
            )
            return float(result["test_accuracy"].mean())

        table_1 = [accuracy(scores) for scores in (dot, *others)]
        grid = np.linspace(0, 1, 11)
        return table_1 + [
            max(accuracy(x * dot + (1 - x) * other) for x in grid) for other in others
        ]


def rows(folder: Path) -> Iterator[Row]:
    files = [published(key, folder) for key in ("ontology", *ANNOTATORS)]
    mine, plain = measure(workflow, folder), measure(plain_script, *files, threads=2)
    assert (
        abs(
            plain.result[0]
            - pd.read_csv(folder / "results/robustness/metrics.tsv", sep="\t")["accuracy"][0]
        )
        < 0.05
    )
    yield Row(
        "Tables 1 and 2, with controls",
        mine._replace(peak_mb=mine.result),
        "a plain script, without",
        plain,
    )
    for rule in ("parse_ontology", "simulate_walks", "train_vectors", "scan_alpha", "fit_forests"):
        logs = [
            *folder.glob(f"logs/{rule}.benchmark.tsv"),
            *folder.glob(f"logs/{rule}/**/*.benchmark.tsv"),
        ]
        jobs = pd.concat(pd.read_csv(path, sep="\t") for path in logs)
        yield Row(
            f"of which {rule}, {len(jobs)} jobs",
            mine._replace(seconds=jobs["s"].sum(), peak_mb=jobs["max_rss"].max()),
        )
