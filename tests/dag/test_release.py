"""The two promises, held against each release as this repository's history has it."""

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

# Since each release; docs/upgrading.md says why.
CORRECTED = {
    "0.1": ["f1_low", "f1_high", "units", "low", "high", "p_adjusted", "significant"],
    "0.2": [],
}
EVALUATE = "evaluate --ontology anatomy.obo --gold gold.tsv --system tagger=system_tagger.tsv "
SINCE_0_1 = [
    EVALUATE + "--system system_dictionary.tsv --metric fused,jaccard,wang,exact --output out",
    EVALUATE + "--matching one_to_one --average macro --metric resnik --ic-corpus gold.tsv",
    "similarity --ontology anatomy.obo --pairs ratings.tsv --metric lin --relations is_a,part_of",
    "meta ../published/conceptnet_counts.tsv --tau-prior half_cauchy:1 --zero-cells paper --json",
]
SINCE_0_2 = [
    EVALUATE + "--by branch --under FISH:0000002 --metric fused2 --no-text --output out",
    EVALUATE + "--slot term --metric wang --spans strict --seed 3 --resamples 500 --output out",
    "agree --ontology anatomy.obo --annotator curator1.tsv --annotator curator2.tsv --top 2 "
    "--resamples 500 --average macro_pr --output out",
]
COMMANDS = [("0.1", one) for one in SINCE_0_1] + [("0.2", one) for one in SINCE_0_1 + SINCE_0_2]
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
def unpacked():
    return {}


@pytest.fixture(params=release.COMMITS)
def old(request, unpacked, tmp_path_factory):
    """Runs Python with that release."""
    if not release.is_in_history(version := request.param):
        pytest.skip("this clone lacks the release")
    if version not in unpacked:
        folder = tmp_path_factory.mktemp("release")
        unpacked[version] = folder, release.unpack(version, folder)
    folder, environment = unpacked[version]

    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.check_output(command, env=os.environ | environment, text=True)

    python.folder, python.version = folder, version
    return python


def assert_kept(old, before, after):
    assert list(after)[: before.shape[1]] == list(before)
    same = before.columns.difference(CORRECTED[old.version])
    pd.testing.assert_frame_equal(after[same], before[same], atol=1e-6)


@pytest.mark.parametrize(("old", "command"), COMMANDS, indirect=["old"], ids=lambda w: w[-40:])
def test_commands_give_the_same_values_and_columns(old, among_examples, command):
    words = shlex.split(command)
    printed = old("-m", "semgauge", *words)
    saved = {path: tsv(path) for path in among_examples.glob("out/*.tsv")}
    now = cli(*words).stdout
    if "--json" in words:
        numbers = (pd.json_normalize(json.loads(t)).select_dtypes("number") for t in (printed, now))
        assert_kept(old, *numbers)
    else:
        assert_kept(old, tsv(printed), tsv(now))
    for path, table in saved.items():
        assert list(tsv(path))[: table.shape[1]] == list(table)
        if old.version == "0.1":  # which recorded no checksums
            assert tsv(path.with_suffix(".tsv.1.bak")).equals(table)
        elif path.stem != "notices":
            assert_kept(old, table, tsv(path))
            assert not list(path.parent.glob("*.bak"))


def test_the_released_manuals_python_runs_and_every_name_and_argument_remains(
    old, among_examples, capsys
):
    for page in sorted(old.folder.glob("docs/*.md")):
        exec("\n".join(re.findall(r"```python\n(.*?)```", page.read_text(), re.DOTALL)), {})
    assert "jaccard" in capsys.readouterr().out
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
    settings = re.sub(r"^rounds:\n(  .*\n)+", "", settings, flags=re.MULTILINE)
    (among_examples / "config.yaml").write_text(
        re.sub(r"curators: \[.*?\]", "curators: []", settings)
    )
    with (among_examples / "system_tagger.tsv").open("a") as stream:
        stream.write("1a\tFISH:0000002 a name\n" * (old.version != "0.1"))  # for a stored notice
    target = "results/evaluation/systems.tsv"
    old("-m", "semgauge", "run", target, "--cores", "2", "--quiet", "all")
    before = tsv(among_examples / target)
    vectors = shutil.copy(
        among_examples / "results/embeddings/paper/vectors.txt", among_examples / "kept.txt"
    )
    by_vectors = cli(*shlex.split(EVALUATE), "--metric", "cosine", "--embedding", vectors).stdout
    assert tsv(io.StringIO(by_vectors))["f1"][0] == pytest.approx(
        before.set_index("metric")["f1"]["cosine"], abs=1e-6
    )
    # A copy has no record of the code that made it, so its files are read as they were stored.
    ignored = shutil.ignore_patterns(".snakemake", "systems.tsv")
    copy = shutil.copytree(among_examples, among_examples.with_name("copy"), ignore=ignored)
    for folder in (among_examples, copy):
        run(folder, target, example=False)
        assert_kept(old, before, tsv(folder / target))
        assert "doubts" in tsv(folder / target)
        notices = tsv(folder / "results/evaluation/notices.tsv")
        assert ("words beside an id" in set(notices["problem"])) == (old.version != "0.1")
