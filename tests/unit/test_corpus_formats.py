"""The ways in which corpora are shipped. Each holds the same two annotations."""

import json
import os
import tarfile
import threading
import zipfile

import pandas as pd
import pytest
from backports import zstd

from helpers import TREE, cli
from semgauge import Evaluator, InputError, read_annotations, read_ontology, score_pairs
from semgauge.io import bundles

SPANS = [("d1", "T:B", "0-4"), ("d2", "T:D", "3-9")]
PER_DOCUMENT = {"d1.tsv": "0\t4\tT:B\tbone\n", "d2.tsv": "3\t9\tT:D\tdigits\n"}
RECORDS = [
    {"doc_id": "d1", "concept_id": "T:B", "start": 0, "end": 4},
    {"doc_id": "d2", "concept_id": "T:D", "start": 3, "end": 9},
]


def found(source, *columns, **options):
    frame = read_annotations(source, **options).frame
    return list(frame[["item", "term", *columns]].itertuples(index=False, name=None))


@pytest.mark.parametrize(
    "content",
    [
        "d1\t0\t4\tT:B\nd2\t3\t9\tT:D\n",
        json.dumps(RECORDS),
        "\n".join(map(json.dumps, RECORDS)),
        json.dumps(
            {
                r["doc_id"]: [{"id": r["concept_id"], "start": r["start"], "end": r["end"]}]
                for r in RECORDS
            }
        ),
        "d1|t|bone\nd1\t0\t4\tbone\tPart\tT:B\n\nd2|t|My digits\nd2\t3\t9\tdigits\tPart\tT:D\n",
    ],
    ids=["no header", "records", "lines", "by document", "PubTator"],
)
def test_a_format_is_known_by_its_content(write, content):
    assert found(write("annotations.dat", content), "spans") == SPANS


def test_one_file_per_document_in_a_folder_or_an_archive(write, tmp_path):
    with (
        zipfile.ZipFile(tmp_path / "a.zip", "w") as zipped,
        tarfile.open(tmp_path / "a.tgz", "w:gz") as tar,
    ):
        for name, content in PER_DOCUMENT.items():
            tar.add(write(f"folder/{name}", content), f"corpus/{name}")
            zipped.writestr(f"corpus/{name}", content)
        zipped.writestr("__MACOSX/corpus/._d1.tsv", "\0")
    for name in ("folder", "a.zip", "a.tgz"):
        assert found(tmp_path / name, "spans") == SPANS


def test_an_archive_past_the_limit_is_refused(tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as zipped:
        for name, content in PER_DOCUMENT.items():
            zipped.writestr(name, content)
    monkeypatch.setattr(bundles, "MAX_FILES", 1)
    with pytest.raises(InputError, match="limit"):
        read_annotations(tmp_path / "a.zip")


def test_a_pipe_is_read_whole(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    content = "item\tterm\n" + "".join(f"i{n}\tT:B\n" for n in range(2000))
    threading.Thread(target=pipe.write_text, args=[content], daemon=True).start()
    assert len(found(pipe)) == 2000


def test_any_sheet_and_any_column(tmp_path, caplog):
    with pd.ExcelWriter(tmp_path / "book.xlsx") as book:
        pd.DataFrame({"item": ["x"], "term": ["T:A"]}).to_excel(book, sheet_name="old", index=False)
        pd.DataFrame({"who": ["y"], "what": ["T:B"]}).to_excel(book, sheet_name="new", index=False)
    options = {"sheet": "new", "column": {"item": "1", "term": "what"}}
    assert found(tmp_path / "book.xlsx", **options) == [("y", "T:B")]
    assert "encod" not in caplog.text


@pytest.mark.parametrize(
    "content",
    [
        json.dumps(
            {
                "id": "p",
                "phenotypicFeatures": [
                    {"type": {"id": "T:B"}},
                    {"type": {"id": "T:D"}, "excluded": True},
                ],
                "metaData": {},
            }
        ),
        "!gaf-version: 2.2\n"
        + "".join(
            f"DB\tp\tsym\t{qualifier}\t{term}\tPMID:1\tIDA\t\tP\t\t\tprotein\ttaxon:1\t20200101\tX\t\t\n"
            for qualifier, term in (("involved_in", "T:B"), ("NOT|involved_in", "T:D"))
        ),
    ],
    ids=["phenopacket", "GAF"],
)
def test_polarity_is_read(write, content):
    assert found(write("file", content), "negated") == [("p", "T:B", False), ("p", "T:D", True)]


def test_brat_attributes_negate(write):
    path = write("d.ann", "T1\tT:B 0 4\tbone\nA1\tNegation T1\n")
    assert found(path, "negated") == [("d", "T:B", True)]


def test_offsets_are_shifted_only_where_the_text_proves_it(caplog):
    gold = pd.DataFrame({"item": "d", "term": ["T:B", "T:D"], "start": [2, 11], "end": [6, 17]})
    system = gold.assign(start=gold["start"] + 1, end=gold["end"] + 1, text=["bone", "digits"])
    assert Evaluator(TREE, gold).score(system)["f1"][0] < 0.7
    assert Evaluator(TREE, gold, text={"d": "A bone and digits."}).score(system)["f1"][0] == 1
    assert "from 1" in caplog.text


def test_a_bare_id_that_fits_two_prefixes_is_an_error(write):
    ontology = write("o.tsv", "child\tparent\nA:D001\tA:D000\nB:D001\tA:D000\n")
    with pytest.raises(InputError, match="D001"):
        Evaluator(ontology, {"x": "A:D001"}).score({"x": "D001"})
    assert Evaluator(ontology, {"x": "A:D001"}, prefix="C=A").score({"x": "C:D001"})["f1"][0] == 1
    assert score_pairs(read_ontology(ontology), [("A:D001", "B:D001")])["jaccard"][0] == 1 / 3


def test_a_damaged_zst_is_a_plain_error(write, toy_file):
    packed = zstd.compress(b"item\tterm\nx\tT:B\n" * 999)
    for damaged in (packed[:-5], packed[:8] + b"\xff" * 30):
        path = write("gold.tsv.zst", damaged)
        assert (
            cli("evaluate", "--ontology", toy_file, "--gold", path, "--system", path).exit_code == 2
        )
