import gzip
import shutil
import zipfile

import numpy as np
import pandas as pd
import pytest
from gensim.models import KeyedVectors

from semgauge import InputError
from semgauge.conceptnet import neighbours, vector_store
from semgauge.conceptnet.counts import count_pairs, select_relations
from semgauge.conceptnet.edges import english_edges
from semgauge.conceptnet.funnel import funnel_table
from semgauge.conceptnet.pairs import link_pairs, reachable_roots, score_links
from semgauge.conceptnet.roots import find_roots, read_texts
from semgauge.io.word_vectors import stream_vectors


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
    table, stages = english_edges(write("dump.csv.gz", gzip.compress(dump.encode())))
    assert table.to_numpy().tolist() == [
        ["IsA", "cat", "pet"],
        ["dbpedia/genre", "null", "free_jazz"],
    ]
    assert [stage.kept for stage in stages] == [6, 4, 3, 2]
    with pytest.raises(InputError, match="line 1"):
        english_edges(write("other.csv", "a,b,c,d\n"))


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
    roots, _ = reachable_roots(
        pd.DataFrame({"word": ["cat", "dog", "lion", "gene"]}), edges, glove, numberbatch
    )
    assert roots["word"].tolist() == ["cat"]
    linked, stages = link_pairs(["cat"], [(glove, np.array([[1, 2, 3, 4, -1]]))], edges)
    assert [stage.kept for stage in stages] == [4, 3, 3, 4]
    scored, _ = score_links(linked, glove, numberbatch)

    def tables(cutoff, direction):
        return count_pairs(scored, cutoff, direction, ["IsA", "HasA"])[0].to_numpy().tolist()

    assert tables(0.5, "either") == [["HasA", 0, 1, 0, 1], ["IsA", 0, 1, 0, 0]]
    assert tables(0.8, "forward") == [["IsA", 0, 0, 0, 1]]
    assert tables(0, "backward") == [["HasA", 2, 0, 0, 0]]
    with pytest.raises(InputError, match="no 'IsAn'"):
        select_relations(["IsAn"], ["IsA"])
