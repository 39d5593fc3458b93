"""`search` and the tests of use, beside a separate implementation and published figures."""

import re
import shlex

import pytest

import semgauge
from helpers import DATA, ROOT, cli, needs_data, run, tsv

pytestmark = needs_data

HPO, HPOA = DATA / "human_judgements/hp.obo.gz", DATA / "evidence/hpo/phenotype.hpoa.gz"
PATIENTS = DATA / "evidence/hpo/hpo_patients.tsv"


def test_the_manuals_search_of_phenopackets():
    page = (ROOT / "docs/search.md").read_text().replace("\\\n", "")
    (command,) = re.findall(r"```console\nsemgauge (.*)", page)
    files = {"hp.obo": HPO, "phenopackets/": DATA / "corpora/phenopackets", "phenotype.hpoa": HPOA}
    done = cli(*(files.get(word, word) for word in shlex.split(command)))
    assert len(tsv(done.stdout)) == 69 * 10
    assert "left out 3164 negated rows" in done.stderr and "Doubt" not in done.stderr


def test_mean_reciprocal_ranks():
    found = semgauge.search(
        *(HPO, PATIENTS, HPOA, ["jaccard", "resnik"]),
        **{"pairs": PATIENTS, "rank_pairs": True, "ic_targets": True},
        **{"where": {"aspect": "P"}, "target_prefix": "OMIM"},
    )
    assert len(found) == 2 * 515
    # A separate implementation's. It took the mean of a tie's reciprocals, which is a little more.
    assert (1 / found["rank"]).groupby(found["metric"]).mean().to_dict() == pytest.approx(
        {"jaccard": 0.291, "resnik": 0.250}, abs=0.002
    )


def test_a_set_of_protein_pairs_is_built_from_its_downloads(tmp_path):
    (tmp_path / "config.yaml").write_text("evidence: {metrics: [exact, jaccard]}")
    table = "results/evidence/sets/ppi_ec1.tsv"
    run(tmp_path, table, example=False, SEMGAUGE_MIRROR=str(DATA))
    found = tsv(tmp_path / table).query("is_best and test == 'set_ratings'").set_index("metric")
    # The benchmark's own correlationsPPI.csv.
    assert found["value"].filter(like="file: ").tolist() == pytest.approx(
        [0.699584689, 0.709750454, 0.609049567, 0.624466485]
    )
    assert set(found["size"]) == {734}
