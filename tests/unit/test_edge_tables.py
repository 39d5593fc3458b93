"""A table of edges with no header."""

import pickle

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import semgauge
from semgauge import InputError, read_ontology
from semgauge.ontology.adapt import adapt
from semgauge.ontology.packing import pack, unpack
from semgauge.ontology.read import read_named_ontology
from semgauge.ontology.store import from_json, to_json
from vocabulary_writers import parents_in

PARENTS = {"D2": {"top"}, "D3": {"top"}, "D4": {"D2", "D3"}, "D5": {"D2"}}
EDGES = "top D2\ntop D3\nD2 D4\nD3 D4\nD2 D5\n"
CHAIN = "T:1 T:2\nT:2 T:3\nT:3 T:4\n"


@pytest.mark.parametrize(
    "text",
    [
        EDGES,
        EDGES.replace(" ", "\t"),
        "# MeSH, 2015\n\n" + EDGES.replace(" ", ",").replace("\n", "\r\n"),
        "source target\n" + EDGES,
        f"```\n{EDGES}```\n",
        "top\n" + EDGES + "D5 D5\n",
        "D2;top\nD3;top\nD4;D2\nD4;D3\nD5;D2\ntop;\n",
    ],
)
def test_the_graph_tells_which_column_has_the_parents(write, text):
    ontology = read_ontology(write("edges.txt", text))
    assert parents_in(ontology) == PARENTS and len(ontology.terms) == 5 and not ontology.notices


@given(st.lists(st.integers(0, 100), min_size=2, max_size=30), st.booleans())
def test_a_tree_is_read_rightly_or_with_a_doubt(tmp_path_factory, draws, parent_first):
    parents = {f"N{n}": {f"N{draw % n}"} for n, draw in enumerate(draws, 1)}
    pairs = [(child, *own)[:: -1 if parent_first else 1] for child, own in parents.items()]
    (path := tmp_path_factory.mktemp("tree") / "t").write_text("\n".join(map(" ".join, pairs)))
    ontology, leaves = read_ontology(path), parents.keys() - set().union(*parents.values())
    assert ontology.notices or parents_in(ontology) == parents
    assert not ontology.notices or len(leaves) < 3


def test_a_chain_raises_a_doubt_that_is_kept_everywhere(write, caplog):
    ontology = read_ontology(write("chain.txt", CHAIN))
    (doubt,) = ontology.notices
    assert doubt.is_doubt and "--column ontology:parent=1" in caplog.text
    copies = [
        from_json(to_json(ontology).encode()),
        unpack(pack(ontology)),
        adapt(ontology, True, {"T": "U"}),
        pickle.loads(pickle.dumps(ontology)),
    ]
    assert [copy.notices for copy in copies] == [(doubt,)] * 4


@pytest.mark.parametrize(
    ("column", "f1"), [("parent=1", 1 / 2), ("child=2", 1 / 2), ("parent=2", 3 / 4)]
)
def test_naming_a_column_settles_it(write, column, f1):
    gold, system = (pd.DataFrame({"item": ["a"], "term": [term]}) for term in ("T:1", "T:2"))
    path, (role, number) = write("chain.txt", CHAIN), column.split("=")
    found = semgauge.evaluate(path, gold, {"s": system}, "jaccard", column=f"ontology:{column}")
    assert found.systems["f1"][0] == pytest.approx(f1)
    assert not read_named_ontology(path, {role: [number]}).notices


def test_numbered_columns_may_lie_in_a_wider_table(write):
    path = write("wide.txt", "B\tis_a\tA\nC\tis_a\tB\n")
    ontology = read_named_ontology(path, {"child": ["1"], "parent": ["3"]})
    assert parents_in(ontology) == {"B": {"A"}, "C": {"B"}}
    with pytest.raises(InputError, match="both child and parent"):
        read_named_ontology(path, {"parent": ["3"]})


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (EDGES + "D5 D6 D7\n", "line 6: not two cells"),
        (EDGES + "D5,D6\n", "line 6: not two cells"),
        ("T:1\tfin\nT:2\tgill\n", "not an ontology"),
        ("item\tterm\nd1\tT:1\nd1\tT:2\nd2\tT:1\n", "not an ontology"),
    ],
)
def test_other_tables_are_refused(write, text, message):
    with pytest.raises(InputError, match=message):
        read_ontology(write("table.txt", text))


def test_a_doubt_about_the_direction_travels_with_the_score(tmp_path):
    (path := tmp_path / "edges.txt").write_text("T:A T:B\nT:B T:C\n")
    gold, other = {"x": "T:A", "y": "T:B"}, {"x": "T:B", "y": "T:B"}
    assert semgauge.evaluate(path, gold, {"s": other}).systems["doubts"].item() == 1
    assert semgauge.agree(path, {"a": gold, "b": other}).reliability["doubts"].item() == 1
    settled = semgauge.evaluate(path, gold, {"s": other}, column="ontology:parent=1")
    assert settled.systems["doubts"].item() == 0
