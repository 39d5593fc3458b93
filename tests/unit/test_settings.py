import ast
import re
from dataclasses import asdict
from pathlib import Path
from types import SimpleNamespace

import pytest

import semgauge
from helpers import ROOT
from semgauge import InputError
from semgauge.embedding.settings import TrainingSettings, WalkSettings
from semgauge.io.code import modules_used
from semgauge.pipeline.launch import snakemake_command
from semgauge.pipeline.reading import FileSettings
from semgauge.pipeline.settings import load_settings
from semgauge.pipeline.sources import Sources


@pytest.fixture
def load(write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load_with(text="", **given):
        write("config.yaml", text)
        return load_settings(ROOT, given)

    return load_with


def test_the_library_and_the_workflow_have_the_same_defaults(load):
    expected = (
        asdict(WalkSettings())
        | asdict(TrainingSettings())
        | {"relations": ["is_a"], "in_default_run": True}
    )
    assert load()["embeddings"]["paper"] == expected


def test_overlays_merge_and_text_becomes_numbers(load):
    settings = load(
        "embeddings:\n  paper: {q: 3.0}\n  mine: {learning_rate: 1e-2}\nforest:\n",
        forest={"trees": "7", "alphas": "0,0.5", "colon_ids_only": "False"},
    )
    assert [settings["embeddings"]["mine"][key] for key in ("p", "q", "learning_rate")] == [
        0.5,
        3,
        0.01,
    ]
    assert [settings["forest"][key] for key in ("trees", "alphas", "colon_ids_only", "folds")] == [
        7,
        [0, 0.5],
        False,
        10,
    ]


def test_own_annotators_replace_the_default_ones(load):
    settings = load("curators: {1: a.tsv, no: b.tsv}")
    assert settings["forest"]["curators"] == list(settings["curators"]) == ["1", "no"]
    assert len(settings["systems"]) == 7
    assert Sources(load("gold: mine.tsv")).all("curators", "systems") == []
    assert len(Sources(load("gold: copies/GS_Dataset.tsv")).all("curators", "systems")) == 13


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("gold: mine.tsv", "drops the default curators and systems"),
        ("gold: mine.tsv\nsystems: {a: a.tsv}", "drops the default curators:"),
        ("gold: mine.tsv\nsystems: {a: a.tsv}\ncurators: null", None),
        ("gold: copies/GS_Dataset.tsv", None),
        ("curators: {}", None),
    ],
)
def test_what_a_new_gold_standard_drops_is_said(load, capsys, text, said):
    load(text)
    printed = capsys.readouterr().err
    assert said in printed if said else not printed


def test_a_module_reads_only_what_it_is_given(load):
    assert load("seed: 7")["seed"] == 7
    settings = load_settings(ROOT, {"ontology": Path("a.obo")}, as_module=True)
    assert [settings["seed"], settings["ontology"]] == [1, "a.obo"]


def test_without_a_sweep_an_embedding_may_be_called_swept(load):
    assert load("embeddings: {swept: {p: 3}}")["embeddings"]["swept"]["walk_length"] == 5


def test_a_new_address_does_not_keep_the_old_checksum(load):
    assert (
        Sources(load("ontology: {url: 'https://example.org/o.obo'}"))["ontology"].checksum is None
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("forest: {tress: 5}", "forest.tress: there is no such key. Did you mean 'trees'"),
        ("sead: 1", "sead: there is no such key"),
        ("forest: {trees: 0}", "forest.trees: 0 is less"),
        ("forest: {trees: 1.5}", "forest.trees"),
        ("forest: 5", "forest: 5"),
        ("forest: {metrics: [jacard]}", "forest.metrics: .* 'jaccard'"),
        ("forest: {curators: [nobody]}", "forest.curators"),
        ("embeddings: {paper: {p: -1}}", "embeddings.paper.p"),
        ("embeddings: {paper: {p: .nan}}", "embeddings.paper.p"),
        ("embeddings: {mine: {trainer: sgd}}", "embeddings.mine.trainer"),
        ("embeddings: {random: {}}", "embeddings.random"),
        ("evaluation: {embedding: mine}", "evaluation.embedding"),
        ("conceptnet: {tau_prior: 'normal:1'}", "conceptnet.tau_prior"),
        ("conceptnet: {vectors: {glove: null}}", "conceptnet.vectors.glove"),
        ("systems: {a: x.tsv, a: y.tsv}", "'a' is repeated"),
        ("ontology: {url: 'https://example.org/o', sha256: abc}", "ontology.sha256"),
        ("sweep: {walk_lenght: [5]}", "sweep.walk_lenght: .* Did you mean 'walk_length'"),
        ("sweep: {p: []}", "sweep.p: .* non-empty"),
        ("sweep: {p: }", "sweep.p: .* non-empty"),
        ("sweep: {p: [1, 0]}", "sweep.p.1: 0 is less"),
        ("sweep: {p: [1, 1.0]}", "sweep.p: .* non-unique"),
        ("sweep: {trainer: [sgd]}", "sweep.trainer"),
        ("sweep: {batch_size: [5, 50]}", "sweep.batch_size: no trainer in this grid"),
        (f"sweep: {{p: {[*range(1, 24)]}, q: {[*range(1, 24)]}}}", "529 points, past the limit"),
        ("sweep: {p: [1]}\nsweep_metric: jaccard", "sweep_metric: jaccard reads no vectors"),
        ("sweep: {p: [1], metric: dot}", "sweep_metric"),
        ("sweep: {p: [1]}\ncurators: null", "Give `curators`"),
        ("sweep: {p: [1]}\nembeddings: {swept: {q: 1}}", "embeddings.swept.q"),
        ("evaluation: {embedding: swept}", "Give the setting `sweep`"),
        ("tests: {metrics: ['dot+minkowsky:0.4']}", "tests.metrics: .* 'minkowsky', in dot"),
        ("evaluation: {metrics: ['dot+lin:1.5']}", "evaluation.metrics: .* alpha is 1.5"),
        ("embeddings: {mine: {vectors: v.txt, p: 1}}", "embeddings.mine.p: .* not learned"),
        ("embeddings: {paper: {vectors: v.txt}}", "embeddings.paper.vectors"),
        ("embeddings: {a: {vectors: v.txt}}\nevidence: {embeddings: [a]}", "of one ontology"),
        ("own_metrics: {lin: a.tsv}", "own_metrics: The name 'lin' is taken"),
        ("own_metrics: {mine: a.py}", "a.py:FUNCTION"),
        ("own_metrics: {mine: 'https://example.org/a.py:f'}", "not an address"),
        ("seed: [", "not valid YAML"),
        ("a: &a [*a]", "levels"),
    ],
)
def test_bad_settings_name_the_key(load, text, message):
    with pytest.raises(InputError, match=message):
        load(text)


def test_the_starter_is_valid_and_never_overwrites(load, tmp_path):
    assert load(semgauge.init(tmp_path / "new").read_text())["systems"] == {
        "my_system": "my_system.tsv"
    }
    with pytest.raises(InputError, match="exists"):
        semgauge.init(tmp_path / "new")


@pytest.mark.parametrize("arguments", [["--profile", "slurm"], ["--profile=slurm"]])
def test_profiles_are_found_by_name(arguments):
    assert snakemake_command(arguments, example=False)[-1] == str(ROOT / "profiles/slurm")


def test_the_code_digest_sees_every_import():
    """It reads `from semgauge.x import y` alone, so steps must import in no other way."""
    package = ROOT / "workflow"
    steps = [
        f"semgauge.steps.{path.stem}" for path in (package / "semgauge/steps").glob("[a-z]*.py")
    ]
    for module in modules_used(*steps):
        path = package / module.replace(".", "/")
        sources = path.glob("*.py") if path.is_dir() else [path.with_suffix(".py")]
        for node in (node for file in sources for node in ast.walk(ast.parse(file.read_text()))):
            if isinstance(node, ast.ImportFrom):
                assert node.level == 0 and node.module != "semgauge", module
            elif isinstance(node, ast.Import):
                assert not any(name.name.startswith("semgauge.") for name in node.names), module
    assert "semgauge.ontology.obo" in modules_used("semgauge.steps.parse_ontology")
    assert "semgauge.scoring.measures" in modules_used("semgauge.steps.evaluate_systems")


def test_every_rule_has_a_log_a_benchmark_threads_and_memory():
    text = "".join(path.read_text() for path in (ROOT / "workflow/rules").glob("*.smk"))
    rules = [rule for rule in re.split(r"^ *rule\b", text, flags=re.MULTILINE) if "shell:" in rule]
    assert len(rules) > 25
    for rule in rules:
        assert all(
            part in rule for part in ("log:", "benchmark:", "threads:", "mem_mb=", "runtime=")
        ), rule


def test_each_file_is_read_under_its_own_settings_alone(load, write):
    layout = write("mine.yaml", "columns: {term: x}")
    own = "systems: {'a:b': s.tsv, c: s.tsv}\nlayout: {c: mine.yaml, gold: gaf}\n"
    reading = FileSettings(load(own + "columns: {'a:b:term': y, 'ontology:parents': up}"))
    gold, first, second = (SimpleNamespace(annotator=n) for n in ("gold", "by_a%3Ab", "by_c"))
    assert [reading.layout(one) for one in (gold, first, second)] == ["gaf", None, "mine.yaml"]
    assert [reading.layout_file(one) for one in (gold, second)] == [[], [layout.name]]
    assert "a:b:term" in reading.columns(first).keys() - reading.columns(second).keys()
    assert reading.ontology_columns() == {"parents": ["up"]}
    with pytest.raises(InputError, match="there is no file 'z'"):
        load(own + "columns: {'z:term': y}")
