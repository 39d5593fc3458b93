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
    """What one would write without semgauge, with the same controls, folds and choice of alpha."""
    import networkx as nx
    import rdflib
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.model_selection import GroupKFold, KFold, cross_validate

    def curie(iri: Any) -> str:
        return str(iri).rpartition("/")[2].replace("_", ":")

    def by_vectors(rows: Any) -> list[Any]:
        a, b = rows[:, :3], rows[:, 3:]
        dot, lengths = (a * b).sum(axis=2), np.linalg.norm(a, axis=2) * np.linalg.norm(b, axis=2)
        distances = (np.linalg.norm(a - b, order, axis=2) for order in (2, 1, 3))
        return [dot, dot / np.maximum(lengths, 1e-9), *distances]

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

        items = pd.concat(map(terms_by_item, annotators), axis=1).dropna()
        observed = {row: key[0] for key, *item in items.itertuples() for row in product(*item)}
        terms, groups = np.array(list(observed)), list(observed.values())
        codes = np.unique(terms, return_inverse=True)[1].reshape(terms.shape)
        rows = np.array(
            [[vectors[t] if t in vectors else np.zeros(128) for t in row] for row in terms]
        )
        above = {
            t: {t} | (nx.descendants(graph, t) if t in graph else set()) for t in terms.ravel()
        }
        dot, *others = [
            *by_vectors(rows),
            np.array(
                [
                    [len(above[c] & above[g]) / len(above[c] | above[g]) for c in cs]
                    for *cs, g in terms
                ]
            ),
        ]

        def forest(**options: Any) -> Any:
            return RandomForestClassifier(100, criterion="entropy", **options)

        def accuracy(scores: Any, folds: Any = None) -> float:
            result = cross_validate(
                forest(),
                np.hstack([codes[:, :3], scores]),
                codes[:, 3],
                groups=groups if folds else None,
                cv=folds or KFold(10, shuffle=True),
                scoring=["accuracy", "f1_weighted"],
                n_jobs=2,
            )
            return float(result["test_accuracy"].mean())

        def out_of_bag(scores: Any) -> float:
            features = np.hstack([codes[:, :3], scores])
            return float(forest(oob_score=True, n_jobs=2).fit(features, codes[:, 3]).oob_score_)

        noise = np.random.default_rng(0).normal(size=(codes.max() + 1, 128))[codes]
        controls = [*by_vectors(noise), codes[:, :3] == codes[:, 3:], codes[:, :0]]
        table_1 = [accuracy(scores) for scores in (dot, *others, *controls)]
        grouped = [accuracy(scores, GroupKFold(10)) for scores in (dot, *others, *controls)]
        blends = ([x * dot + (1 - x) * other for x in np.linspace(0, 1, 11)] for other in others)
        return table_1 + grouped + [accuracy(max(own, key=out_of_bag)) for own in blends]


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
        "a plain script",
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
