"""A sweep, another tool's vectors and a user's metrics, in a module whose sources a rule makes."""

import re
import subprocess
import sys
from collections import Counter

import pandas as pd
import pytest
import yaml

import semgauge
from helpers import EXAMPLE, run, tsv

pytestmark = pytest.mark.xdist_group("own methods")

PARENT = """
import semgauge

configfile: "config.yaml"

module gauge:
    snakefile: semgauge.snakefile()
    prefix: "out"
    config: config["semgauge"]

use rule * from gauge as gauge_*

rule make:
    input: "given/{name}"
    output: "made/{name}"
    shell: "cp {input} {output}"

rule make_folder:
    input: "given/curator2.tsv"
    output: directory("a_folder")
    shell: "mkdir {output} && cp {input} {output}"
"""
SETTINGS = {
    "branches": ["ontologies"],
    "ontology": "made/anatomy.obo",
    "gold": "made/gold.tsv",
    "curators": {"one": str(EXAMPLE / "curator1.tsv"), "two": "a_folder"},
    "systems": {"tagger": str(EXAMPLE / "system_tagger.tsv")},
    "layout": {"tagger": "made/layout.yaml"},
    "own_metrics": {"overlap": "given/overlap.py:similarity", "listed": "made/pairs.tsv"},
    "embeddings": {
        "paper": {"dimensions": 8, "walks_per_term": 10},
        "theirs": {"vectors": "made/theirs.txt"},
    },
    "sweep": {"relations": ["is_a", "all"], "epochs": [2, 9]},
    "forest": {"metrics": ["dot"], "trees": 3, "folds": 2},
    "tests": {
        "metrics": ["cosine", "wang", "overlap", "listed", "dot+listed:0.4"],
        "embeddings": ["swept"],
        "damage_replicates": 2,
        "extra_seeds": 1,
    },
    "evaluation": {"metrics": ["listed", "wang", "cosine"], "embedding": "swept"},
}


def snakemake(folder, *arguments, **changed):
    """How many jobs of each rule it started."""
    settings = yaml.safe_dump({"semgauge": SETTINGS | changed}, sort_keys=False)
    (folder / "config.yaml").write_text(settings)
    command = [sys.executable, "-m", "snakemake", *arguments, "--cores", "2"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, (done.stdout + done.stderr)[-4000:]
    printed = done.stdout + done.stderr
    return Counter(re.findall(r"^(?:local)?rule (?:gauge_)?(\w+):", printed, re.MULTILINE))


@pytest.fixture(scope="module")
def folder(tmp_path_factory, fish):
    folder = tmp_path_factory.mktemp("parent")
    (given := folder / "given").mkdir()
    (folder / "Snakefile").write_text(PARENT)
    for name in ("anatomy.obo", "gold.tsv", "curator2.tsv"):
        (given / name).write_bytes((EXAMPLE / name).read_bytes())
    (given / "overlap.py").write_bytes((EXAMPLE / "word_overlap.py").read_bytes())
    (given / "layout.yaml").write_text("columns: {item: item, term: term}")
    pairs = [(a, b) for a in fish.terms for b in fish.terms if a < b]
    scored = semgauge.score_pairs(fish, pairs, "wang")
    scored.to_csv(given / "pairs.tsv", sep="\t", index=False)
    # As IRIs, in another order, without the maxilla, and with a word that is no term.
    known = [term for term in reversed(fish.terms) if term != "FISH:0000058"]
    words = [f"http://purl.obolibrary.org/obo/{term.replace(':', '_')}" for term in known]
    profiles = semgauge.score_matrix(fish, [*known, known[0]], fish.terms, "wang").to_numpy()
    semgauge.Embedding((*words, "</s>"), profiles).write(given / "theirs.txt")
    jobs = snakemake(folder)
    assert [jobs["simulate_sweep_walks"], jobs["train_sweep_vectors"]] == [1, 3]
    return folder


def test_the_sweep_agrees_with_the_near_miss_test_of_the_embedding_that_it_chose(folder):
    results, halves = folder / "out/results", ["design", "confirm", "confirm_low", "confirm_high"]
    sweep = tsv(results / "sweep/sweep.tsv")
    near = tsv(results / "robustness/near_miss.tsv").set_index("metric")
    (chosen,) = sweep.index[sweep["chosen"]]
    assert chosen == sweep["design"].idxmax() and sweep["relations"][chosen] == "all"
    for row, metric in ((chosen, "cosine@swept"), (0, "cosine")):
        assert sweep.loc[row, halves].tolist() == pytest.approx(near.loc[metric, halves].tolist())
    assert near["confirm"].tolist() == near["auc_even"].tolist()
    assert "the design half chose relations all" in (results / "report.html").read_text()


def test_a_table_of_one_of_our_metrics_does_as_that_metric_does(folder):
    results = folder / "out/results"
    summary = tsv(results / "robustness/summary.tsv").set_index("metric")
    measures = ["near_miss_auc", "damage_separation"]
    assert summary.loc["listed", measures].tolist() == pytest.approx(
        summary.loc["wang", measures].tolist(), abs=1e-3
    )
    assert summary.loc[["overlap", "dot+listed:0.4@theirs"], "near_miss_auc"].min() > 0.6
    f1 = tsv(results / "evaluation/systems.tsv").pivot(
        index="system", columns="metric", values="f1"
    )
    assert f1["listed"].tolist() == pytest.approx(f1["wang"].tolist())


def test_another_tools_vectors_get_forests_and_their_gaps_are_reported(folder):
    results = folder / "out/results"
    missing = tsv(results / "embeddings/theirs/missing_terms.tsv")
    assert missing.to_numpy().tolist() == [["FISH:0000058", "maxilla"]]
    notices = tsv(results / "robustness/notices.tsv")
    assert set(notices["code"][notices["source"] == "theirs"]) == {
        *("vectors_lacking", "vectors_left_out")
    }
    assert tsv(results / "robustness/metrics.theirs.tsv")["accuracy"].between(0, 1).all()
    assert (
        tsv(results / "robustness/near_miss.tsv").set_index("metric")["auc"]["cosine@theirs"] > 0.6
    )


def test_a_new_point_reruns_only_itself_and_the_tables(folder):
    assert not snakemake(folder, "--dry-run")
    sweep = {"epochs": [2, 9], "relations": ["is_a", "all"], "window": [5, 3]}
    assert snakemake(folder, "gauge_sweep", "--dry-run", sweep=sweep) == {
        **{"train_sweep_vectors": 4, "measure_wins": 4},
        **dict.fromkeys(["tabulate_sweep", "draw_sweep", "adopt_swept", "sweep"], 1),
    }


def test_swept_is_learned_again_from_its_keys_under_another_seed(folder, fish):
    snakemake(folder, target := "out/results/embeddings/swept/seed_2/vectors.txt")
    keys = pd.read_json(folder / "out/results/sweep/chosen.json").iloc[0].drop("point").to_dict()
    expected = semgauge.embed(fish, seed=2, **keys).vectors
    assert (semgauge.read_embedding(folder / target).vectors == expected).all()


def test_an_edited_function_reruns_only_what_uses_it(folder):
    code = folder / "given/overlap.py"
    code.write_text(code.read_text() + "# edited\n")
    assert snakemake(folder, "--dry-run").keys() == {
        *("measure_near_misses", "measure_damage", "summarise_tests", "draw_metric_tests"),
        *("record_provenance", "write_report", "all"),
    }


def test_a_gold_standard_of_another_ontology_stops_the_run_before_the_long_jobs(tmp_path, toy_file):
    (tmp_path / "config.yaml").write_text(f"ontology: {toy_file}\nbranches: [ontologies]")
    printed = run(tmp_path, expect=1)
    assert "`ontology` and `gold` must fit each other" in printed
    assert not re.search(r"rule (simulate_walks|build_metric|fit_forests):", printed)
    # Vectors alone need no gold standard.
    planned = run(tmp_path, "results/embeddings/paper/vectors.txt", "--dry-run")
    assert "rule simulate_walks:" in planned and "annotations/gold.json" not in planned


def test_a_new_gold_standard_neither_reruns_the_walks_nor_hides_their_own_reasons(tmp_path):
    def planned(**settings):
        gold = str(EXAMPLE / "curator1.tsv")
        (tmp_path / "config.yaml").write_text(yaml.safe_dump({"gold": gold, **settings}))
        return re.findall(r"output: (\S+)", run(tmp_path, "ontologies", "--dry-run"))

    walks, vectors = (f"results/embeddings/paper/{name}" for name in ("walks.npy", "vectors.txt"))
    run(tmp_path, walks)
    assert {walks, vectors}.intersection(planned()) == {vectors}
    assert walks in planned(embeddings={"paper": {"q": 3}})


def test_the_check_comes_with_each_ontology_and_on_request(tmp_path):
    run(tmp_path, "check_gold")
    for name in ("anatomy.obo", "gold.tsv"):
        (tmp_path / name).write_text((EXAMPLE / name).read_text().replace("FISH", "BIRD"))
    (tmp_path / "config.yaml").write_text("gold: gold.tsv")
    assert "must fit each other" in run(tmp_path, "check_gold", expect=1)
    (tmp_path / "config.yaml").write_text("ontology: anatomy.obo")  # named as the first was
    assert "rule check_gold:" in run(tmp_path, "results/evaluation/systems.tsv", "ontologies", "-n")
