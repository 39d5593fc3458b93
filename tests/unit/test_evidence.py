"""The tests across ontologies and the metrics that they were built for, on cases worked by hand."""

import numpy as np
import pandas as pd
import pytest

from helpers import TREE, items, live, ontology_of
from semgauge import InputError, meta_analyse, read_ontology, score_pairs
from semgauge.metric_tests import outcomes
from semgauge.metric_tests.contestants import Contestant
from semgauge.metric_tests.leads import lead_table
from semgauge.metric_tests.pooling import pool
from semgauge.metric_tests.recipes import RECIPES
from semgauge.metric_tests.turns import turns
from semgauge.protocol.consumers import NEAR_MISSES
from semgauge.scoring.panel import Panel
from semgauge.scoring.setup import Setup
from semgauge.similarity import encoder_files
from semgauge.similarity.opposites import opposite_pairs


def field(ontology=TREE):
    codebook = Setup(ontology, {}, NEAR_MISSES).codebook([])
    return outcomes.Trial(codebook, [codebook.metric("jaccard")], 100, 1, [])


def test_gaming():
    # C earns 1/2 against B, and its parent 2/3. Padded, precision is 7/12 and recall 2/3.
    truth, answers = live(TREE, items(x="B", y="B"), items(x="C", y="C"))
    general, padding = outcomes.gaming(field(), [(truth, [answers])])
    assert [general.values[0], padding.values[0]] == pytest.approx([2 / 3 - 1 / 2, 28 / 45 - 1 / 2])


def test_each_annotator_stands_as_gold_in_turn():
    annotators = {"a": items(x="B", y="D"), "b": items(x="C", y="R")}
    panel = Panel(Setup(TREE, {}, NEAR_MISSES), annotators)
    # R is nearer to D than to B, and D to R than to C; likewise C and B.
    (outcome,) = outcomes.near_misses(field(), turns(panel))
    assert (outcome.size, outcome.values[0]) == (4, 1)
    assert outcomes.near_misses(field(), turns(panel, "a"))[0].size == 2


def test_words_score_their_closest_senses():
    pairs = [("T:B", "T:E"), ("T:B", "T:D"), ("T:B", "T:R"), ("T:D|T:C", "T:B"), ("T:B", "T:E|T:A")]
    table = pd.DataFrame(pairs, columns=["term1", "term2"]).assign(rating=range(5))
    assert outcomes.ratings(field(), table)[0].values[0] == pytest.approx(1)


def test_opposites_stand_beside_other_siblings():
    ontology = ontology_of(
        [*((f"T:{n}", "T:A") for n in "123"), ("T:3", "T:B"), ("T:4", "T:C"), ("T:5", "T:C")]
    )
    table = pd.DataFrame({"term1": ["T:1", "T:4"], "term2": ["T:2", "T:5"]})
    opposites, siblings = outcomes.opposites(field(ontology), table)
    assert [opposites.values[0], siblings.values[0]] == pytest.approx([1 / 3, 1 / 4])


@pytest.mark.parametrize(
    ("test", "leads"), [("ratings", [-0.1, 0, 0.2]), ("padding", [0, -0.1, -0.3])]
)
def test_a_lead_is_paired_and_positive_is_better(test, leads):
    values = np.array([0.5, 0.6, 0.8])
    outcome = outcomes.Outcome(test, values, values + np.linspace(-0.2, 0.2, 50)[:, None], 9)
    contestants = [
        Contestant(*one, None)
        for one in (("a", "classical"), ("b", "classical"), ("c", "combined"))
    ]
    table = lead_table(outcome, contestants).query("is_best")
    assert table[["lead", "lead_low"]].to_numpy() == pytest.approx(np.column_stack([leads, leads]))


def test_sets_that_share_pairs_are_one_stratum():
    sets = pd.DataFrame({"stratum": list("aabc"), "lead": [0.0, 0.04, 0.05, 0.01], "lead_se": 0.01})
    pooled = pool(sets.assign(test="t", metric="m"), "half_normal:0.05").iloc[0]
    strata = pd.DataFrame({"label": list("abc"), "y": [0.02, 0.05, 0.01], "sigma": 0.01})
    expected = meta_analyse(strata, tau_prior="half_normal:0.05").overall
    assert pooled[["mu", "new_upper", "mean_lead"]].tolist() == pytest.approx(
        [expected["median"]["mu"], expected["upper"]["predictive"], 0.025]
    )


def test_the_go_recipe_keeps_what_two_groups_drew_from_one_paper(write):
    rows = [("P1", "GO:1", "IDA", "X"), ("P1", "GO:2", "IMP", "Y"), ("P1", "GO:3", "IEA", "Y")]
    rows += [("P1", "GO:0005515", "IPI", "Y"), ("P2", "GO:1", "IDA", "X")]
    line = "DB\t{}\ts\t\t{}\tREF:1|PMID:7\t{}\t\tF\t\t\tprotein\ttaxon:1\t20200101\t{}\t\t\n"
    gaf = write("a.gaf", "!gaf-version: 2.1\n" + "".join(line.format(*row) for row in rows))
    assert RECIPES["go_function"]([gaf]).to_numpy().tolist() == [
        ["PMID:7 P1", "PMID:7", "X", "GO:1"],
        ["PMID:7 P1", "PMID:7", "Y", "GO:2"],
    ]


def test_the_go_recipe_reads_the_qualifiers_of_gaf_2_2(write):
    kept = ["enables", "acts_upstream_of_or_within", "Enables"]
    others = ["NOT|enables", "not|enables", "contributes_to", "Colocalizes_With", "CONTRIBUTES_TO"]
    line = "DB\tP1\ts\t{}\tGO:000000{}\tPMID:7\tIDA\t\tF\t\t\tprotein\ttaxon:1\t20200101\t{}\t\t\n"
    rows = (line.format(qualifier, n, "XY"[n % 2]) for n, qualifier in enumerate(kept + others))
    gaf = write("a.gaf", "!gaf-version: 2.2\n" + "".join(rows))
    assert sorted(RECIPES["go_function"]([gaf])["term"]) == [f"GO:000000{n}" for n in range(3)]
    with pytest.raises(InputError, match="keeps 0 rows"):
        RECIPES["go_process"]([gaf])


def test_the_hpo_recipe_takes_only_exact_matches_that_are_affirmed(write):
    mappings = ["subject_id\tpredicate_id\tobject_id\tpredicate_modifier"]
    features = ["database_id\tdisease_name\tqualifier\thpo_id\tfrequency\taspect"]
    cases = [("exactMatch", ""), ("broadMatch", ""), ("exactMatch", "Not")]
    for n, (predicate, modifier) in enumerate(cases):
        mappings.append(f"MONDO:{n}\tskos:exactMatch\tOMIM:{n}\t")
        mappings.append(f"MONDO:{n}\tskos:{predicate}\tOrphanet:{n}\t{modifier}")
        features += [f"OMIM:{n}\td\t\tHP:0000001\t\tP", f"ORPHA:{n}\td\t\tHP:0000002\t\tP"]
    # A denied match does not make OMIM:0 ambiguous, and absent features are none.
    mappings.append("MONDO:9\tskos:exactMatch\tOMIM:0\tNot")
    features += ["OMIM:0\td\tNOT\tHP:0000003\t\tP", "OMIM:0\td\t\tHP:0000004\t0/7\tP"]
    files = [write("p.hpoa", "\n".join(features)), write("m.sssom.tsv", "\n".join(mappings))]
    assert RECIPES["hpo_omim_orphanet"](files).to_numpy().tolist() == [
        ["MONDO:0", "MONDO:0", "OMIM", "HP:0000001"],
        ["MONDO:0", "MONDO:0", "ORPHA", "HP:0000002"],
    ]


@pytest.fixture
def named(write):
    labels = ["Hyperglycemia", "Hypoglycemia", "Increased bone density", "Reduced density of bone"]
    labels += ["Long toe", "Narrow toe", "Short finger", "day", "night"]
    stanzas = [f"[Term]\nid: T:{n}\nname: {label}\nis_a: T:R\n" for n, label in enumerate(labels)]
    opposite = "relationship: is_opposite_of T:7\n"
    return read_ontology(write("o.obo", "[Term]\nid: T:R\n\n" + "\n".join(stanzas) + opposite))


def test_opposites_are_found_by_name_and_by_axiom(named):
    pairs = {divmod(int(key), len(named.terms)) for key in opposite_pairs(named)}
    assert {(a, b) for a, b in pairs if a < b} == {(0, 1), (2, 3), (7, 8)}
    scores = score_pairs(named, [("T:0", "T:1"), ("T:4", "T:5"), ("T:1", "T:6")], "fused2,names")
    assert scores["fused2"][0] < 0.25 and scores["fused2"][0] < scores["fused2"][1]
    assert scores["names"][0] > scores["names"][2] == 0


def test_the_encoder_is_asked_for_plainly(named, tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"tokenizer\.json"):
        score_pairs(named, [], "encoder", encoder=tmp_path)
    monkeypatch.setattr(encoder_files, "find_spec", lambda _: None)
    with pytest.raises(InputError, match=r"semgauge\[encoder\]"):
        score_pairs(named, [], "fused2_encoder")
