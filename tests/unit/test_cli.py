import json
import subprocess
import sys

import pytest

import semgauge
from helpers import EXAMPLE, PUBLISHED, cli, tsv

FISH = ["--ontology", EXAMPLE / "anatomy.obo"]
GOLD = [*FISH, "--gold", EXAMPLE / "gold.tsv"]


def test_similarity_prints_raw_values_in_input_order(toy_file, write):
    pairs = write("pairs.csv", "Term1,Term2\nT_C,T:B\nT:B,T:Z\nT:A,T:A\n")
    done = cli("similarity", "--ontology", toy_file, "--pairs", pairs, "--metric", "resnik,jaccard")
    assert done.stdout.splitlines() == [
        "term1\tterm2\tresnik\tjaccard",
        "T_C\tT:B\t0.5108256238\t0.5",
        "T:B\tT:Z\t\t",
        "T:A\tT:A\t0.5108256238\t1",
    ]
    assert "T:Z" in done.stderr


def test_evaluate_prints_a_ranking_and_saves_the_tables(tmp_path):
    systems = [
        "--system",
        f"lr=0.1={EXAMPLE / 'system_tagger.tsv'}",
        "--system",
        EXAMPLE / "gold.tsv",
    ]
    done = cli("evaluate", *GOLD, *systems, "--metric", "lin,exact", "--output", tmp_path)
    table = tsv(done.stdout)
    assert " ".join(table.columns[:8]) == "system metric precision recall f1 f1_low f1_high ser"
    assert table["system"].tolist() == ["gold", "lr=0.1"] * 2
    assert (tmp_path / "systems.tsv").read_text() == done.stdout
    assert len(tsv(tmp_path / "differences.tsv")) == 2


def test_embed_writes_one_row_per_term(toy_file, tmp_path):
    assert cli("embed", "--ontology", toy_file, "--output", tmp_path / "v.txt").exit_code == 0
    header, *rows = (tmp_path / "v.txt").read_text().splitlines()
    assert (header, [row.split()[0] for row in rows]) == (
        "5 128",
        ["T:A", "T:B", "T:C", "T:D", "T:R"],
    )


def test_meta_as_a_table_as_json_and_as_files(tmp_path):
    counts = PUBLISHED / "conceptnet_counts.tsv"
    papers = tsv(cli("meta", counts, "--zero-cells", "paper").stdout).set_index("quantity")
    assert papers.loc["mu", "odds_ratio"] == pytest.approx(3.5, abs=0.05)
    table = tsv(cli("meta", counts).stdout).set_index("quantity")
    result = json.loads(
        cli("meta", counts, "--json", "--leave-one-out", "--output", tmp_path).stdout
    )
    assert result["tau"]["median"] == pytest.approx(table.loc["tau", "median"])
    assert len(result["shrinkage"]) == len(result["leave_one_out"]) == result["k"] == 29
    assert result["not_estimable"] == ["DefinedAs"]
    assert len(tsv(tmp_path / "strata.tsv")) == 30
    assert (tmp_path / "forest_plot.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["meta", "absent.tsv"], "absent.tsv: No such file"),
        (["explain", *FISH, "FISH:0000001", "FISH:7"], "FISH:7 is unknown"),
        (["similarity", *FISH, "--pairs", EXAMPLE / "gold.tsv"], "'term1', 'term2'"),
        (["evaluate", *GOLD, "--system", "x", "--system", "other/x"], "different name"),
        (
            ["evaluate", *GOLD, "--system", EXAMPLE / "system_tagger.tsv", "--strict"],
            "FISH:0000999",
        ),
        (
            [
                "evaluate",
                *GOLD,
                "--system",
                EXAMPLE / "gold.tsv",
                "--output",
                EXAMPLE / "gold.tsv/x",
            ],
            "gold.tsv",
        ),
    ],
)
def test_bad_input_exits_with_2_and_prints_no_result(arguments, message):
    done = cli(*arguments)
    assert (done.exit_code, done.stdout) == (2, "")
    assert message in done.stderr


def test_the_command_line_loads_without_the_scientific_libraries():
    script = (
        "import sys, semgauge.cli.main; print({'numpy', 'pandas', 'snakemake'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


@pytest.mark.parametrize("name", semgauge.__all__)
def test_every_public_name_exists_and_is_documented(name):
    assert getattr(semgauge, name).__doc__
