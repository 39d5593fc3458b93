"""An Evaluator and its results can go to a worker process, and scoring changes none of them."""

import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pytest

import semgauge
from helpers import EXAMPLE, tsv
from semgauge.similarity.registry import METRICS

GOLD, SYSTEM = EXAMPLE / "gold.tsv", tsv(EXAMPLE / "system_tagger.tsv").assign(score=0.5)
PROTOCOLS = {
    "every metric": {"metrics": [name for name, one in METRICS.items() if not one.needs_encoder]},
    "cafa": {"preset": "cafa"},
    "statements": {"metrics": "jaccard,wang", "slot": ["term", "term"]},
    "parts": {"by": "branch", "no_text": True, "ic_corpus": GOLD, "metrics": "lin"},
}


@pytest.fixture(params=PROTOCOLS)
def scorer(request, fish):
    vectors = semgauge.Embedding(fish.terms, np.random.default_rng(0).random((len(fish.terms), 4)))
    return semgauge.Evaluator(fish, GOLD, embedding=vectors, **PROTOCOLS[request.param])


def again(anything):
    return pickle.loads(pickle.dumps(anything))


def assert_alike(one, other):
    assert (one.format("latex"), one.provenance) == (other.format("latex"), other.provenance)
    assert {name: table.to_csv() for name, table in one.tables().items()} == {
        name: table.to_csv() for name, table in other.tables().items()
    }


def test_an_evaluator_and_its_evaluation_come_back_whole(scorer, tmp_path):
    assert again(scorer).score(SYSTEM).equals(scorer.score(SYSTEM))
    evaluation = scorer.compare({"s": SYSTEM})
    assert_alike(again(evaluation), evaluation)
    assert_alike(again(scorer).compare({"s": SYSTEM}), evaluation)


def test_scoring_leaves_the_evaluator_as_it_was(scorer):
    first, stored = scorer.score(SYSTEM), pickle.dumps(scorer)
    (reference,) = scorer._gold._references.values()
    codes = len(reference.resolver.codebook)
    scorer.score(SYSTEM.assign(term=[f"FISH:9{n}" for n in range(len(SYSTEM))]))
    assert (len(reference.resolver.codebook), len(pickle.dumps(scorer))) == (codes, len(stored))
    assert scorer.score(SYSTEM).equals(first)


def test_a_fresh_process_scores_and_sends_back_its_results(fish, tmp_path):
    scorer, annotators = semgauge.Evaluator(fish, GOLD, "fused2"), {"a": GOLD, "b": SYSTEM}
    with ProcessPoolExecutor(1, get_context("spawn")) as worker:
        evaluation = worker.submit(scorer.compare, {"s": SYSTEM}).result()
        agreement = worker.submit(semgauge.agree, fish, annotators).result()
    assert_alike(evaluation, scorer.compare({"s": SYSTEM}))
    assert_alike(agreement, semgauge.agree(fish, annotators))
    for result in (evaluation, agreement):
        semgauge.write_report(result, tmp_path / "page.html")
        assert "fish" in (tmp_path / "page.html").read_text().lower()
