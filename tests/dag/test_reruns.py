"""What a change reruns, on the real DAG of the example."""

import re
import shutil
from collections import Counter

import pytest

from helpers import EXAMPLE, ROOT, cli, run, tsv

PAGES = {"record_provenance", "write_report", "example"}
TABLE_1 = {"fit_forests", "tabulate_forests", "tabulate_controls", "draw_forests"}
TABLE_2 = {"scan_alpha", "fit_blended_forests", "tabulate_super_metrics"}
METRIC_TESTS = {
    *("measure_near_misses", "measure_damage", "measure_ratings", "measure_stability"),
    *("draw_metric_tests", "draw_stability", "summarise_tests"),
}
STABILITY = {"measure_stability", "draw_stability", "summarise_tests"}
SYSTEMS = {"evaluate_systems", "draw_systems", "measure_agreement"}
META = {"analyse_counts", "draw_meta_analysis"}


@pytest.fixture
def folder(example_run, tmp_path):
    return shutil.copytree(example_run, tmp_path / "run")


def planned(folder, settings="", *arguments, **environment):
    """How many jobs of each rule a run would start."""
    (folder / "config.yaml").write_text(settings)
    printed = run(folder, *arguments, "--dry-run", **environment)
    return Counter(re.findall(r"^(?:local)?rule (\w+):", printed, re.MULTILINE))


def test_the_example_goes_through_every_rule_that_it_has_data_for(example_run, tmp_path):
    listed = set(
        re.findall(r"^(\w+)", run(tmp_path, "--list-rules", "--quiet", "all"), re.MULTILINE)
    )
    targets = {"all", "ontologies", "conceptnet", "paper_tables", "paper_adam", "stability"}
    # test_own_methods.py has the rules for a sweep and for others' vectors.
    of_own_methods = "sweep|swept|wins|import_vectors"
    of_evidence = "evidence|_set$|measure_cases|set_ratings|draw_uses"  # test_evidence_target.py
    listed = {name for name in listed if name.islower()}
    listed = {name for name in listed if not re.search(f"{of_evidence}|{of_own_methods}", name)}
    assert listed - planned(tmp_path).keys() == {
        *("download", "parse_statement_ontologies", "evaluate_statements"),
        *targets,
    }
    assert (example_run / "results/report.html").exists()


@pytest.mark.parametrize(
    "settings",
    ["", "embeddings: {paper: {q: 2.0, batch_size: 7}, paper_adam: {p: 9}}\nmirror: elsewhere"],
    ids=["no change", "settings that no result uses"],
)
def test_nothing_is_computed_again(folder, settings):
    assert planned(folder, settings).keys() <= (PAGES if settings else set())


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("forest: {trees: 21}", TABLE_1 | TABLE_2),
        (
            "embeddings: {paper: {p: 2, q: 0.5}}",
            {
                "simulate_walks",
                "train_vectors",
                "score_observations",
                "map_embedding",
                "draw_term_map",
            }
            | TABLE_1
            | TABLE_2
            | METRIC_TESTS
            | SYSTEMS,
        ),
        ("conceptnet: {cutoff: 0.6}", {"count_pairs"} | META),
        ("evaluation: {average: macro}", SYSTEMS | STABILITY),
        ("evaluation: {under: [FISH:0000002]}", SYSTEMS | METRIC_TESTS - {"measure_ratings"}),
    ],
    ids=["trees", "p and q swapped", "cut-off", "average", "filter"],
)
def test_a_setting_reruns_exactly_what_depends_on_it(folder, settings, expected):
    assert planned(folder, settings).keys() == expected | PAGES


def test_a_system_with_runs_is_scored_as_by_the_command_and_a_new_run_is_read_alone(folder):
    paths = [str(EXAMPLE / f"system_{name}.tsv") for name in ("tagger", "dictionary")]
    (folder / "test.txt").write_text("1a\n2a\n3b\n4a\n")
    settings = "evaluation: {metrics: [jaccard], items: test.txt}\nsystems: {mine: %s}"
    (folder / "config.yaml").write_text(settings % paths)
    run(folder, target := "results/evaluation/systems.tsv")
    words = ["--ontology", EXAMPLE / "anatomy.obo", "--gold", EXAMPLE / "gold.tsv"]
    words += ["--items", folder / "test.txt", *(f"--system=mine={path}" for path in paths)]
    names = ["f1", "f1_low", "runs", "f1_sd", "units"]
    found = tsv(folder / target).set_index("system").loc["mine", names]
    assert found.tolist() == tsv(cli("evaluate", *words).stdout).loc[0, names].tolist()
    more = settings % [*paths, str(EXAMPLE / "curator1.tsv")]
    assert planned(folder, more, target) == {"read_annotations": 1, "evaluate_systems": 1}


def test_the_rules_give_what_the_commands_give_under_one_protocol(folder):
    settings = "evaluation: {under: [FISH:0000002], information: gold, metrics: [lin], "
    (folder / "config.yaml").write_text(settings + "by: [branch], format: markdown}")
    before = tsv(folder / "results/robustness/near_miss.tsv")["near_misses"][0]
    run(folder, "ontologies")
    words = ["--ontology", EXAMPLE / "anatomy.obo", "--under", "FISH:0000002", "--metric", "lin"]
    words += ["--ic-corpus", EXAMPLE / "gold.tsv"]
    words += [f"--annotator={EXAMPLE}/curator{n}.tsv" for n in (1, 2, 3)]
    results, alpha = folder / "results", tsv(cli("agree", *words).stdout)["alpha"][0]
    assert tsv(results / "evaluation/reliability.tsv")["alpha"][0] == alpha
    assert f"{alpha:.3f}" in (results / "evaluation/reliability.md").read_text()
    assert 0 < tsv(results / "robustness/near_miss.tsv")["near_misses"][0] < before
    said = tsv(results / "robustness/notices.tsv")
    assert set(said["test"][said["problem"] == "evaluation.under is not applied"]) == {
        *("ratings", "forests")
    }
    said = tsv(results / "evaluation/reliability_notices.tsv")
    assert "evaluation.by is not applied" in set(said["problem"])


def test_a_new_metric_fits_only_its_own_forests(folder):
    jobs = planned(
        folder, "forest: {metrics: [dot, cosine, euclidean, manhattan, minkowski, jaccard, lin]}"
    )
    assert jobs.keys() == {"score_observations"} | TABLE_1 | TABLE_2 | PAGES
    assert [jobs["score_observations"], jobs["scan_alpha"], jobs["fit_forests"]] == [1, 1, 1]


@pytest.mark.parametrize(
    ("settings", "branch"),
    [("seed: 2", "conceptnet"), ("conceptnet: {neighbours: 9}", "ontologies")],
)
def test_a_change_in_one_branch_reruns_nothing_in_the_other(folder, settings, branch):
    assert not planned(folder, settings, branch)
    assert planned(folder, settings)


@pytest.mark.parametrize("source", ["own/tagger.tsv", "own"], ids=["file", "folder"])
def test_an_edited_annotation_file_reruns_only_what_reads_it(folder, source):
    (folder / "own").mkdir()
    edited = folder / shutil.copy(EXAMPLE / "system_tagger.tsv", folder / "own/tagger.tsv")
    settings = f"systems: {{tagger: {source}, dictionary: '{EXAMPLE / 'system_dictionary.tsv'}'}}"
    target = "results/evaluation/systems.tsv"
    assert planned(folder, settings, target)
    run(folder, target)
    assert not planned(folder, settings, target)
    with edited.open("a") as stream:
        stream.write("1a\tFISH:0000002\n")
    assert planned(folder, settings, target) == {"read_annotations": 1, "evaluate_systems": 1}
    assert not planned(folder, settings, "paper_tables")


def test_an_edited_file_reruns_the_steps_that_use_it(tmp_path):
    project = tmp_path / "project"
    for part in ("workflow", "profiles", "envs"):
        shutil.copytree(ROOT / part, project / part)
    for part in ("Snakefile", "config.yaml"):
        shutil.copy(ROOT / part, project)
    environment = {"PYTHONPATH": str(project / "workflow")}
    settings = "conceptnet: {counts: published}"
    (tmp_path / "config.yaml").write_text(settings)
    run(tmp_path, "conceptnet", **environment)
    for part, expected in [
        ("similarity/fused.py", set()),
        ("report/templates/page.css", {"write_report"}),
        ("report/figures/meta.py", {"draw_meta_analysis", "record_provenance", "write_report"}),
        ("meta/quadrature.py", META | {"record_provenance", "write_report"}),
    ]:
        with (project / "workflow/semgauge" / part).open("a") as stream:
            stream.write("EDITED = True\n")
        jobs = planned(tmp_path, settings, "conceptnet", **environment)
        assert jobs.keys() - {"conceptnet"} == expected, part
