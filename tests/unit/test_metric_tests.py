import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr
from sklearn.ensemble import RandomForestClassifier

from helpers import EXAMPLE, items, live, ontology_of
from semgauge import evaluate, read_annotations
from semgauge.annotations.model import Annotations, Mention
from semgauge.embedding.vectors import random_embedding
from semgauge.metric_tests import near_miss
from semgauge.metric_tests.contestants import contestants
from semgauge.metric_tests.damage import BASE_SHARE, Damage, damage_tables, detectable_share
from semgauge.metric_tests.live_terms import live_terms
from semgauge.metric_tests.near_miss import NearMisses
from semgauge.metric_tests.ratings import RatedPairs, ratings_table
from semgauge.metric_tests.relatives import KINDS, draw_relatives
from semgauge.metric_tests.stability import Stability
from semgauge.notices.notice import notice_table
from semgauge.paper_forests import forest
from semgauge.paper_forests.observations import build_observations, score_observations
from semgauge.protocol.consumers import NEAR_MISSES, RATINGS, STABILITY
from semgauge.scoring.gold_standard import GoldStandard
from semgauge.scoring.panel import Panel
from semgauge.scoring.setup import Setup
from semgauge.similarity.context import Context


@pytest.fixture(scope="module")
def gold():
    return read_annotations(EXAMPLE / "gold.tsv")


@pytest.fixture(scope="module")
def curators():
    return [read_annotations(EXAMPLE / f"curator{n}.tsv") for n in (1, 2, 3)]


def test_observations_are_the_distinct_combinations_of_shared_items(toy):
    truth = items(one="B", two="B", three="D")
    table = build_observations(
        toy,
        truth,
        [items(one="BZ", two="B", three="D"), items(one="C", two="C")],
        colon_ids_only=False,
    )
    assert table.to_numpy().tolist() == [
        ["T:B", "T:C", "T:B", "one", "one"],
        ["T:Z", "T:C", "T:B", "one", "one"],
    ]
    assert score_observations(toy, table, Context(toy).metric("jaccard")).to_numpy().tolist() == [
        [1, 0.5],
        [0, 0.5],
    ]


def test_the_papers_protocol_overlooks_underscored_ids(toy):
    curator = Annotations.from_mentions(
        [Mention("one", "T:A"), Mention("one", "T:B"), Mention("one", "T:C", underscored=True)]
    )
    counts = [
        len(build_observations(toy, items(one="B"), [curator], colon_ids_only=only))
        for only in (True, False)
    ]
    assert counts == [2, 3]


@pytest.fixture(scope="module")
def forest_test(fish, gold, curators):
    observations = build_observations(fish, gold, curators, colon_ids_only=False)
    scores = score_observations(fish, observations, Context(fish).metric("jaccard"))
    return forest.ForestTest(observations, trees=30, seed=1), scores


def test_folds_cover_each_observation_once_however_they_are_split_into_jobs(forest_test):
    test, scores = forest_test
    whole = test.predict_folds(scores, "grouped", 3, range(3))
    parts = pd.concat(
        [test.predict_folds(scores, "grouped", 3, [n]) for n in range(3)], ignore_index=True
    )
    assert whole.equals(parts)
    assert sorted(whole["observation"]) == list(test.observations.index)
    groups = test.observations["group"].to_numpy()[whole["observation"].astype(int)]
    assert (whole.groupby(groups)["fold"].nunique() == 1).all()


@pytest.mark.filterwarnings("ignore:The number of unique classes")
def test_out_of_bag_accuracy_is_scikit_learns_even_when_grown_in_parts(forest_test, monkeypatch):
    test, scores = forest_test
    peer = RandomForestClassifier(30, criterion="entropy", oob_score=True, random_state=1)
    expected = peer.fit(test.features(scores), test.observations["gold"]).oob_score_
    assert test.out_of_bag_accuracy(scores) == pytest.approx(expected)
    monkeypatch.setattr(forest, "_BYTES_AT_ONCE", 500_000)
    assert test.out_of_bag_accuracy(scores) == pytest.approx(expected)


def near_misses(ontology, gold, curators):
    truth, *others = live(ontology, gold, *curators)
    return NearMisses.find(truth, others, [])


def test_near_misses_by_hand(toy):
    truth = items(own="B", far="D", tie="BD", near="A", holds_it="C")
    found = near_misses(toy, truth, [items(own="BCZ"), items(own="C", unknown_item="A")])
    # C scores 1/2 with its own item, against 1/4, 1/2 and 2/3 with the three decoys.
    assert found.wins(Context(toy).metric("jaccard")).tolist() == [0.5]
    # By chance B beats D or A half the time, and ties with {B, D} half the time.
    assert found.chance() == pytest.approx((1 / 2 + 1 / 4 + 1 / 2) / 3)


def test_ids_are_resolved_as_in_evaluate_and_the_rest_are_counted(toy):
    written = {"x": ["bee", "T_C", "T:404"], "y": ["T:D", "T:404", "T:R"]}
    setup = Setup(toy, {"under": ["T:A", "T:D"]}, NEAR_MISSES)
    panel = Panel(setup, {"curator": setup.read(written, "curator")})
    kept = live_terms(panel, "curator")
    assert [toy.terms[term] for term in kept["term"]] == ["T:B", "T:C", "T:D"]
    counts = notice_table(panel.notices).set_index("code")["annotations"]
    assert (counts["dropped_id"], counts["filtered_out"]) == (2, 1)


def test_a_sample_of_decoys_gives_nearly_the_same_auc(fish, gold, curators, monkeypatch):
    metric = Context(fish).metric("lin")
    whole = near_misses(fish, gold, curators).wins(metric)
    monkeypatch.setattr(near_miss, "MAX_DECOYS", 40)
    sampled = near_misses(fish, gold, curators).wins(metric)
    assert 0 < abs(sampled.mean() - whole.mean()) < 0.03


def test_curators_who_never_disagree_leave_an_empty_table(fish, gold):
    field = contestants(fish, ["is_a"], ["jaccard", "fused"], {})
    assert near_miss.near_miss_table(near_misses(fish, gold, [gold]), field, 100, 1, []).empty


def test_random_vectors_are_at_the_stated_chance_level(fish, gold, curators):
    found = near_misses(fish, gold, curators)
    contexts = (
        Context(fish, load_vectors=lambda s=seed: random_embedding(fish, 64, s).vectors)
        for seed in range(40)
    )
    assert np.mean([found.wins(c.metric("cosine")).mean() for c in contexts]) == pytest.approx(
        found.chance(), abs=0.02
    )


def test_relatives_are_of_their_kind():
    tree = ontology_of(
        [("T:A", "T:R"), ("T:B", "T:A"), ("T:C", "T:A"), ("T:D", "T:R"), ("T:E", "part_of", "T:A")]
    )

    def drawn(term):
        draws = draw_relatives(tree, tree.indices([term] * 200), np.random.default_rng(0))
        return ["".join(tree.terms[n][-1] for n in np.unique(draws[kind])) for kind in KINDS]

    assert drawn("T:A") == ["R", "BC", "D", "E", "BCDER"]
    assert drawn("T:R") == ["R", "AD", "R", "R", "ABCDE"]


def test_a_damaged_systems_f1_is_what_evaluate_gives_it(fish):
    truth = Annotations.from_mentions(
        Mention(str(n // 2), term) for n, term in enumerate(fish.terms[40:60])
    )
    damage = Damage(fish, *live(fish, truth), replicates=2, seed=1, by_span=False)
    replaced = damage.replacements[KINDS.index("random"), 1]
    system = Annotations.from_mentions(
        Mention(item, fish.terms[n]) for item, n in zip(damage.groups, replaced, strict=True)
    )
    curve = damage.f1(Context(fish).metric("lin"))[KINDS.index("random"), 1]
    assert curve[[0, -1]] == pytest.approx(
        [1, evaluate(fish, truth, {"s": system}, "lin").systems["f1"][0]]
    )


def test_exact_match_cannot_separate_small_errors_from_large(fish, gold):
    field = contestants(fish, ["is_a"], ["exact", "wang"], {})
    table = damage_tables(Damage(fish, *live(fish, gold), 5, 1, by_span=False), field, 200, 1)[
        0
    ].set_index("metric")
    assert list(table.index.sort_values()) == ["exact", "wang", "wang@is_a+part_of"]
    assert table.loc["exact", "separation"] == 0.5
    assert table.loc["wang", "separation_low"] > 0.7


def test_a_large_gold_standard_is_sampled_by_whole_items(fish, gold, monkeypatch):
    monkeypatch.setattr("semgauge.metric_tests.damage.MAX_PAIRS", 30)
    damage = Damage(fish, *live(fish, gold), 2, 1, by_span=False)
    assert 30 <= len(damage.own) < 34  # no item has more than two terms
    assert damage.corpus_size == len(gold.frame)


def test_the_detectable_share_has_the_promised_power():
    rng, size = np.random.default_rng(0), 20_000
    extra = detectable_share(np.array(1.0), np.array(1.0), size)
    gaps = (
        rng.binomial(size, BASE_SHARE + extra, 5000) - rng.binomial(size, BASE_SHARE, 5000)
    ) / size
    assert np.mean(gaps > 1.96 * gaps.std()) == pytest.approx(0.8, abs=0.03)


def test_ratings_agree_with_scipy_and_leave_out_unusable_pairs(toy):
    pairs = ["BC", "BA", "BD", "AD", "CR", "AR", "BB", "BZ"]
    ratings = pd.DataFrame([(f"T:{a}", f"T:{b}") for a, b in pairs], columns=["term1", "term2"])
    ratings["rating"] = [3, 3, 0, 2, 1, 1, 4, 0]
    notices = []
    rated = RatedPairs(Setup(toy, {}, RATINGS).codebook([]), ratings, notices)
    row = ratings_table(rated, contestants(toy, ["is_a"], ["jaccard"], {}), 100, 1).iloc[0]
    expected = spearmanr(
        ratings["rating"][:6], [1 / 2, 2 / 3, 1 / 4, 1 / 3, 1 / 3, 1 / 2]
    ).statistic
    assert (row["spearman"], row["pairs"], row["identical_pairs"]) == (
        pytest.approx(expected),
        6,
        1,
    )
    assert notice_table(notices)[["code", "value"]].to_numpy().tolist() == [
        ["dropped_id", "T:Z"],
        ["pairs_left_out", ""],
    ]


def test_stability_is_perfect_for_equal_vectors_and_nil_for_unrelated_ones(fish, gold, curators):
    truth = GoldStandard(Setup(fish, {}, STABILITY), gold)
    test = Stability(truth.compared(truth.read(dict(zip("abc", curators, strict=True)))))

    def row(*seeds):
        loaders = {
            f"e{n}": lambda s=s: random_embedding(fish, 16, s).vectors for n, s in enumerate(seeds)
        }
        return test.row(list(contestants(fish, ["is_a"], ["cosine"], loaders)), 100)

    assert [row(1, 1)[key] for key in ("pair_spearman", "f1_shift")] == pytest.approx([1, 0])
    assert abs(row(1, 2, 3)["pair_spearman"]) < 0.25
