"""The default workflow on the published data, and the corpus branch on real subsets."""

import shutil

import pytest

from helpers import DATA, PUBLISHED, ROOT, needs_data, run, tsv

pytestmark = needs_data


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder = tmp_path_factory.mktemp("default")
    run(folder, example=False, SEMGAUGE_MIRROR=str(DATA))
    return folder / "results"


def test_the_papers_observations(results):
    observations = tsv(results / "robustness/observations.tsv")
    assert (len(observations), observations["gold"].nunique()) == (1266, 168)
    assert observations[["c1", "c2", "c3", "gold"]].stack().nunique() == 275


def test_table_1_reproduces_and_random_vectors_pass_it_too(results):
    table = tsv(results / "robustness/metrics.tsv").set_index("metric")
    printed = tsv(PUBLISHED / "forest_table1.tsv").set_index("metric")
    assert table.loc[printed.index, printed.columns].to_numpy() == pytest.approx(
        printed.to_numpy(), abs=0.03
    )
    controls = tsv(results / "robustness/controls.tsv").set_index(["folds", "vectors", "metric"])[
        "accuracy"
    ]
    assert controls["shuffled", "random", "dot"] > table.loc["dot", "accuracy"] - 0.03
    assert controls["grouped"].max() < 0.15
    assert len(tsv(results / "robustness/super_metrics.tsv")) == 5


def test_fused_wins_the_near_misses_and_random_vectors_are_at_chance(results):
    table = tsv(results / "robustness/near_miss.tsv").set_index("metric")
    assert table.loc["fused", "auc"] >= 0.91
    assert table.loc["fused", "lead_even_low"] > 0
    controls = table[table["family"] == "control"]
    assert len(controls) == 5
    assert controls["chance"].between(controls["auc_low"], controls["auc_high"]).all()


def test_the_ranking_agrees_with_the_published_one(results):
    ours = (
        tsv(results / "evaluation/systems.tsv")
        .query("metric == 'jaccard'")
        .set_index("system")["f1"]
    )
    theirs = 2 / (1 / tsv(PUBLISHED / "dahdul_scores.tsv").set_index("annotator")).sum(axis=1)
    assert set(ours.index) == set(theirs.index)
    assert ours.corr(theirs, method="spearman") > 0.9


def test_the_prior_table_reproduces(results):
    printed = tsv(PUBLISHED / "conceptnet_priors.tsv").set_index("prior")
    ours = (
        tsv(results / "conceptnet/priors.tsv")
        .set_index("prior")
        .loc[printed.index, printed.columns]
    )
    assert ours.to_numpy() == pytest.approx(printed.to_numpy(), abs=0.005)


def test_the_corpus_branch_on_real_subsets(tmp_path):
    (tmp_path / "words").symlink_to(DATA / "words")
    shutil.copy(ROOT / ".ci/word-subsets.yaml", tmp_path / "config.yaml")
    run(tmp_path, example=False)
    folder = tmp_path / "results/conceptnet"
    funnel, counts = tsv(folder / "corpus/funnel.tsv"), tsv(folder / "corpus/counts.tsv")
    edges = funnel[funnel["unit"] == "edges"]
    assert (edges["kept"].iloc[0], edges["dropped"].iloc[2]) == (190_339, 3241)  # rows, self-loops
    assert funnel["kept"].iloc[-1] == counts.iloc[:, 1:].to_numpy().sum()
    mu = tsv(folder / "posterior.tsv").set_index("quantity").loc["mu"]
    assert mu["counts"] == "corpus"
    assert mu["lower"] < 2.11 < mu["upper"]  # from a separate implementation
