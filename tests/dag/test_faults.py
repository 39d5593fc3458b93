"""Runs that are killed, doubled, misconfigured or half broken."""

import os
import signal
import subprocess
import time

import pytest

from helpers import EXAMPLE, result_bytes, run, run_command, tsv

TARGET = "results/robustness/alphas/paper/cosine.tsv"


def start(folder, *arguments):
    command = run_command(*arguments, "--cores", "2")
    silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    return subprocess.Popen(command, cwd=folder, start_new_session=True, **silent)


def wait_for(path, process):
    while not path.exists():
        assert process.poll() is None, f"the run ended before {path} appeared"
        time.sleep(0.02)


def test_after_kill_9_the_same_command_gives_the_same_results(example_run, tmp_path):
    for log in (
        "parse_ontology",
        "simulate_walks/paper",
        "train_vectors/paper",
        "scan_alpha/paper/cosine",
    ):
        process = start(tmp_path, TARGET)
        wait_for(tmp_path / f"logs/{log}.log", process)
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
    run(tmp_path, TARGET)
    resumed = result_bytes(tmp_path)
    assert TARGET.removeprefix("results/") in resumed
    assert resumed.items() <= result_bytes(example_run).items()


def test_a_second_run_in_the_same_folder_is_refused(tmp_path):
    first = start(tmp_path, TARGET)
    try:
        wait_for(tmp_path / "logs/parse_ontology.log", first)
        os.killpg(first.pid, signal.SIGSTOP)  # so that it cannot finish first
        assert "Another run is using this folder" in run(tmp_path, TARGET, expect=2)
    finally:
        os.killpg(first.pid, signal.SIGKILL)
        first.wait()


def test_one_branch_failing_shows_its_cause_and_leaves_the_other(write, tmp_path):
    write("broken.obo", "[Term]\nid: T:1\nis_a: T:2 T:3\n")
    write("config.yaml", "ontology: broken.obo\nconceptnet: {counts: published}")
    assert "broken.obo, line 3: cannot read" in run(tmp_path, expect=1)
    assert (tmp_path / "results/conceptnet/report.html").exists()
    assert not list(tmp_path.glob("results/**/*ontology*"))


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ("forest: {tress: 5}", "forest.tress"),
        ("ratings: absent.tsv", "ratings: there is no absent.tsv"),
    ],
)
def test_bad_settings_stop_the_run_before_any_job(write, tmp_path, settings, message):
    write("config.yaml", settings)
    printed = run(tmp_path, expect=2)
    assert message in printed
    assert "Traceback" not in printed
    assert not (tmp_path / "results").exists()


def test_a_download_comes_from_the_mirror_and_a_missing_one_is_explained(write, tmp_path):
    write("config.yaml", "ontology: http://127.0.0.1:1/anatomy.obo")
    target = "results/ontologies/ontology.json"
    assert "Could not download anatomy.obo" in run(tmp_path, target, expect=1)
    run(tmp_path, target, SEMGAUGE_MIRROR=str(EXAMPLE.parent))
    assert (tmp_path / target).exists()


def test_the_cluster_profile_takes_another_schedulers_submit_command(example_run, tmp_path):
    target = "results/conceptnet/priors.tsv"
    run(
        tmp_path,
        target,
        "--profile",
        "cluster",
        "--cluster-generic-submit-cmd",
        "sh",
        ("--seconds-between-status-checks"),
        ("1"),
    )
    assert tsv(tmp_path / target).equals(tsv(example_run / target))
