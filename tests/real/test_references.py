"""Against other tools' outputs: four similarity libraries, the CRAFT scorer and bayesmeta."""

import json

import numpy as np
import pandas as pd
import pytest

from helpers import DATA, REFERENCE, cli, live, needs_data, tsv
from semgauge import read_annotations, read_ontology, read_strata, score_pairs
from semgauge.annotations.pairs import read_ratings
from semgauge.conceptnet.edges import edges_in
from semgauge.meta.analysis import meta_analyse
from semgauge.metric_tests.contestants import contestants
from semgauge.metric_tests.near_miss import NearMisses, near_miss_table
from semgauge.metric_tests.ratings import RatedPairs, ratings_table
from semgauge.protocol.consumers import RATINGS
from semgauge.scoring.setup import Setup
from semgauge.similarity.registry import metrics_of

pytestmark = needs_data


@pytest.fixture(scope="module")
def uberon():
    return read_ontology(DATA / "phenoscape/uberon.owl.zip")


@pytest.mark.parametrize(
    ("metric", "relations", "column"),
    [
        ("jaccard", "is_a", "semsimian_jaccard"),
        ("resnik", "is_a", "nxontology_resnik"),
        ("lin", "is_a", "nxontology_lin"),
        ("jiang", "is_a", "nxontology_jiang"),
        ("wang", "is_a", "goatools_wang"),
        ("wang", "is_a,part_of", "goatools_wang_isa_partof"),
    ],
)
def test_similarities(uberon, metric, relations, column):
    pairs = tsv(REFERENCE / "similarity/pairs.tsv")
    ours = score_pairs(uberon, pairs[["term1", "term2"]].to_numpy(), metric, relations=relations)
    assert ours[metric].to_numpy() == pytest.approx(pairs[column].to_numpy(), abs=1e-6)


@pytest.mark.parametrize("name", ["bspo/bspo", "pato/pato-simple"])
def test_every_format_of_a_real_ontology_gives_one_graph(name):
    first, *others = map(read_ontology, (DATA / "ontologies").glob(f"{name}.*"))
    expected = tsv(DATA / "ontologies/expected_counts.tsv").set_index("file").loc[f"{name}.obo"]
    assert sum(term.startswith(expected["prefix"]) for term in first.terms) == expected["live"]
    assert len(others) >= 3
    assert all((other.terms, other.edges) == (first.terms, first.edges) for other in others)


def test_the_craft_preset_gives_the_published_totals():
    craft = DATA / "craft"
    systems = [
        word
        for path in (craft / "systems").glob("*/UBERON")
        for word in ("--system", f"{path.parent.name}={path}")
    ]
    done = cli(
        "evaluate",
        "--preset",
        "craft",
        "--ontology",
        craft / "ontology/UBERON.obo.zip",
        "--gold",
        craft / "gold/UBERON",
        *systems,
    )
    table = tsv(done.stdout)
    assert table["system"].tolist() == [
        "BIOBERT",
        "CRF",
        "CHAR_EMBEDDINGS",
        "LSTM",
        "LSTM_CRF",
        "LSTM_ELMO",
    ]
    assert table["f1"].tolist() == pytest.approx(
        [0.7670, 0.7474, 0.6901, 0.6812, 0.5029, 0.0793], abs=1e-3
    )
    assert table["ser"].tolist() == pytest.approx(
        [0.3052, 0.3612, 0.4663, 0.5008, 1.15, 1.6071], abs=1e-3
    )


def near_misses(ontology, column, metrics):
    folder = DATA / "phenoscape/annotations"
    gold, *curators = (
        read_annotations(path, term_column=column)
        for path in (folder / "GS_Dataset.tsv", *folder.glob("?R--*"))
    )
    truth, *others = live(ontology, gold, *curators)
    field = contestants(ontology, ["is_a"], metrics, {})
    return near_miss_table(NearMisses.find(truth, others, []), field, 500, 1, []).set_index(
        "metric"
    )


def test_fused_leads_on_anatomy_that_it_was_not_designed_on(uberon):
    assert (
        near_misses(uberon, "Related Entity ID", [*metrics_of("classical"), "fused"]).loc[
            "fused", "lead"
        ]
        >= 0.03
    )


def test_fused_is_not_clearly_worse_than_jaccard_elsewhere():
    pato = read_ontology(DATA / "phenoscape/pato-simple.owl")
    assert near_misses(pato, "Quality ID", ["jaccard", "fused"]).loc["fused", "lead_high"] > 0
    hpo = read_ontology(DATA / "human_judgements/hp.obo.gz")
    ratings = read_ratings(DATA / "human_judgements/ehr_relb_hpo.tsv")
    rated = RatedPairs(Setup(hpo, {}, RATINGS).codebook([]), ratings, [])
    table = ratings_table(
        rated, contestants(hpo, ["is_a"], ["jaccard", "fused"], {}), 500, 1
    ).set_index("metric")
    assert table.loc["jaccard", "spearman_with_identical"] == pytest.approx(0.527, abs=1e-3)
    assert table.loc["fused", "tied_with_best"]


def test_conceptnets_own_sample():
    _, stages = edges_in(DATA / "words/conceptnet-assertions-format-sample.csv.gz", "en")
    assert [stage.kept for stage in stages[:2]] == [764, 96]


def test_the_exact_bootstrap():
    counts = read_strata(REFERENCE / "bayes/paper_counts.tsv")
    ours = meta_analyse(counts, zero_cells="paper").effects[["y", "sigma"]]
    assert ours.to_numpy() == pytest.approx(
        tsv(REFERENCE / "bayes/paper_exact_bootstrap.tsv")[["y", "sigma"]].to_numpy()
    )


@pytest.mark.parametrize("number", range(15))
def test_bayesmeta(number, tmp_path):
    case = json.loads((REFERENCE / "bayes/reference_bayesmeta.json").read_text())["cases"][number]
    pd.DataFrame({key: case[key] for key in ("labels", "y", "sigma")}).to_csv(
        tmp_path / "t.csv", index=False
    )
    tau, mu = (
        f"{family}:{','.join(map(str, numbers))}"
        for family, *numbers in (case[key].values() for key in ("tau_prior", "mu_prior"))
    )
    ours = json.loads(
        cli("meta", tmp_path / "t.csv", "--tau-prior", tau, "--mu-prior", mu, "--json").stdout
    )

    def summaries(result):
        return [result["tau"], result["mu"], result["predictive"], *result["shrinkage"]]

    for mine, theirs in zip(summaries(ours), summaries(case), strict=True):
        for key in ("mode", "median", "mean", "sd", "shortest", "central"):
            assert mine[key] == pytest.approx(theirs[key], abs=5e-4 * np.ptp(theirs["central"]))
    for key in ("log_marginal_likelihood", "bayes_factor_tau0", "bayes_factor_mu0"):
        assert ours[key] == (case[key] and pytest.approx(case[key], rel=1e-6))
    for key, value in case["i2"].items():
        assert ours["i2"][key] == pytest.approx(value, abs=5e-4)
    assert ours["p_mu_le_0"] == pytest.approx(case["p_mu_le_0"], abs=1e-4)
    precision = 1 / (np.square(case["sigma"]) + case["tau"]["median"] ** 2)
    assert ours["weights"] == pytest.approx(precision / precision.sum(), abs=1e-4)
