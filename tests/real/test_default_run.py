"""The default workflow on the published data, and the corpus branch on real subsets."""

import html
import shutil

import pandas as pd
import pytest

from helpers import DATA, PUBLISHED, ROOT, needs_data, run, tsv
from semgauge import InputError
from semgauge.similarity.encoder_files import find_model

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
        printed.to_numpy(), abs=0.02
    )
    controls = tsv(results / "robustness/controls.tsv").set_index(["folds", "vectors", "metric"])[
        "accuracy"
    ]
    assert controls["shuffled", "random", "dot"] > table.loc["dot", "accuracy"] - 0.03
    assert controls["grouped"].max() < 0.15
    assert len(tsv(results / "robustness/super_metrics.tsv")) == 5


def test_the_page_gives_each_reproduction_its_verdict(results):
    page = html.unescape((results / "report.html").read_text())
    for verdict in ("Table 1", "table of relations", "table of priors"):
        assert f"paper's {verdict} reproduces:" in page
    # Its gap is so near the tolerance that another processor may put it on the other side.
    blends = tsv(results / "robustness/super_metrics.tsv").set_index("metric2")["accuracy"]
    gap = (blends - tsv(PUBLISHED / "forest_table2.tsv").set_index("metric2")["accuracy"]).abs()
    assert f"Table 2 {'reproduces' if gap.max() <= 0.02 else 'does not reproduce'}:" in page
    assert "our recorded measurement" in page


def test_the_fused_metrics_win_the_near_misses_and_random_vectors_are_at_chance(results):
    table = tsv(results / "robustness/near_miss.tsv").set_index("metric")
    assert (table.loc[["fused", "fused2"], "auc"].round(2) >= 0.92).all()
    assert (table.loc[["fused", "fused2"], "lead_even_low"] > 0).all()
    assert table["best_classical"].iloc[0].endswith("@all")
    controls = table[table["family"] == "control"]
    assert len(controls) == 5
    assert controls["chance"].between(controls["auc_low"], controls["auc_high"]).all()


def test_the_ranking_agrees_with_the_published_one(results):
    ours = (
        tsv(results / "evaluation/systems.tsv")
        .query("metric == 'jaccard'")
        .set_index("system")["f1"]
    )
    theirs = 2 / (
        1 / tsv(PUBLISHED / "dahdul_scores.tsv").set_index("annotator").drop(columns=("simj"))
    ).sum(axis=1)
    assert set(ours.index) == set(theirs.index)
    assert ours.corr(theirs, method="spearman") > 0.9


def test_the_floor_is_that_of_the_30_commonest_terms(results):
    floors = tsv(results / "evaluation/systems.tsv").groupby("metric")["baseline_f1"].max()
    # From a separate implementation.
    assert floors[["jaccard", "wang"]].tolist() == pytest.approx([0.381, 0.429], abs=0.005)


def test_whole_statements_follow_the_published_scores(results):
    published = pd.concat(
        tsv(path).assign(system=path.name.removesuffix("--GS_Dataset.tsv"))
        for path in (DATA / "phenoscape/published_scores").iterdir()
    )
    published["item"] = published.iloc[:, 0].astype(str) + "_" + published.iloc[:, 1].astype(str)
    ours = tsv(results / "evaluation/statement_items.tsv").query("metric == 'jaccard'")
    both = published.merge(ours)[["system", "SimJ Score", "max_similarity"]].set_index("system")
    assert len(both) == 6019
    assert both.corr().iloc[0, 1] >= 0.88
    assert both.groupby("system").mean().corr(method="spearman").iloc[0, 1] >= 0.98


def test_each_rounds_agreement(results):
    table = tsv(results / "evaluation/reliability.tsv").pivot(
        index="round", columns="metric", values=("alpha")
    )
    assert set(table.index) == {"naive", "knowledge"}
    assert (table["jaccard"] > table["exact"]).all()


def test_a_small_set_of_evidence(tmp_path):
    metrics = "[simgic, wang, fused2, encoder, fused2_encoder]"
    (tmp_path / "config.yaml").write_text(
        f"evidence: {{only: [cl_same_label], metrics: {metrics}}}"
    )
    try:
        model = find_model(None)
    except InputError as error:
        pytest.skip(str(error))
    run(tmp_path, "evidence", example=False, SEMGAUGE_MIRROR=str(DATA))
    auc = (
        tsv(tmp_path / "results/evidence/sets.tsv").query("test == 'near_miss'").set_index("metric")
    )
    # A separate implementation, with other decoys, gave 0.973 for both.
    assert auc.loc[["wang", "encoder"], "value"].tolist() == pytest.approx([0.973] * 2, abs=0.005)
    assert (auc.loc[["fused2", "fused2_encoder"], "lead"] > 0).all()
    provenance = (tmp_path / "results/evidence/provenance.json").read_text()
    assert all(checksum in provenance for checksum in model.checksums)


def test_the_prior_table_reproduces(results):
    printed = tsv(PUBLISHED / "conceptnet_priors.tsv").set_index("prior")
    ours = (
        tsv(results / "conceptnet/priors.tsv")
        .set_index("prior")
        .loc[printed.index, printed.columns]
    )
    assert ours.to_numpy() == pytest.approx(printed.to_numpy(), abs=0.002)
    notes = tsv(results / "conceptnet/relations.tsv").set_index("relation")["note"].dropna()
    assert notes.to_dict() == {"DefinedAs": "kept by the rule paper: empty row"}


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
    cutoffs = tsv(folder / "corpus/cutoffs.tsv").set_index("cutoff")
    assert cutoffs.loc[0.5, "mu"] == pytest.approx(mu["median"])
    assert cutoffs.loc[0.5, "left_out"] == "HasFirstSubevent, HasLastSubevent"
