"""`search`, on cases worked by hand and beside a plain loop over every pair."""

import json
import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import semgauge
from helpers import TREE, cli, items, ontologies, tsv
from semgauge import InputError, score_matrix, search
from semgauge.retrieval import all_pairs, listed_pairs, table
from semgauge.retrieval.ranks import reciprocal_ranks
from semgauge.similarity.registry import metrics_of

QUERIES, TARGETS = items(q="BD"), items(b="B", c="C", d="D", all="BCD")


def scores(hits):
    return dict(zip(hits["target"], hits["score"], strict=True))


def test_a_score_is_the_mean_of_both_directions():
    # Jaccard gives B and C 1/2, and either of them and D 1/4.
    found = search(TREE, QUERIES, TARGETS)
    assert list(found) == ["query", "target", "metric", "score", "rank"]
    expected = {"all": (1 + 5 / 6) / 2, "b": 13 / 16, "d": 13 / 16, "c": (3 / 8 + 1 / 2) / 2}
    assert scores(found) == pytest.approx(expected)
    assert found["target"].tolist() == list(expected)
    assert found["rank"].tolist() == [1, 2.5, 2.5, 4]


def test_a_tie_that_is_cut_keeps_its_rank(caplog):
    found = search(TREE, QUERIES, TARGETS, top=2)
    assert found[["target", "rank"]].to_numpy().tolist() == [["all", 1], ["b", 2.5]]
    assert "within a tie for 1 of" in caplog.text


def test_a_tie_earns_its_expected_reciprocal_rank():
    rows = np.array([[3, 2, 2, 1], [0, 0, 0, 0], [1, 2, 3, 4]])
    expected = [(1 / 2 + 1 / 3) / 2, (1 + 1 / 2 + 1 / 3 + 1 / 4) / 4, 1]
    assert reciprocal_ranks(rows, [1, 0, 3]) == pytest.approx(expected)


def test_information_content_by_targets():
    # A is in three targets of four, and B in two.
    found = search(TREE, items(q="B"), TARGETS, "resnik", ic_targets=True)
    own, above = math.log(2), math.log(4 / 3)
    assert scores(found) == pytest.approx(
        {"b": own, "all": (own + (own + above) / 3) / 2, "c": above, "d": 0}
    )
    with pytest.raises(InputError, match="not both"):
        search(TREE, QUERIES, TARGETS, "lin", ic_targets=True, ic_corpus=TARGETS)


@st.composite
def searches(draw):
    ontology = draw(ontologies())
    sets = st.lists(st.sets(st.sampled_from(ontology.terms), min_size=1), min_size=1, max_size=5)
    named = ({f"i{n}": sorted(terms) for n, terms in enumerate(draw(sets))} for _ in range(2))
    return ontology, *named


@given(st.sampled_from(["exact", *metrics_of("classical")]), searches())
def test_every_way_gives_the_plain_loops_scores(metric, case):
    ontology, queries, targets = case
    expected = {}
    for query, own in queries.items():
        for target, other in targets.items():
            values = score_matrix(ontology, own, other, metric).to_numpy()
            expected[query, target] = (values.max(axis=0).mean() + values.max(axis=1).mean()) / 2
    with pytest.MonkeyPatch.context() as patch:  # so that there are several blocks
        patch.setattr(all_pairs, "SCORES_AT_ONCE", 12)
        patch.setattr(all_pairs, "_TERMS_AT_ONCE", 5)
        patch.setattr(listed_pairs, "_TERM_PAIRS_AT_ONCE", 30)
        every, ranked, listed, matched = (
            search(ontology, queries, targets, metric, **way).set_index(["query", "target"])
            for way in (
                {"top": None},
                {"pairs": list(expected), "rank_pairs": True},
                {"pairs": list(expected)},
                {"matches": True},
            )
        )
    from_matches = matched.groupby(["query", "target", "side"])["similarity"].mean().unstack()
    for found in (every["score"], ranked["score"], listed["score"], from_matches.mean(axis=1)):
        assert found.to_dict() == pytest.approx(expected)
    ranks = every.groupby("query")["score"].rank(ascending=False).to_dict()
    assert every["rank"].to_dict() == ranked["rank"].to_dict() == ranks
    assert listed["rank"].isna().all()


@pytest.mark.parametrize("metric", ["euclidean", "cosine", "dot+minkowski:0.4"])
def test_distances_and_blends_go_by_credit(metric):
    vectors = np.random.default_rng(0).normal(size=(len(TREE.terms), 3))
    embedding = semgauge.Embedding(TREE.terms, vectors)
    credit = score_matrix(TREE, ["T:B"], ["T:B", "T:C"], metric, embedding=embedding, credit=True)
    found = search(TREE, items(q="B"), items(b="B", c="C"), metric, embedding=embedding)
    assert found["score"].tolist() == pytest.approx(credit.iloc[0].tolist())


def test_matches_name_each_terms_partner(toy):
    found = search(toy, items(q="AD"), items(t="AB"), "resnik", matches=True)
    # A's descendant B is as close to it as A is, and D shares only the root with either.
    assert found[["side", "term", "label", "matched_term"]].to_numpy().tolist() == [
        ["query", "T:A", "ay", "T:A"],
        ["query", "T:D", "dee", ""],
        ["target", "T:A", "ay", "T:A"],
        ["target", "T:B", "bee", "T:A"],
    ]


@pytest.fixture
def run(toy_file, write, tmp_path):
    features = [{"type": {"id": "T:B"}}, {"type": {"id": "T:D"}, "excluded": True}]
    packets = {"one": [*features, {"type": {"id": "T:404"}}], "empty": features[1:]}
    for name, own in packets.items():
        write(f"cases/{name}.json", json.dumps({"id": name, "phenotypicFeatures": own}))
    rows = [
        "OMIM:1\t\tT:B\t\tP",
        "OMIM:1\t\tT:C\t\tI",
        "OMIM:1\t\tT:D\t0/4\tP",
        "OMIM:2\t\tT:C\t\tP",
    ]
    rows += ["OMIM:3\tNOT\tT:B\t\tP", "ORPHA:1\t\tT:B\t\tP"]
    hpoa = write("p.hpoa", "\n".join(["database_id\tqualifier\thpo_id\tfrequency\taspect", *rows]))

    def searched(*flags):
        files = "--ontology", toy_file, "--queries", tmp_path / "cases", "--targets", hpoa
        return cli("search", *files, "--where", "aspect=P", "--target-prefix", "omim", *flags)

    return searched


def test_phenopackets_against_hpoa(run, tmp_path):
    done = run("--output", tmp_path / "out")
    assert scores(tsv(done.stdout)) == {"OMIM:1": 1, "OMIM:2": 0.5}
    assert (tmp_path / "out/hits.tsv").read_text() == done.stdout
    notices = tsv(tmp_path / "out/notices.tsv").set_index(["code", "source"])["value"]
    assert notices["no_live_term"].to_dict() == {"queries": "empty", "targets": "OMIM:3"}
    assert notices["dropped_id", "queries"] == "T:404"
    assert ("other_prefix", "targets") in notices
    assert (
        "began with omim" in json.loads((tmp_path / "out/provenance.json").read_text())["methods"]
    )
    assert "T:404" in run("--strict").stderr and run("--strict").exit_code == 2


@pytest.mark.parametrize(
    "text",
    [
        "query\ttarget\none\tOMIM:2\nempty\tOMIM:1\n",
        "My pairs\n\nDisease;Note;Patient ID\nomim:2;x;ONE\nOMIM:1;y;empty\nomim:2;z;ONE\n",
        "Uniprot ID1,Uniprot ID2,Sim\none,OMIM:2,1\nempty,OMIM:1,0\n",
        "# no header\none OMIM:2\nempty OMIM:1\n",
        "```\nONE,OMIM:2,0.9\nempty,OMIM:1,0.1\n```\n",
    ],
)
def test_listed_pairs(run, write, text):
    done = run("--pairs", write("pairs.txt", text), "--rank-pairs")
    assert done.stdout.splitlines()[1:] == [
        "one\tOMIM:2\tjaccard\t0.5\t2",
        "empty\tOMIM:1\tjaccard\t\t",
    ]
    assert "the query of 1 pair is unknown or has no terms" in done.stderr


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("left\tright\none\tOMIM:2\n", [], "may be a header or a pair"),
        ("query\ttarget\nOMIM:2\tone\n", [], "No query of the pairs"),
        ("query\ttarget\none\t\n", [], "line 2: the target cell is empty"),
        ("one\tOMIM:2\none\n", [], "line 2: the target cell is empty"),
        ("one\tOMIM:2\n", ["--top", "3"], "cannot go with --top"),
        ("one\tOMIM:2\n", ["--target-prefix", "MONDO"], "begins with 'MONDO'"),
    ],
)
def test_refusals(run, write, text, flags, message):
    done = run("--pairs", write("pairs.txt", text), *flags)
    assert done.exit_code == 2 and message in done.stderr


def test_numbered_genes_are_no_header(write):
    genes = items(BRCA1="B", BRCA2="C", TP53="D")
    for text in ("BRCA1,BRCA2\nTP53,BRCA1\n", "TP53,BRCA1\nBRCA1,BRCA2\n"):
        assert len(search(TREE, genes, genes, pairs=write("pairs.csv", text))) == 2


def test_pairs_in_python():
    frame = pd.DataFrame({"target": ["c"], "note": ["x"], "query": ["q"]})
    for pairs in (frame, {"q": "c"}, np.array([["q", "c"]])):
        assert scores(search(TREE, QUERIES, TARGETS, pairs=pairs)) == {"c": 7 / 16}
    with pytest.raises(InputError, match="give pairs"):
        search(TREE, QUERIES, TARGETS, pairs=["qc"])


def test_sentences_are_items_unless_whole_documents_are_asked_for():
    queries = pd.DataFrame({"document": "d", "sentence_id": ["1", "2"], "term": ["T:B", "T:D"]})
    assert search(TREE, queries, TARGETS, top=1)["target"].tolist() == ["b", "d"]
    whole = search(TREE, queries, TARGETS, top=1, level="document")
    assert whole[["query", "target"]].to_numpy().tolist() == [["d", "all"]]


@pytest.mark.parametrize(
    "text",
    ["T:B\nT:D\n", "term\r\nT:B\r\n\r\nT:D", "T:B,T:D\n", "# mine\nT:B; T:D", '["T:B", "T:D"]'],
)
def test_a_plain_list_of_ids_is_one_query(write, text):
    expected = search(TREE, QUERIES, TARGETS)
    assert search(TREE, write("q.txt", text), TARGETS, doubts="error").equals(expected)
    assert scores(search(TREE, ["T:B", "T:D"], TARGETS)) == scores(expected)


def test_lines_of_ids_with_no_names_are_a_doubt(write):
    lines = write("q.txt", "T:B,T:D\nT:C,T:A\n")
    with pytest.raises(InputError, match="its items are ids of the same kind"):
        search(TREE, lines, TARGETS, doubts="error")
    named = search(TREE, lines, TARGETS, doubts="error", column="queries:item=1", top=1)
    assert named["query"].tolist() == ["T:B", "T:C"]


def test_what_a_threshold_cuts_is_counted(caplog):
    found = search(TREE, {"q": {"T:B": 0.9, "T:D": 0.2}}, TARGETS, threshold=0.5, top=1)
    assert scores(found) == {"b": 1}
    assert "queries: the score is below 0.5 (left out) [1 annotation]" in caplog.text


def test_a_pair_with_no_score_keeps_its_row_among_the_matches():
    found = search(TREE, QUERIES, TARGETS, pairs=[("q", "lost"), ("q", "b")], matches=True)
    assert found[["target", "side"]].to_numpy().tolist() == [
        *(["lost", ""], ["b", "query"], ["b", "query"], ["b", "target"])
    ]


def test_limits(monkeypatch):
    monkeypatch.setattr(table, "MAX_ROWS", 4)
    assert len(search(TREE, QUERIES, TARGETS, top=None)) == 4
    with pytest.raises(InputError, match="8 rows"):
        search(TREE, QUERIES, TARGETS, "lin,wang")
    monkeypatch.setattr(listed_pairs, "MAX_TERM_PAIRS", 5)
    with pytest.raises(InputError, match="6 pairs of terms"):
        search(TREE, QUERIES, TARGETS, pairs=[("q", "all")])
    with pytest.raises(InputError, match="top is 0"):
        search(TREE, QUERIES, TARGETS, top=0)


def test_no_text_keeps_names_and_withholds_phrases(toy, caplog):
    found = search(toy, {"q": ["T:B", "a secret"]}, {"t": ["T:C"]}, matches=True, no_text=True)
    assert found.iloc[0][["query", "target", "side", "matched_label"]].tolist() == [
        *("q", "t", "query", "sea")
    ]
    assert "unknown id" in caplog.text and "secret" not in caplog.text
