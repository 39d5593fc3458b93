import os
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from scipy.spatial.distance import cdist

from helpers import ontologies, ontology_of
from semgauge import Embedding, InputError, read_embedding, score_matrix, score_pairs
from semgauge.embedding.vectors import random_embedding
from semgauge.similarity.context import Context
from semgauge.similarity.registry import METRICS, metrics_of


def all_pairs(size):
    return np.divmod(np.arange(size * size), size)


def context_of(ontology):
    return Context(ontology, ontology.relations, lambda: random_embedding(ontology, 4, 0).vectors)


OFFLINE = [name for name, entry in METRICS.items() if not entry.needs_encoder]


@pytest.mark.parametrize("name", OFFLINE)
@given(ontologies())
def test_values_are_symmetric_and_bounded_before_credit_clips_them(name, ontology):
    size, metric = len(ontology.terms), context_of(ontology).metric(name)
    a, b = all_pairs(size)
    raw = metric.score(a, b)
    credit = metric.to_credit(raw, a, b).reshape(size, size)
    assert np.allclose(raw.reshape(size, size), raw.reshape(size, size).T)
    lowest = -1 if name in ("cosine", "dot", "fused2") else 0  # these hold cosines
    assert ((credit >= lowest) & (credit <= 1 + 1e-12)).all()
    if name == "resnik":  # a term shares most with itself, but that is only its own information
        assert (credit <= credit.diagonal() + 1e-12).all()
    elif name != "dot":
        assert credit.diagonal() == pytest.approx(1)


@pytest.mark.parametrize("name", OFFLINE)
def test_credit_keeps_the_order_of_the_raw_values_whatever_else_is_scored(fish, name):
    metric, (a, b) = context_of(fish).metric(name), all_pairs(len(fish.terms))
    a, b = a[a != b], b[a != b]
    closeness, credit = metric.closeness(a, b), metric.credit(a, b)
    assert (np.diff(credit[np.argsort(closeness)]) > -1e-12).all()
    some = np.random.default_rng(0).permutation(len(a))[:50]
    assert np.array_equal(metric.credit(a[some], b[some]), credit[some])


@given(ontologies())
def test_jaccard_agrees_with_networkx(ontology):
    above = [nx.descendants(ontology.graph, term) | {term} for term in ontology.terms]
    expected = [len(a & b) / len(a | b) for a in above for b in above]
    assert context_of(ontology).metric("jaccard").score(*all_pairs(len(above))) == pytest.approx(
        expected
    )


def test_a_matrix_by_hand(toy):
    matrix = score_matrix(toy, ["T:B", "T:Z"], ["T_C", "T:Z", "T:D"]).to_numpy()
    assert np.array_equal(matrix, [[0.5, np.nan, 0.25], [np.nan] * 3], equal_nan=True)


def test_vector_metrics_agree_with_scipy(toy):
    embedding = random_embedding(toy, 6, 0)
    v, pairs = embedding.vectors.astype(float), [(a, b) for a in toy.terms for b in toy.terms]
    scores = score_pairs(toy, pairs, metrics_of("vector"), embedding=embedding)
    for name, expected in {
        "dot": v @ v.T,
        "cosine": 1 - cdist(v, v, "cosine"),
        "euclidean": cdist(v, v),
        "manhattan": cdist(v, v, "cityblock"),
        "minkowski": cdist(v, v, "minkowski", p=3),
    }.items():
        assert scores[name].to_numpy() == pytest.approx(expected.ravel())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("v.txt", "2 2\nT_B 3 4\nT:C 0 1\n"),
        ("v.txt", "T:B 3 4\r\nT:C 0 1\r\n"),
        ("v.csv", "term,0,1\nT:B,3,4\nT:C,0,1\n"),
        ("v.csv", "id;x;y\nT:B;3,0;4,0\nT:C;0;1\n"),
    ],
)
def test_vectors_from_other_tools(toy, write, name, content):
    pairs = [("T:B", "T:C"), ("T:B", "T:D")]
    scores = score_pairs(toy, pairs, "cosine", embedding=read_embedding(write(name, content)))
    assert scores["cosine"].tolist() == pytest.approx([0.8, np.nan], nan_ok=True)


def test_a_broken_first_row_of_vectors_is_not_taken_for_a_title(write):
    with pytest.raises(InputError, match="line 2"):
        read_embedding(write("v.csv", "term_id,x,y\nT:B,n/a,4\nT:C,0,1\n"))


def test_vectors_of_something_else_are_refused(toy):
    with pytest.raises(InputError, match="No word of the embedding"):
        score_pairs(toy, [], "dot", embedding=Embedding(("cat",), np.ones((1, 2))))


def test_fused_is_one_only_for_the_same_term_and_low_by_chance(fish):
    metric, (a, b) = Context(fish).metric("fused"), all_pairs(len(fish.terms))
    assert np.array_equal(metric.score(a, b) == 1, a == b)
    assert metric.score(a, b)[a != b].mean() < 0.1
    assert np.array_equal(metric.score(a, b), context_of(fish).metric("fused").score(a, b))


@pytest.mark.parametrize(
    ("term", "nearer", "farther"),
    [
        ("left kidney", "kidney", "right kidney"),
        ("pectoral fin ray 1", "pectoral fin ray", "pectoral fin ray 2"),
        ("upper jaw", "jaw", "lower jaw"),
        ("maxilla", "premaxilla", "hypural"),
    ],
)
def test_fused_gives_opposites_less_than_a_parent(fish, term, nearer, farther):
    ids = {label: term for term, label in fish.labels.items()}
    near, far = score_pairs(fish, [(ids[term], ids[nearer]), (ids[term], ids[farther])], "fused")[
        "fused"
    ]
    assert far < min(near, 0.5)


def test_fused_needs_no_labels():
    tree = ontology_of([(f"T:{n}", f"T:{n // 3}") for n in range(1, 81)])
    sibling, stranger = score_pairs(tree, [("T:78", "T:79"), ("T:78", "T:30")], "fused")["fused"]
    assert sibling > 2 * stranger


def test_a_damaged_cache_entry_is_built_again(fish, tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("SEMGAUGE_CACHE", str(tmp_path))
    pairs = [fish.terms[50:52]]
    before = score_pairs(fish, pairs, "fused")
    (entry,) = Path(os.environ["SEMGAUGE_CACHE"]).rglob("*.npz")
    data = entry.read_bytes()
    entry.write_bytes(data[:5000] + bytes(100) + data[5100:])
    assert score_pairs(fish, pairs, "fused").equals(before)
    assert "damaged" in caplog.text
