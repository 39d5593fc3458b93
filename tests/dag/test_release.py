"""The two promises, held against the first release as this repository's history has it."""

import io
import json
import os
import re
import shlex
import shutil
import subprocess
import sys

import pandas as pd
import pytest

from benchmarks import release
from helpers import cli, run, tsv
from semgauge.protocol.options import DECLARED

pytestmark = pytest.mark.skipif(not release.is_in_history(), reason="this clone lacks the release")

# Corrected since; docs/upgrading.md says why.
CORRECTED = ["f1_low", "f1_high", "units", "low", "high", "p_adjusted", "significant"]
EVALUATE = "evaluate --ontology anatomy.obo --gold gold.tsv --system tagger=system_tagger.tsv "
COMMANDS = [
    EVALUATE + "--system system_dictionary.tsv --metric fused,jaccard,wang,exact --output out",
    EVALUATE + "--matching one_to_one --average macro --metric resnik --ic-corpus gold.tsv",
    "similarity --ontology anatomy.obo --pairs ratings.tsv --metric lin --relations is_a,part_of",
    "meta ../published/conceptnet_counts.tsv --tau-prior half_cauchy:1 --json",
]
LISTING = """
import inspect, json, semgauge
from semgauge.cli.main import main
found = {f"cli {n}": [o for p in c.params for o in p.opts] for n, c in main.commands.items()}
for name in semgauge.__all__:
    public = getattr(semgauge, name)
    found[name] = list(inspect.signature(public).parameters) if inspect.isfunction(public) else []
print(json.dumps(found))
"""


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    environment = release.unpack(folder)

    def python(*arguments, cwd=None):
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, cwd=cwd, env=os.environ | environment, text=True)

    python.folder = folder
    return python


def assert_kept(before, after):
    assert list(after)[: before.shape[1]] == list(before)
    same = before.columns.difference(CORRECTED)
    pd.testing.assert_frame_equal(after[same], before[same], atol=1e-6)


@pytest.mark.parametrize("command", COMMANDS, ids=lambda command: command[-30:])
def test_commands_give_the_same_values_and_columns(old, among_examples, command):
    words = shlex.split(command)
    printed = old("-m", "semgauge", *words)
    saved = {path: tsv(path) for path in among_examples.glob("out/*.tsv")}
    now = cli(*words).stdout
    if "--json" in words:
        assert_kept(
            *(
                pd.json_normalize(json.loads(text)).select_dtypes("number")
                for text in (printed, now)
            )
        )
    else:
        assert_kept(tsv(printed), tsv(now))
    for path, table in saved.items():
        assert list(tsv(path))[: table.shape[1]] == list(table)
        assert tsv(path.with_suffix(".tsv.1.bak")).equals(table)  # it recorded no checksums


def test_the_released_manuals_python_runs_and_every_name_and_argument_remains(
    old, among_examples, capsys
):
    (code,) = re.findall(
        r"```python\n(.*?)```", (old.folder / "docs/python.md").read_text(), re.DOTALL
    )
    exec(code, {})
    assert "tagger" in capsys.readouterr().out
    exec(LISTING, {})
    now = json.loads(capsys.readouterr().out)
    now["evaluate"] += DECLARED
    for name, arguments in json.loads(old("-c", LISTING)).items():
        assert set(arguments) <= set(now[name]), name


def test_its_settings_vectors_and_results_folder_are_taken_over(old, among_examples):
    settings = (old.folder / "config.yaml").read_text()
    ours = "ontology: anatomy.obo\ngold: gold.tsv\n"
    ours += "systems: {tagger: system_tagger.tsv}\ncurators: {}\n"
    settings = settings[: settings.index("# One source or a list")] + ours
    (among_examples / "config.yaml").write_text(
        re.sub(r"curators: \[.*?\]", "curators: []", settings)
    )
    target = "results/evaluation/systems.tsv"
    old("-m", "semgauge", "run", target, "--cores", "2", "--quiet", "all")
    before = tsv(among_examples / target)
    vectors = shutil.copy(
        among_examples / "results/embeddings/paper/vectors.txt", among_examples / "kept.txt"
    )
    by_vectors = cli(*shlex.split(EVALUATE), "--metric", "cosine", "--embedding", vectors).stdout
    assert tsv(io.StringIO(by_vectors))["f1"][0] == pytest.approx(
        before.set_index("metric")["f1"][("cosine")], abs=1e-6
    )
    run(among_examples, target, example=False)
    assert_kept(before, tsv(among_examples / target))
    assert "baseline_f1" in tsv(among_examples / target)
