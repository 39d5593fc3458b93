"""Patients against HPOA's OMIM diseases. A patient is up to ten terms of a random disease."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

import semgauge
from benchmarks.harness import PEERS_PYTHON, Measure, Row, measure, timed
from benchmarks.inputs import published
from benchmarks.search_peer import hpo3
from semgauge.protocol.consumers import SEARCH
from semgauge.retrieval.collections import Collections
from semgauge.retrieval.hits import best_targets
from semgauge.scoring.setup import Setup
from semgauge.similarity.context import Context

Sets = dict[str, list[str]]


def _task(folder: str) -> tuple[semgauge.Ontology, Any]:
    ontology = semgauge.read_ontology(Path(folder, "hp.obo"))
    return ontology, json.loads(Path(folder, "task.json").read_text())


def ours(folder: str, name: str) -> None:
    """As for the peer, the sets are ready when the clock starts. Ours also ranks."""
    ontology, task = _task(folder)
    setup = Setup(ontology, {}, SEARCH)
    both = Collections(setup, {n: setup.load(task[n], n) for n in ("queries", "targets")})
    queries, targets, metric = both["queries"], both["targets"], both.context.metric(name)
    best_targets(queries.only(np.arange(len(queries)) == 0), targets, metric, 10, name, [])
    with timed():
        best_targets(queries, targets, metric, 10, name, [])


def whole(folder: str, name: str) -> None:
    ontology, task = _task(folder)
    with timed():
        semgauge.search(ontology, task["queries"], task["targets"], name)


def patients(diseases: Sets, count: int) -> Sets:
    rng = np.random.default_rng(0)
    drawn = (diseases[name] for name in rng.choice(list(diseases), count))
    return {f"p{n:05}": rng.permutation(terms)[:10].tolist() for n, terms in enumerate(drawn)}


def write_task(folder: Path, queries: Sets, targets: Sets) -> None:
    ontology = semgauge.read_ontology(folder / "hp.obo")
    information = list(zip(ontology.terms, Context(ontology).information.tolist(), strict=True))
    task = {"queries": queries, "targets": targets, "information": information}
    (folder / "task.json").write_text(json.dumps(task))


def diseases_for_the_peer(folder: Path) -> Sets:
    """Leaves the three files that hpo3 reads, with only the rows that we search."""
    published("evidence.ontologies.hpo", folder)
    hpoa = published("evidence.sets.hpo_omim_orphanet.0", folder)
    rows = semgauge.read_annotations(hpoa).rows
    is_omim = rows["@database_id"].str.startswith("OMIM")
    rows = rows[is_omim & (rows["@aspect"] == "P") & ~rows["negated"]].filter(like="@").astype(str)
    rows.rename(columns=lambda name: name[1:]).to_csv(hpoa, sep="\t", index=False)
    (folder / "genes_to_phenotype.txt").write_text("ncbi_gene_id\tgene_symbol\thpo_id\n")
    return {name: sorted(set(own)) for name, own in rows.groupby("@database_id")["@hpo_id"]}


def agreeing_peer(folder: Path, metric: str, *, by_diseases: bool = False) -> Measure:
    """hpo3's time. Every score of its must equal ours."""
    peer = measure(hpo3, folder, metric, by_diseases, python=PEERS_PYTHON)
    ontology, task = _task(str(folder))
    queries, targets = task["queries"], task["targets"]
    found = semgauge.search(ontology, queries, targets, metric, top=None, ic_targets=by_diseases)
    scores = found.set_index(["query", "target"])["score"]
    scores = scores[pd.MultiIndex.from_product([queries, targets])].to_numpy()
    np.testing.assert_allclose(scores, np.fromfile(folder / "scores"), atol=1e-5)  # its floats
    return peer


def rows(folder: Path) -> Iterator[Row]:
    diseases = diseases_for_the_peer(folder)
    write_task(folder, patients(diseases, 20), diseases)
    agreeing_peer(folder, "resnik", by_diseases=True)
    for metric in ("resnik", "lin"):
        task, peer = f"{metric}, 20 by {len(diseases):,}", agreeing_peer(folder, metric)
        yield Row(task, measure(ours, folder, metric), "hpo3", peer)
    for times in (1, 10):
        targets = {f"{name}.{n}": terms for name, terms in diseases.items() for n in range(times)}
        write_task(folder, patients(diseases, 515 * times), targets)
        yield Row(f"resnik, {515 * times:,} by {len(targets):,}", measure(whole, folder, "resnik"))
