"""The wheel, in a clean environment and in folders with a space in their names."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from helpers import EXAMPLE, ROOT, cli, result_bytes, tsv

# With the test that needs the example, so that one worker installs the wheel.
pytestmark = pytest.mark.xdist_group("example")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """Runs a program of an environment that has none of the development requirements."""
    tmp_path = tmp_path_factory.mktemp("wheel")
    environment = tmp_path / "an env"
    subprocess.run([sys.executable, "-m", "venv", environment], check=True)
    pip = [environment / "bin/python", "-m", "pip", "--quiet"]
    subprocess.run([*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, ROOT], check=True)
    pins = ["--constraint", ROOT / "envs/requirements.txt"]
    subprocess.run([*pip, "install", *pins, *tmp_path.glob("semgauge-*.whl")], check=True)

    variables = os.environ | {
        "PATH": os.defpath,
        "PYTHONHASHSEED": "2",
        "SEMGAUGE_CACHE": str(tmp_path / "cache"),
    }

    def run(folder, program, *arguments):
        command = [environment / "bin/python", environment / "bin" / program, *arguments]
        done = subprocess.run(command, cwd=folder, env=variables, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-4000:]
        return done.stdout + done.stderr

    return run


def test_the_wheel_repeats_the_example_byte_for_byte(installed, example_run, tmp_path):
    """Also with another count of cores, hash seed and order of terms in the ontology's file."""
    folder = tmp_path / "a run"
    header, *stanzas = (EXAMPLE / "anatomy.obo").read_text().split("\n\n")
    reordered = folder / "my files/anatomy.obo"  # the methods text has the name, not the folder
    reordered.parent.mkdir(parents=True)
    reordered.write_text("\n\n".join([header, *reversed(stanzas)]))
    (folder / "config.yaml").write_text("ontology: my files/anatomy.obo")
    installed(folder, "semgauge", "run", "--example", "--cores", "3")
    assert result_bytes(folder) == result_bytes(example_run)
    installed(folder, "semgauge", "run", "--example", "--report", "rules.html")
    assert "simulate_walks" in (folder / "rules.html").read_text()


def test_the_manuals_module_tags_scores_and_reruns_only_what_changed(installed, tmp_path):
    manual = (ROOT / "docs/module.md").read_text()
    (tmp_path / "Snakefile").write_text(re.search(r"```snakemake\n(.*?)```", manual, re.DOTALL)[1])
    (tmp_path / "config.yaml").write_text("the_parents: own setting")
    for name in ("anatomy.obo", "gold.tsv", "tagger.py"):
        shutil.copy(EXAMPLE / name, tmp_path)

    def jobs(*arguments):
        printed = installed(tmp_path, "snakemake", "--cores", "2", *arguments)
        return sorted(re.findall(r"^(?:local)?rule (?:gauge_)?(\w+):", printed, re.MULTILINE))

    def f1():
        words = ["--ontology", tmp_path / "anatomy.obo", "--gold", tmp_path / "gold.tsv"]
        alone = tsv(cli("evaluate", *words, "--system", tmp_path / "tagged/mine.tsv").stdout)
        assert tsv(tmp_path / "gauge/results/evaluation/systems.tsv")["f1"][0] == alone["f1"][0]
        return alone["f1"][0]

    assert "parse_ontology" in jobs()
    first = f1()
    assert not jobs()
    assert jobs("--config", "shortest=8") == ["all", "evaluate_systems", "read_annotations", "tag"]
    assert f1() < first
    assert not {"results", "logs", "resources"} & {path.name for path in tmp_path.iterdir()}
