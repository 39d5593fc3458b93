import numpy as np
import pytest
from scipy.special import expit

import semgauge
from helpers import cli, ontology_of
from semgauge import read_embedding
from semgauge.embedding.adam import descend, labelled_pairs
from semgauge.embedding.graph import adjacency
from semgauge.embedding.pecanpy_import import import_pecanpy
from semgauge.embedding.settings import TrainingSettings, WalkSettings, flag_of, key_schemas
from semgauge.embedding.training import train_embedding
from semgauge.embedding.vectors import unit_rows
from semgauge.embedding.walks import simulate_walks


def test_steps_have_pecanpys_own_probabilities():
    # A triangle with a tail, so that a step can go back, beside or away.
    ontology = ontology_of(
        [("T:0", "T:1"), ("T:1", "T:2"), ("T:0", "T:2"), ("T:2", "T:3"), ("T:2", "T:4")]
    )
    walks = simulate_walks(
        ontology, WalkSettings(p=0.5, q=2, walks_per_term=20_000, walk_length=3), 1
    )
    links = adjacency(ontology, ["is_a"], directed=False)
    probabilities = import_pecanpy().SparseOTF.get_normalized_probs.py_func
    for previous, current in zip(*links.nonzero(), strict=True):
        expected = probabilities(
            links.data, links.indices, links.indptr, 0.5, 2, current, previous, None
        )
        following = walks[(walks[:, 0] == previous) & (walks[:, 1] == current), 2]
        shares = np.bincount(following, minlength=5)[links[[current]].indices] / len(following)
        assert shares == pytest.approx(expected, abs=0.025)


def test_directed_walks_go_up_and_stop_at_the_root(toy):
    walks = simulate_walks(toy, WalkSettings(directed=True, walks_per_term=1), 1)
    written = {"".join(toy.terms[term][-1] for term in walk if term >= 0) for walk in walks}
    assert written == {"AR", "BAR", "CAR", "DR"}


def test_compiled_adam_agrees_with_plain_numpy():
    rng = np.random.default_rng(0)
    targets, contexts = rng.integers(6, size=203), rng.integers(6, 12, size=203)
    labels = rng.integers(2, size=203).astype(np.float32)
    state = np.zeros((12, 3, 8), dtype=np.float32)
    state[:, 0] = rng.uniform(-1, 1, (12, 8))

    weights, (mean, square) = state[:, 0].astype(float), np.zeros((2, 12, 8))
    for step, start in enumerate(range(0, 203, 5), 1):
        u, v, y = (values[start : start + 5] for values in (targets, contexts, labels))
        error = (expit((weights[u] * weights[v]).sum(axis=1)) - y)[:, None] / len(y)
        gradient = np.zeros_like(weights)
        np.add.at(gradient, u, error * weights[v])
        np.add.at(gradient, v, error * weights[u])
        rows = np.union1d(u, v)
        mean[rows] = 0.9 * mean[rows] + 0.1 * gradient[rows]
        square[rows] = 0.999 * square[rows] + 0.001 * gradient[rows] ** 2
        rate = 0.01 * np.sqrt(1 - 0.999**step) / (1 - 0.9**step)
        weights[rows] -= rate * mean[rows] / (np.sqrt(square[rows]) + 1e-7)

    assert descend(state, targets, contexts, labels, 5, 0.01, 0) == 41
    assert state[:, 0] == pytest.approx(weights, abs=1e-5)


def test_each_later_term_is_a_positive_with_one_negative():
    walks, only_term_3 = np.array([[0, 1, 2], [1, 0, -1]]), np.array([0, 0, 0, 1.0])
    pairs = sorted(zip(*labelled_pairs(walks, only_term_3, np.random.default_rng(0)), strict=True))
    assert pairs == [(0, 1, 1), (0, 2, 1), (0, 3, 0), (0, 3, 0), (1, 0, 1), (1, 3, 0)]


@pytest.fixture(scope="module")
def fish_walks(fish):
    return simulate_walks(fish, WalkSettings(), 1)


@pytest.mark.parametrize("trainer", ["skipgram", "adam"])
def test_trainers_put_neighbours_together_and_files_restore_them(
    fish, fish_walks, trainer, tmp_path
):
    settings = TrainingSettings(trainer, dimensions=16, epochs=5)
    embedding = train_embedding(fish, fish_walks, ("is_a",), settings, 1)
    cosines = unit_rows(embedding.vectors) @ unit_rows(embedding.vectors).T
    assert cosines[fish.edge_indices(["is_a"])].mean() > cosines.mean() + 0.25
    embedding.write(tmp_path / "vectors.txt")
    assert np.array_equal(read_embedding(tmp_path / "vectors.txt").vectors, embedding.vectors)


def test_embed_takes_every_key_in_python_and_as_a_flag(toy, toy_file, tmp_path):
    keys = {"p": 3, "q": 0.25, "walks_per_term": 4, "walk_length": 6, "directed": True}
    walks = simulate_walks(toy, WalkSettings(**keys), 2)
    training = {"dimensions": 3, "epochs": 7, "unit_length": True, "window": 2, "negatives": 1}
    expected = train_embedding(toy, walks, ("is_a",), TrainingSettings(**training), 2).vectors
    assert (semgauge.embed(toy, seed=2, **keys, **training).vectors == expected).all()
    flags = [flag_of(k) + f"={v}" * (v is not True) for k, v in (keys | training).items()]
    cli("embed", "--ontology", toy_file, "--output", tmp_path / "v.txt", "--seed=2", *flags)
    assert (semgauge.read_embedding(tmp_path / "v.txt").vectors == expected).all()
    assert all(flag_of(key) in cli("embed", "--help").stdout for key in key_schemas())


@pytest.mark.parametrize(
    ("keys", "error", "message"),
    [
        ({"p": 0}, semgauge.InputError, "--p is 0"),
        ({"q": float("nan")}, semgauge.InputError, "--q is nan"),
        ({"walk_length": 2.5}, semgauge.InputError, "--walk-length is 2.5"),
        ({"batch_size": 8}, semgauge.InputError, "goes with --trainer adam"),
        ({"dimension": 8}, TypeError, "Did you mean 'dimensions'"),
    ],
)
def test_embed_refuses_a_bad_key(toy, keys, error, message):
    with pytest.raises(error, match=message):
        semgauge.embed(toy, **keys)
