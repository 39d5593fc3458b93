import gzip
import shutil
import unicodedata
import zipfile

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

from semgauge import InputError
from semgauge.conceptnet import neighbours, vector_store
from semgauge.conceptnet.counts import count_pairs, cutoff_of_each, select_links, select_relations
from semgauge.conceptnet.edges import edges_in
from semgauge.conceptnet.funnel import funnel_table
from semgauge.conceptnet.pairs import link_pairs, reachable_roots, score_links
from semgauge.conceptnet.pool import compare_cutoffs
from semgauge.conceptnet.roots import find_roots, stop_words_of
from semgauge.conceptnet.spelling import TOKENS
from semgauge.conceptnet.texts import read_texts
from semgauge.io.word_vectors import stream_vectors

WORDS = TOKENS["words"]


@pytest.fixture
def store_of(tmp_path):
    def build(blocks, name="vectors"):
        store = vector_store.VectorStore(tmp_path / f"{name}.words", tmp_path / f"{name}.npy")
        store.write(
            [(list(blocks), np.array(list(blocks.values()), dtype="f4"))]
            if isinstance(blocks, dict)
            else blocks
        )
        return store

    return build


@pytest.fixture
def keyed():
    vectors = KeyedVectors(10)
    vectors.add_vectors(
        [f"w{n}é" for n in range(700)], np.random.default_rng(0).normal(size=(700, 10))
    )
    return vectors


@pytest.mark.parametrize(("binary", "header"), [(True, True), (False, True), (False, False)])
def test_files_that_gensim_writes_read_back(keyed, tmp_path, binary, header):
    keyed.save_word2vec_format(tmp_path / "v.gz", binary=binary, write_header=header)
    ((words, matrix),) = stream_vectors(tmp_path / "v.gz")
    assert words == keyed.index_to_key
    assert np.array_equal(matrix, keyed.vectors)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('" 3 4\n. . . 0 1\nnull 1 0\n', ['"', ". . .", "null"]),  # GloVe 840B
        ("2 2\nthe 3 4 \n## 0 1 \n", ["the", "##"]),  # fastText ends lines with a space
        ("3 2\n/c/de/ei 1 1\n/c/en/egg 3 4\n/c/en/b## 0 1\n", ["egg", "b##"]),  # Numberbatch
        (
            b"2 2\na "
            + np.float32([3, 4]).tobytes()
            + b"\nb "
            + np.float32([0, 1]).tobytes()
            + b"\n",
            ["a", "b"],
        ),
        ("a 3 4\na 1 1\nzero 0 0\n", ["a"]),
    ],
)
def test_publishers_formats(write, store_of, content, expected):
    store = store_of(stream_vectors(write("vectors", content)))
    assert list(store.words()) == expected
    assert np.load(store.vectors_path, mmap_mode="r")[0] == pytest.approx([0.6, 0.8])


def test_a_zips_member_must_be_named_if_there_are_several(tmp_path):
    with zipfile.ZipFile(tmp_path / "glove.zip", "w") as archive:
        archive.writestr("small.txt", "a 1 2\n")
        archive.writestr("large.txt", "b 1 2 3\n")
    assert next(stream_vectors(tmp_path / "glove.zip", "large.txt"))[0] == ["b"]
    with pytest.raises(InputError, match="`member`"):
        list(stream_vectors(tmp_path / "glove.zip"))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("3 2\na 1 2\n", "promises 3"),
        ("a 1 2\nb 1\n", "line 2"),
        ("a 1 nan\n", "finite"),
        ("", "line 1"),
    ],
)
def test_broken_vectors_leave_no_store(write, store_of, tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        store_of(stream_vectors(write("source", content)))
    assert [path.name for path in tmp_path.iterdir()] == ["source"]


def test_neighbours_are_gensims_across_blocks(keyed, store_of, monkeypatch):
    monkeypatch.setattr(vector_store, "_ROWS_AT_ONCE", 300)
    monkeypatch.setattr(neighbours, "_WORDS_AT_ONCE", 64)
    monkeypatch.setattr(neighbours, "_QUERIES_AT_ONCE", 7)
    store, rows = store_of([(keyed.index_to_key, keyed.vectors)]), np.arange(0, 700, 23)
    expected = [
        [keyed.key_to_index[word] for word, _ in keyed.most_similar(int(row), topn=20)]
        for row in rows
    ]
    assert neighbours.nearest(store, np.append(rows, -1), 20).tolist() == [*expected, [-1] * 20]


@pytest.mark.parametrize("packing", [None, "gztar", "zip"])
def test_roots_of_sumpubmed(write, tmp_path, packing):
    write(
        "corpus/top/abstract/abstract_1.txt",
        "BACKGROUND\nthe IL- <dig> gene <cit> , a Gene\nRESULTS\n",
    )
    write("corpus/top/shorter_abstract/abstract_1.txt", "other")
    write("corpus/top/abstract/.DS_Store", b"\0\1")
    source = tmp_path / "corpus"
    if packing:
        source = tmp_path / shutil.make_archive(str(source), packing, source)
    roots, stages = find_roots(read_texts(source))
    assert roots.to_numpy().tolist() == [["gene", 2], ["il", 1]]
    assert funnel_table(stages)["dropped"].tolist() == [0, 4, 2]


def test_english_edges(write):
    edges = [
        ("IsA", "/c/en/cat/n/wn/animal", "/c/en/pet"),
        ("IsA", "/c/en/cat", "/c/en/pet/n"),
        ("dbpedia/genre", "/c/en/null", "/c/en/free_jazz"),
        ("Synonym", "/c/en/cat/n", "/c/en/cat/v"),
        ("Synonym", "/c/enm/cat", "/c/en/cat"),
        ("ExternalURL", "/c/en/cat", "http://example.org/c/en/cat"),
    ]
    dump = "".join(f'/a/x\t/r/{r}\t{a}\t{b}\t{{"text": "a \\" b"}}\n' for r, a, b in edges)
    table, stages = edges_in(write("dump.csv.gz", gzip.compress(dump.encode())), "en")
    assert table.to_numpy().tolist() == [
        ["IsA", "cat", "pet"],
        ["dbpedia/genre", "null", "free_jazz"],
    ]
    assert [stage.kept for stage in stages] == [6, 4, 3, 2]
    with pytest.raises(InputError, match="line 1"):
        edges_in(write("other.csv", "a,b,c,d\n"), "en")


def test_from_neighbours_to_counts_by_hand(store_of):
    glove = store_of(
        {"cat": [1, 0], "pet": [1, 1], "Pet": [1, 1], "b12": [0, 1], "dog": [1, 0]}, "glove"
    )
    numberbatch = store_of({"cat": [1, 0], "pet": [0, 1], "b##": [0, 1]}, "numberbatch")
    edges = pd.DataFrame(
        [
            ("IsA", "cat", "pet"),
            ("HasA", "pet", "cat"),
            ("HasA", "b12", "cat"),
            ("IsA", "cat", "dog"),
            ("IsA", "cat", "lion"),
        ],
        columns=["relation", "start", "end"],
    )
    scoring = {"glove": glove, "numberbatch": numberbatch}
    roots, _ = reachable_roots(
        pd.DataFrame({"word": ["cat", "dog", "lion", "gene"]}), edges, scoring
    )
    assert roots["word"].tolist() == ["cat"]
    linked, stages = link_pairs(["cat"], [(glove, np.array([[1, 2, 3, 4, -1]]))], edges)
    assert [stage.kept for stage in stages] == [4, 3, 3, 4]
    scored, _ = score_links(linked, scoring)

    def tables(cutoff, direction):
        links, _ = select_links(scored, direction, ["IsA", "HasA"])
        return count_pairs(links, cutoff_of_each(cutoff, list(scoring))).to_numpy().tolist()

    assert tables(0.5, "either") == [["HasA", 0, 1, 0, 1], ["IsA", 0, 1, 0, 0]]
    assert tables(0.8, "forward") == [["IsA", 0, 0, 0, 1]]
    assert tables({"numberbatch": -0.1, "glove": 0.8}, "forward") == [["IsA", 0, 0, 1, 0]]
    assert tables(0, "backward") == [["HasA", 2, 0, 0, 0]]
    with pytest.raises(InputError, match="no 'IsAn'"):
        select_relations(["IsAn"], ["IsA"])


def test_no_edge_in_the_language_names_those_that_the_file_has(write):
    ends = [("de/hund", "de/tier"), ("de/ei", "fr/oeuf"), ("hi/घर", "hi/मकान"), ("de/a", "de/b")]
    dump = write("dump.csv", "".join(f"/a/x\t/r/IsA\t/c/{a}\t/c/{b}\t{{}}\n" for a, b in ends))
    assert edges_in(dump, "hi")[0].to_numpy().tolist() == [["IsA", "घर", "मकान"]]
    with pytest.raises(InputError, match=r"none of its 4 edges.*'en'.*de \(2\), hi \(1\)"):
        edges_in(dump, "en")


def test_multilingual_vectors_give_the_chosen_language(store_of):
    blocks = [(["/c/de/ei", "/c/en/egg"], np.eye(2, dtype="f4"))]
    store = store_of(blocks)
    store.write(blocks, "de")
    assert list(store.words()) == ["ei"]
    with pytest.raises(InputError, match=r"'hi'.*de, en"):
        store.write(blocks, "hi")


@pytest.mark.parametrize(
    ("tokens", "text", "expected"),
    [
        ("letters", "IL-6 binds p53.", ["il", "binds", "p"]),
        (
            "words",
            "IL-6 binds p53 (in 1990-91), 5-HT - too",
            ["il-6", "binds", "p53", "in", "5-ht", "too"],
        ),
        ("words", "हिन्दी में किताब।", ["हिन्दी", "में", "किताब"]),
        ("words", "l'e\u0301te\u0301", ["l", "été"]),
    ],
)
def test_tokens(tokens, text, expected):
    assert TOKENS[tokens].split(text) == expected


@given(st.text("aB6-_ .ßéक़िन्\u0301\u2011\u200d", max_size=12))
def test_whole_words_split_no_further_and_ignore_the_unicode_form(text):
    words = WORDS.split(text)
    assert WORDS.split(" ".join(words)) == words == WORDS.split(unicodedata.normalize("NFD", text))


def test_stop_words_come_from_a_file_or_are_english(write, caplog):
    listed = stop_words_of(write("stop.txt", "\ufeff# Hund\r\nDer | the\r\ndaß\r\n"), "de", WORDS)
    roots, _ = find_roots(["dass der Hund the IL-6, IL\u20116 il-6"], listed, WORDS)
    assert roots.to_numpy().tolist() == [["hund", 1], ["il-6", 3], ["the", 1]]
    assert "the" in stop_words_of(None, "en", WORDS)
    assert not stop_words_of(None, "de", WORDS)
    assert "conceptnet.stop_words" in caplog.text


def test_whole_words_meet_conceptnets_and_each_sets_spelling(store_of):
    cased = store_of({"IL-6": [1, 0], "Cytokine": [3, 4], "p53": [0, 1], "p21": [1, 1]}, "cased")
    folded = store_of({"il_6": [1, 0], "cytokine": [4, 3], "p##": [0, 1]}, "folded")
    scoring = {"cased": cased, "folded": folded}
    edges = pd.DataFrame(
        [("IsA", "il_6", "cytokine"), ("Causes", "il_6", "p53"), ("Causes", "p53", "p21")],
        columns=["relation", "start", "end"],
    )
    roots = reachable_roots(find_roots(["IL-6, p53"], (), WORDS)[0], edges, scoring, "en", WORDS)[0]
    words = roots["word"].tolist()
    found = neighbours.nearest(cased, cased.find(words, WORDS), 3)
    scored, stages = score_links(
        link_pairs(words, [(cased, found)], edges, WORDS)[0], scoring, WORDS
    )
    assert scored[["root", "neighbour", "forward", "cased", "folded"]].to_numpy().tolist() == [
        ["il-6", "cytokine", True, 0.6, 0.8],
        ["il-6", "p53", True, 0, 0],
        ["p53", "il-6", False, 0, 0],
    ]
    assert [stage.kept for stage in stages] == [4, 4, 3]  # p53 and p21 are both p##


PUBMED = """<?xml version="1.0" ?>
<!DOCTYPE PubmedArticleSet SYSTEM "pubmed.dtd">
<PubmedArticleSet>
<PubmedArticle><MedlineCitation><PMID>1</PMID><Article><ArticleTitle>Title</ArticleTitle><Abstract>
<AbstractText Label="AIM">CO<sub>2</sub> &amp; <i>yeast</i></AbstractText>
<AbstractText>grow</AbstractText>
<CopyrightInformation>Publisher</CopyrightInformation></Abstract></Article>
<OtherAbstract Language="ger"><AbstractText>Hefe</AbstractText></OtherAbstract>
</MedlineCitation></PubmedArticle>
<PubmedArticle><MedlineCitation><PMID>2</PMID></MedlineCitation></PubmedArticle>
</PubmedArticleSet>
"""


@pytest.mark.parametrize("name", ["set.xml", "set.xml.gz", "saved.txt"])
@pytest.mark.parametrize("packing", ["alone", "folder", "gztar", "zip"])
def test_of_pubmeds_xml_only_the_abstracts_are_read(write, tmp_path, caplog, name, packing):
    source = write(f"corpus/{name}", gzip.compress(PUBMED.encode()) if "gz" in name else PUBMED)
    if packing != "alone":
        source = write("corpus/other.xml", "<notes>other</notes>").parent
    if packing in ("gztar", "zip"):
        source = tmp_path / shutil.make_archive(str(source), packing, source)
    assert find_roots(read_texts(source), (), WORDS)[0]["word"].tolist() == ["co2", "grow", "yeast"]
    assert "1 of 2 PubMed records have no abstract" in caplog.text
    assert ("other.xml" in caplog.text) == (packing != "alone")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (PUBMED[:-30], "not well-formed"),
        ("<html>text</html>", "neither plain text nor an abstract"),
    ],
)
def test_xml_without_abstracts_to_read_is_refused(write, content, message):
    with pytest.raises(InputError, match=message):
        list(read_texts(write("set.xml", content)))


def test_each_cutoff_is_a_row_whether_or_not_it_is_estimable():
    cosines = [(0.7, 0.7)] * 6 + [(0.7, 0.3)] * 2 + [(0.3, 0.7)] * 3 + [(0.3, 0.3)] * 4
    links = pd.DataFrame(
        [(name, *pair) for name in "AB" for pair in cosines] + [("C", 0.7, 0.7)],
        columns=["relation", "one", "two"],
    )
    model = {"effect": "delta", "zero_cells": None, "mu_prior": "uniform"}
    table = compare_cutoffs(links, [{"one": 0.5, "two": 0.5}, {"one": 0.5, "two": 0.1}], model)
    assert table[["cutoff", "relations", "left_out"]].to_numpy().tolist() == [
        ["0.5", 2, "C"],
        ["one 0.5, two 0.1", 0, "A, B, C"],
    ]
    assert table["odds_ratio"].tolist() == pytest.approx([6 * 4 / (2 * 3), np.nan], nan_ok=True)
    assert table["note"].str.startswith("not estimable").tolist() == [False, True]


def test_tables_that_a_rule_keeps_leave_the_exact_likelihood_with_nothing_to_estimate():
    links = pd.DataFrame({"relation": [*"AABB"], "one": [0.7, 0.3] * 2, "two": 0.7})
    model = {"effect": "exact", "zero_cells": "add_half", "mu_prior": "uniform"}
    row = compare_cutoffs(links, [{"one": 0.5, "two": 0.5}], model).iloc[0]
    assert row["relations"] == 0 and np.isnan(row["tau"])
