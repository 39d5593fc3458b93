"""Every command in docs/recipes.md, on the corpora as they are shipped."""

import gzip
import re
import shlex

import pandas as pd
import pytest
import pytrec_eval

import semgauge
from helpers import DATA, REFERENCE, ROOT, cli, needs_data, tsv

pytestmark = needs_data

PAGE = (ROOT / "docs/recipes.md").read_text().replace("\\\n", "")
COMMANDS = dict(re.findall(r"^# ([^\n]+)\nsemgauge ([^\n]+)", PAGE, re.MULTILINE))
# Each corpus's own scorer, or its own counts: the column, its values in order, and the tolerance.
EXPECTED = {
    "BC5CDR, ids": ("exact_f1", [0.70952], 5e-6),
    "BC5CDR, ids, from BioC": ("exact_f1", [0.70952], 5e-6),
    "BC5CDR, mentions": ("f1", [0.72837], 5e-6),
    "BC5CDR, relations": ("exact_f1", [0.24129], 5e-6),
    "NCBI Disease": ("gold", [979 - 1], 0),  # two ids of one composite are one term in MEDIC
    "GSC-2024, by document": ("exact_f1", [0.78328], 5e-6),
    "GSC-2024, macro": ("exact_f1", [0.75256], 5e-6),
    "GSC-2024, strict mentions": ("exact_f1", [0.74474], 0.005),
    "GSC+": ("gold", None, 0),
    "BioCreative VIII": ("f1", [1], 0),
    "RAG-HPO": ("exact_f1", [124 / 510, 120 / 565], 5e-4),
    "Phenopackets": ("gold", [4401], 0),
    "CAFA": ("fmax", [0.517, 0.540, 0.669, 0.776, 0.675], 1e-3),
    "BioRED, variants": ("gold", [241], 0),
    "MedCAT": ("gold", [403], 0),
    "DisTEMIST": ("f1", [0.8], 5e-6),
    "CodiEsp D": ("f1", [1 / 3], 5e-6),
    "CodiEsp X": ("predicted", [15], 0),
    "INCEpTION": ("annotators", [2], 0),
    "Dahdul et al., statements": ("f1", None, 0),
    "Dahdul et al., agreement": ("alpha", None, 0),
}
# The same for entity linking, whose table has a column for these values. None stands for a peer's.
LINKING = {
    "HunFlair2": ("f1", [0.8602, 0.7675, 0.4396, 0.0054], 0.002),
    "HunFlair2, by concept": ("f1", [0.7246, 0.4747, 0.2551, 0.0031], 0.01),
    "Biotope, habitats": ("mean_similarity", [0.65707], 5e-6),
    "Biotope, phenotypes": ("mean_similarity", [0.64843], 5e-6),
    "SNOMED CT challenge": ("exact_iou", [0.65743, 0.47375, 0.30081], 5e-6),
    "IoU with partial credit": ("iou", [], 0),
    "BioASQ": ("f1", [0.83807], 5e-6),
    "BioRED, swapped": ("f1", [1], 0),
    "MAP": ("map", None, 1e-9),
    "Precision at 5": ("precision_at_5", None, 1e-9),
}


def swapped_biored(folder):
    text = gzip.decompress((DATA / "corpora/biored/Test.PubTator.gz").read_bytes()).decode()
    text, count = re.subn(r"^(\d+\t\D\w+)(\t\S+)(\t\S+)", r"\1\3\2", text, flags=re.MULTILINE)
    assert count == 1163
    (path := folder / "swapped.PubTator").write_text(text)
    return path


def by_pytrec_eval(words, column):
    gold, run = (
        pd.read_csv(words[words.index(flag) + 1], sep=r"\s+", header=None).groupby(0)
        for flag in ("--gold", "--system")
    )
    name = column.replace("precision_at", "P")
    peer = pytrec_eval.RelevanceEvaluator({q: dict.fromkeys(own[1], 1) for q, own in gold}, {name})
    found = peer.evaluate({query: own.groupby(1)[2].max().to_dict() for query, own in run})
    return pd.DataFrame(found).loc[name].mean()


@pytest.mark.parametrize("name", LINKING)
def test_linking_recipe(name, monkeypatch, tmp_path):
    monkeypatch.chdir(DATA / "corpora")
    words = shlex.split(COMMANDS[name])
    done = cli(*(swapped_biored(tmp_path) if w == "swapped.PubTator" else w for w in words))
    assert done.exit_code == 0, done.stderr
    table, (column, values, tolerance) = tsv(done.stdout), LINKING[name]
    assert not table["doubts"].any(), done.stderr
    if values := [by_pytrec_eval(words, column)] if values is None else values:
        assert table[column].tolist() == pytest.approx(values, abs=tolerance)
    ours = ", ".join(f"{value:.5f}" for value in table[column])
    value, low, high = table.loc[0, [column, f"{column}_low", f"{column}_high"]]
    (line,) = re.findall(rf"^\| {re.escape(name)} \| `{column}` .*", PAGE, re.MULTILINE)
    assert line.endswith(f"| {ours} | {value:.3f} ({low:.3f} to {high:.3f}) |")


@pytest.mark.parametrize("name", sorted((COMMANDS | EXPECTED).keys() - LINKING.keys()))
def test_recipe(name, monkeypatch):
    monkeypatch.chdir(DATA / "corpora")
    done = cli(*shlex.split(COMMANDS[name]))
    assert done.exit_code == 0, done.stderr
    table, (column, values, tolerance) = tsv(done.stdout), EXPECTED[name]
    assert not table["doubts"].any(), done.stderr
    if values:
        assert sorted(table[column]) == pytest.approx(sorted(values), abs=tolerance)
    # The page's own figure with partial credit, which only semgauge gives.
    lead = "fmax" if column == "fmax" else "alpha" if "alpha" in table else "f1"
    value, low, high = table.loc[0, [lead, f"{lead}_low", f"{lead}_high"]]
    (line,) = re.findall(rf"^\| {re.escape(name)} \|.*", PAGE, re.MULTILINE)
    assert f"{value:.3f} ({low:.3f} to {high:.3f})" in line


def test_flipped_negations_score_near_nothing():
    path = DATA / "corpora/biocreative8/Clinical-Genetics-Physical-Exam-Data-Dev.tsv"
    gold = pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False)
    flipped = gold.assign(Negated=gold["Negated"].map({"X": "NA", "NA": "X"}))
    assert semgauge.Evaluator(None, path, "exact").score(flipped)["f1"][0] < 0.01


def test_counts_as_shipped():
    ncbi = semgauge.read_annotations(DATA / "corpora/ncbi_disease/NCBItestset_corpus.txt")
    assert len(ncbi.frame) == 979
    assert semgauge.read_annotations(DATA / "corpora/phenopackets").frame["negated"].sum() == 3164


def test_documents_and_annotators_as_shipped():
    medcat = semgauge.read_annotations(DATA / "corpora/medcat/MedCAT_Export.json.gz")
    assert len(medcat.groups) == 27
    path = DATA / "corpora/inception/sample.tar.gz"
    counts = [
        semgauge.Evaluator(None, path, ignore_terms=True, where={"annotator": name}).score(path)[
            "gold"
        ][0]
        for name in ("azankl", "lwit")
    ]
    assert counts == [11, 19]


def test_no_gene_of_biored_is_a_disease():
    biored = DATA / "corpora/biored/Test.PubTator.gz"
    medic = DATA / "corpora/bc5cdr/CTD_diseases.tsv.gz"
    matches = semgauge.evaluate(medic, biored, {"s": biored}, resamples=100).matches
    mentions = semgauge.read_annotations(biored).rows
    genes = set(mentions["term"][mentions["type"].isin(["GeneOrGeneProduct", "OrganismTaxon"])])
    assert genes - {""} <= set(matches["gold_term"])


def test_cafaevals_smin():
    folder = DATA / "corpora/cafa"
    systems = {path.name: path for path in (folder / "predictions").iterdir()}
    ours = semgauge.evaluate(
        *folder.glob("*.obo"), folder / "ground_truth.tsv", systems, preset=("cafa")
    )
    theirs = tsv(REFERENCE / "scorers/cafaeval_best_s.tsv").set_index("filename")["s"]
    assert ours.systems.set_index("system")["smin"].to_dict() == pytest.approx(
        theirs.to_dict(), abs=1e-3
    )
